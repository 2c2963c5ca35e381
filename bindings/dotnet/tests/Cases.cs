using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using Rulesmith;

/// <summary>Runs the shared cases, and prints the results for bindings/c/tests/judge.js.</summary>
internal static class Cases
{
    private const int Call = 1, Bundle = 2, ContextColumn = 3, Seed = 4, From = 5, Count = 6, Argument = 7;
    private const string Quoted = @"""(?:[^""\\]|\\.)*""";

    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    internal static void Run(string folder)
    {
        var packs = new Dictionary<string, Pack>();
        var rows = File.ReadAllText(Path.Combine(folder, "cases.tsv")).TrimEnd('\n').Split('\n');
        using (var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16))
        {
            for (var row = 0; row < rows.Length; row++)
            {
                var field = rows[row].Split('\t');
                Action<int, string> print = (step, result) => output.Write($"{row}\t{step}\t{result}\n");
                try
                {
                    if (!packs.ContainsKey(field[Bundle]))
                    {
                        packs[field[Bundle]] = Pack.FromBundle(File.ReadAllText(Path.Combine(folder, field[Bundle])));
                    }
                    RunCase(field, packs[field[Bundle]], print);
                }
                catch (RulesmithException error)
                {
                    print(0, "error\t" + error.ToJson());
                }
            }
        }
    }

    private static void RunCase(string[] field, Pack pack, Action<int, string> print)
    {
        if (field[Call] == "check" || field[Call] == "page")
        {
            print(0, field[Call] == "page" ? Hex(pack.PagePng(field[Argument])) : $"value\t[{string.Join(",", pack.Check().Select(found => found.ToJson()))}]");
            return;
        }
        var generator = pack.Generator(ContextOf(field[ContextColumn]));
        var seed = Unquote(field[Seed]);
        var writing = Regex.Matches(field[Argument], Quoted).Cast<Match>().Select(entry => Unquote(entry.Value)).ToList();
        var run = field[Call] == "run" ? new Run(seed) : null;
        for (var step = 0; step < int.Parse(field[Count], Invariant); step++)
        {
            var index = long.Parse(field[From], Invariant) + step;
            Result result;
            switch (field[Call])
            {
                case "text": print(step, Hex(Encoding.UTF8.GetBytes(generator.Text(seed, index)))); continue;
                case "describe": print(step, Hex(Encoding.UTF8.GetBytes(generator.Describe(field[Argument], seed, index)))); continue;
                case "odds": print(step, "value\t" + Written(generator.Odds().Json)); continue;
                case "sample": result = generator.Sample(seed, index); break;
                case "complete": result = generator.Complete(writing, seed, index); break;
                case "freeze": result = Frozen.FromJson(generator.Freeze(writing, seed, index).ToJson()); break;
                case "run": result = (run = Rulesmith.Run.FromJson(run.ToJson())).Next(generator); break;
                default: throw new NotSupportedException(field[Call]);
            }
            print(step, "json\t" + result.ToJson());
            if (step < 200)
            {
                print(step, "value\t" + Written(result.Json));
            }
        }
    }

    private static string Hex(byte[] bytes) => "hex\t" + BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

    private static string Unquote(string json) => json.Length == 0 ? "" : Regex.Unescape(json.Substring(1, json.Length - 2));

    /// <summary>A context's JSON is flat, but for the two objects `set` and `let`.</summary>
    private static Context ContextOf(string json)
    {
        var context = new Context();
        var within = "";
        foreach (Match member in Regex.Matches(json, $@"({Quoted}):({Quoted}|\{{|[^,}}]+)|\}}"))
        {
            string name = Unquote(member.Groups[1].Value), value = member.Groups[2].Value;
            if (value == "{" || value == "") within = name;
            else if (within == "let" || within == "remember") context.Remember(name, Unquote(value));
            else if (within == "set" && value[0] == '"') context.Set(name, Unquote(value));
            else if (within == "set" && char.IsLetter(value[0])) context.Set(name, value == "true");
            else if (within == "set") context.Set(name, double.Parse(value, Invariant));
            else if (value == "null") continue;
            else if (name == "culture") context.Culture(Unquote(value));
            else if (name == "phase") context.Phase(Unquote(value));
            else if (name == "start") context.Start(Unquote(value));
            else if (name == "language") context.Language(Unquote(value));
            else throw new NotSupportedException(name);
        }
        return context;
    }

    /// <summary>JSON made anew from what was read, which shows that the reading lost nothing.</summary>
    private static string Written(Value value)
    {
        switch (value.Kind)
        {
            case ValueKind.Number: return value.AsNumber().ToString("G17", Invariant);
            case ValueKind.Text: return Written(value.AsText());
            case ValueKind.Truth: return value.AsTruth() ? "true" : "false";
            case ValueKind.List: return "[" + string.Join(",", value.AsList().Select(item => Written(item))) + "]";
            case ValueKind.Record: return "{" + string.Join(",", value.AsRecord().Select(member => Written(member.Key) + ":" + Written(member.Value))) + "}";
            default: return "null";
        }
    }

    private static string Written(string text) =>
        "\"" + string.Concat(text.Select(unit => char.IsLetterOrDigit(unit) ? unit.ToString() : $"\\u{(int)unit:x4}")) + "\"";
}
