using System;
using System.Linq;
using System.Threading;

/// <summary>Compiles on one thread while another collects garbage. Boehm's collector scans a thread's stack, and crashes if that has been switched.</summary>
internal static class Collector
{
    private static volatile bool isDone;
    private static int collections;

    internal static void Run()
    {
        var collector = new Thread(() =>
        {
            for (; !isDone; Interlocked.Increment(ref collections))
            {
                GC.KeepAlive(Enumerable.Range(0, 100).Select(size => new byte[size]).ToList());
                GC.Collect();
                Thread.Sleep(1);
            }
        });
        var nested = "<a> ::= " + new string('(', 120) + "\"deep\"" + new string(')', 120) + "\n";
        var rules = "start <a>\n" + nested + string.Concat(Enumerable.Range(0, 100).Select(rule => $"<r{rule}> ::= \"x\" | \"y\" <a>\n"));
        // Nothing is disposed, so that the finalizer frees packs meanwhile. The stack is as small as a game's worker has.
        var compiler = new Thread(() =>
        {
            for (var packs = 0; packs < 200 || Volatile.Read(ref collections) < 200; packs++)
            {
                Behaviour.Equal("deep", Behaviour.Compile(rules).Generator().Text("", 0));
            }
        }, 512 << 10);
        collector.Start();
        compiler.Start();
        compiler.Join();
        isDone = true;
        collector.Join();
    }
}
