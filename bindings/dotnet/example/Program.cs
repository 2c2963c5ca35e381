// Opens a chest each time that Enter is pressed. Save chest.rules meanwhile, and the next chest follows it.
using Rulesmith;

using var live = new LivePack(Sources.FromPaths("chest.rules"), new Context().Set("level", 5));
var (chest, gold) = (0, 0);
do
{
    if (live.Update() is { Error: { } error })
    {
        Console.Error.WriteLine(error.Message);
    }
    if (live.Latest.Revision > 0)
    {
        using var generator = live.Generator();
        var drop = generator.Sample("world 42", chest++);
        gold += drop.Parts.Where(part => part.Name == "Gold").Sum(part => part["amount"].AsInt());
        Console.WriteLine($"The chest holds {drop.Text}. Your purse: {gold}.");
    }
}
while (Console.ReadLine() != null);
