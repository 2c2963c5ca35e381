using System;
using System.Globalization;

// These files keep to the C# that Mono's compiler knows, since it builds them too.
internal static class Program
{
    private static void Main(string[] arguments)
    {
        // Numbers must cross whole where the decimal sign is a comma, and the minus is another character.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = culture;

        switch (arguments[0])
        {
            case "cases": Cases.Run(arguments[1]); break;
            case "behaviour": Behaviour.Run(arguments[1]); break;
            case "collector": Collector.Run(); break;
            default: throw new ArgumentException(arguments[0]);
        }
    }
}
