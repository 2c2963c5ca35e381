using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Rulesmith;

/// <summary>What the shared cases don't reach: typed members, wrong arguments, disposal, threads and live packs.</summary>
internal static class Behaviour
{
    private const string Chest = @"
        input level: whole 1..9 = 2
        symbol Gold { amount: whole level..level; purity = -0.25; tint: red }
        symbol Gem
        fact rich = level > 4
        <chest> ::= Gold ""<Gold.amount> écus 🪙"" | Gem @ never
        <spare> ::= ""x""
        start <chest>";

    internal static void Run(string version)
    {
        Equal(version, Pack.Version);
        ResultsAreTyped();
        APackTellsOfItself();
        MistakesAreExceptions();
        WhatIsDisposedThrows();
        DisposingDuringCallsIsSafe();
        ALivePackKeepsItsLastGoodRules();
        ARunGoesOnFromItsSave();
        QuestionsAreAnswered();
        DescriptionsFollowTheLanguage();
        ACompiledPackOpensUnlessItIsDamaged();
    }

    internal static Pack Compile(string rules) => Pack.FromSources(new Dictionary<string, string> { ["a.rules"] = rules });

    internal static void Equal<T>(T expected, T found)
    {
        if (!Equals(expected, found)) throw new InvalidOperationException($"expected {expected}, found {found}");
    }

    private static T Throws<T>(Func<object> work) where T : Exception
    {
        try { work(); } catch (T error) { return error; }
        throw new InvalidOperationException("nothing was thrown");
    }

    private static ErrorKind KindOf(Func<object> work) => Throws<RulesmithException>(work).Kind;

    private static void ACompiledPackOpensUnlessItIsDamaged()
    {
        var bytes = File.ReadAllBytes("features.compiled");
        foreach (var pack in new[] { Pack.FromCompiled(bytes), Pack.Load("features.compiled") })
        {
            Equal("hello stranger", pack.Generator().Describe("tooltip", "", 0));
        }
        bytes[bytes.Length - 1] ^= 1;
        var damaged = Throws<RulesmithException>(() => Pack.FromCompiled(bytes));
        Equal(ErrorKind.Format, damaged.Kind);
        Equal(true, damaged.Message.Contains("damaged"));
        Equal(ErrorKind.Format, KindOf(() => Pack.FromCompiled(new byte[0])));
        Throws<ArgumentNullException>(() => Pack.FromCompiled(null));
    }

    private static void ResultsAreTyped()
    {
        var generator = Compile(Chest).Generator(new Context().Set("level", 5));
        var sample = generator.Sample("é\0\"🌍", long.MaxValue);
        Equal("é\0\"🌍", sample.Seed);
        Equal(long.MaxValue, sample.Index);
        Equal("5 écus 🪙", sample.Text);
        Equal(sample.Text, generator.Text("", 0));
        Equal(true, sample.Facts["rich"].AsTruth());
        var gold = sample.Parts.Single();
        Equal("0 Gold 0 5 red", $"{gold.Id} {gold.Name} {gold.Group} {gold["amount"].AsInt()} {gold["tint"].AsText()}");
        Equal(-0.25, gold.Values["purity"].AsNumber());
        Equal(ValueKind.None, gold["weight"].Kind);
        Throws<InvalidCastException>(() => gold["purity"].AsInt());
        Throws<InvalidCastException>(() => gold["tint"].AsNumber());

        var completion = generator.Complete(new[] { "Gen", "Gem" }, "", 0);
        Equal("degraded 1", $"{completion.Status} {completion.Parts.Single().Written}");
        Equal("unknown 0 Gem", string.Join(" ", completion.Findings.Select(found => $"{found.Kind} {found.Position} {found.Suggestion}")));
        Equal(1.0, generator.Odds().Rules["chest"][0].Chance);
        Equal(1.0, generator.Odds().Expected["Gold"]);
    }

    private static void APackTellsOfItself()
    {
        var pack = Compile(Chest);
        var input = pack.Outline().Inputs.Single();
        Equal("level whole 2 1 9", $"{input.Name} {input.Type} {input.Default} {input.Low} {input.High}");
        Equal("Gem Gold", string.Join(" ", pack.Outline().Symbols.Select(symbol => symbol.Name).OrderBy(name => name, StringComparer.Ordinal)));
        Equal(pack.Fingerprint, Pack.FromBundle(pack.ToBundle()).Outline().Fingerprint);
        Equal(pack.Fingerprint, Frozen.FromJson(pack.Generator().Freeze(new[] { "Gem" }, "", 0).ToJson()).Fingerprint);
        Equal(true, pack.Check().Any(found => found.Code == "unreachable-rule" && !found.IsError && found.Line == 7));
        Equal(Pack.PageSide * Pack.PageSide * 4, pack.PageRgba("Gem").Length);
    }

