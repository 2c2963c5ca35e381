using System;
using System.Diagnostics;
using Rulesmith;

/// <summary>Prints the nanoseconds that the story's text costs from C#.</summary>
internal static class Story
{
    private const int Rounds = 1000, Calls = 1000;

    private static void Main()
    {
        var generator = Pack.Load("story.rules").Generator();
        var fastest = long.MaxValue;
        for (var round = 0; round < Rounds; round++)
        {
            var start = Stopwatch.GetTimestamp();
            for (var index = round * Calls; index < (round + 1) * Calls; index++)
            {
                GC.KeepAlive(generator.Text("world 42", index));
            }
            fastest = Math.Min(fastest, Stopwatch.GetTimestamp() - start);
        }
        Console.WriteLine((long)(fastest * 1e9 / Stopwatch.Frequency / Calls));
    }
}