    private static void MistakesAreExceptions()
    {
        var error = Throws<RulesmithException>(() => Compile("<sword> ::= \"x\"\n<a> ::= <swrod>"));
        Equal("Rules undefined-name a.rules 2 10", $"{error.Kind} {error.Code} {error.File} {error.Line} {error.Column}");
        Equal(true, error.Help.Contains("sword") && error.Diagnostics[0].ToString().StartsWith("a.rules(2,10): error undefined-name: "));
        var pack = Compile(Chest);
        var generator = pack.Generator();
        Equal(ErrorKind.Usage, KindOf(() => pack.Generator(new Context().Set("level", 10))));
        Equal(ErrorKind.Usage, KindOf(() => generator.Text("\ud800", 0)));
        Equal(ErrorKind.Usage, KindOf(() => generator.Complete(new[] { "Gem" }, "\ud800", 0)));
        Equal(ErrorKind.Usage, KindOf(() => generator.Complete(new string[] { null }, "", 0)));
        Equal(ErrorKind.Format, KindOf(() => Frozen.FromJson("{")));
        Equal(ErrorKind.Format, KindOf(() => Pack.FromBundle("{")));
        Equal(ErrorKind.Io, KindOf(() => Pack.Load("absent.rules")));
        Throws<RulesmithException>(() => Sheet.FromPng(new byte[] { 1, 2 }));
        Throws<ArgumentNullException>(() => generator.Text(null, 0));
        Throws<ArgumentNullException>(() => Pack.FromSources(null));
        Throws<ArgumentOutOfRangeException>(() => generator.Text("", -1));
        Throws<ArgumentOutOfRangeException>(() => new Context().Set("level", double.NaN));
        Equal("2 écus 🪙", generator.Text("", 0));
    }

    private static void WhatIsDisposedThrows()
    {
        var pack = Compile(Chest);
        var generator = pack.Generator();
        pack.Dispose();
        pack.Dispose();
        Throws<ObjectDisposedException>(() => pack.Generator());
        Equal("2 écus 🪙", generator.Text("", 0));
        generator.Dispose();
        Throws<ObjectDisposedException>(() => generator.Text("", 0));
        Throws<ObjectDisposedException>(() => generator.Odds());
    }

    private static void DisposingDuringCallsIsSafe()
    {
        for (var round = 0; round < 50; round++)
        {
            var generator = Compile(Chest).Generator();
            var drawn = new CountdownEvent(2);
            var threads = Enumerable.Range(0, 2).Select(_ => new Thread(() => Throws<ObjectDisposedException>(() =>
            {
                for (var index = 0; ; index++)
                {
                    Equal("2 écus 🪙", generator.Sample("", index).Text);
                    if (index == 0) drawn.Signal();
                }
            }))).ToList();
            threads.ForEach(thread => thread.Start());
            drawn.Wait();
            generator.Dispose();
            threads.ForEach(thread => thread.Join());
        }
    }

    private static Context Cursed() => new Context().Set("biome", "crypt").Set("cursed", true).Set("player", "Ada");

    private static void ARunGoesOnFromItsSave()
    {
        var pack = Pack.FromBundle(Pack.From(Sources.PackOf("features/drop.rules")).ToBundle());
        Equal("swamp crypt", string.Join(" ", pack.Outline().Inputs.Single(input => input.Type == "label").Labels));
        var generator = pack.Generator(Cursed());
        var run = new Run("world 42");
        Equal("cursed", run.Next(generator).Text);
        run = Rulesmith.Run.FromJson(run.ToJson());
        Equal("world 42 1", $"{run.Seed} {run.Index}");
        var parts = run.Next(generator).Parts;
        Equal(true, parts[0]["damage"].AsInt() >= 7);
        Equal(1, parts[1]["before"].AsInt());
        Equal(ErrorKind.Format, KindOf(() => Rulesmith.Run.FromJson("{")));
        run.Dispose();
        Throws<ObjectDisposedException>(() => run.Next(generator));
    }

    private static void DescriptionsFollowTheLanguage()
    {
        var pack = Pack.Load("features");
        var french = pack.Generator(Cursed().Language("fr"));
        Equal("tooltip True", $"{pack.Outline().Descriptions.Single()} {pack.Outline().Languages.Contains("fr")}");
        Equal("hello Ada", pack.Generator(Cursed()).Describe("tooltip", "", 0));
        Equal("bonjour Ada", french.Sample("", 0, "tooltip").Texts["tooltip"]);
        Equal("bonjour Ada", french.Complete(new[] { "Count" }, "", 0, "tooltip").Texts["tooltip"]);
        Equal("bonjour Ada", new Run("").Next(french, "tooltip").Texts["tooltip"]);
        Equal(true, french.Svg("", 0).Contains("<svg"));
    }

    private static void QuestionsAreAnswered()
    {
        var generator = Compile("symbols A, B\n<a> ::= A @ 3 | B").Generator();
        var chance = generator.Chance("any(p in <B>)");
        Equal(true, chance.IsExact && chance.Probability == 0.25 && chance.Low <= 0.25 && chance.High >= 0.25);
        Equal("B", generator.Find("any(p in <B>)", "", 0).Parts[0].Name);
        Equal(null, generator.Find("any(p in <A>) and any(p in <B>)", "", 0, draws: 10));
        Equal(ErrorKind.Rules, KindOf(() => generator.Chance("any(")));
    }

    private static void ALivePackKeepsItsLastGoodRules()
    {
        File.WriteAllText("live.rules", "<a> ::= <");
        using (var live = new LivePack(Sources.FromPaths("live.rules")))
        {
            Equal("0 syntax", $"{live.Latest.Revision} {live.Latest.Error.Code}");
            Equal(ErrorKind.Rules, KindOf(() => live.Generator()));
            File.WriteAllText("live.rules", "<a> ::= \"one\"");
            Equal(true, live.Update().Changed);
            Equal(false, live.Update().Changed);
            File.WriteAllText("live.rules", "<a> ::= <b>");
            Equal("undefined-name", live.Update().Error.Code);
            Equal("undefined-name", Pack.Check(Sources.FromPaths("live.rules")).First(found => found.IsError).Code);
            var old = live.Generator();
            Equal(2, live.Update(Sources.FromTexts(new Dictionary<string, string> { ["a.rules"] = "<a> ::= \"two\"" })).Revision);
            Equal("one two", old.Text("", 0) + " " + live.Pack().Generator().Text("", 0));
        }
    }
}
