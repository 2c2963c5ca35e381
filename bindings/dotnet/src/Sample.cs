#nullable enable
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>One result of the rules.</summary>
    public class Sample : Result
    {
        private IReadOnlyList<Part>? parts;
        private IReadOnlyList<Join>? joins;
        private IReadOnlyList<Arrangement>? arrangements;
        private IReadOnlyDictionary<string, double>? scores;
        private IReadOnlyDictionary<string, string>? texts;

        internal Sample(Value json) : base(json) { }

        /// <summary>Its seed.</summary>
        public string Seed => Json["seed"].AsText();

        /// <summary>Its index.</summary>
        public long Index => Json["index"].AsLong();

        /// <summary>The culture that it was drawn under.</summary>
        public string? Culture => Json["culture"].TextOrNull;

        /// <summary>That culture's phase.</summary>
        public string? Phase => Json["phase"].TextOrNull;

        /// <summary>Its tier, if the pack has a budget.</summary>
        public string? Tier => Json["tier"].TextOrNull;

        /// <summary>1 if no attempt was rejected.</summary>
        public int Attempts => Json["attempts"].AsInt();

        /// <summary>Its text.</summary>
        public string Text => Json["text"].AsText();

        /// <summary>Its parts, in the order in which they were made.</summary>
        public IReadOnlyList<Part> Parts => parts ??= Json["parts"].Map(item => new Part(item));

        /// <summary>How the parts are linked.</summary>
        public IReadOnlyList<Join> Joins => joins ??= Json["joins"].Map(item => new Join(item));

        /// <summary>How copies of parts are laid out.</summary>
        public IReadOnlyList<Arrangement> Arrangements => arrangements ??= Json["arrangements"].Map(item => new Arrangement(item));

        /// <summary>Its facts. One that has no value is left out.</summary>
        public IReadOnlyDictionary<string, Value> Facts => Json["facts"].AsRecord();

        /// <summary>Its mechanical values.</summary>
        public IReadOnlyDictionary<string, Value> Mechanical => Json["mechanical"].AsRecord();

        /// <summary>The sums of the readings, by class.</summary>
        public IReadOnlyDictionary<string, double> Scores => scores ??= Json["scores"].MapMembers(score => score.AsNumber());

        /// <summary>The descriptions that were asked for, by name.</summary>
        public IReadOnlyDictionary<string, string> Texts => texts ??= Json["texts"].MapMembers(text => text.AsText());

        /// <summary>Its text.</summary>
        public override string ToString() => Text;
    }

    /// <summary>A form or symbol in a sample.</summary>
    public sealed class Part : Result
    {
        internal Part(Value json) : base(json) { }

        /// <summary>Its place in <see cref="Sample.Parts"/>.</summary>
        public int Id => Json["id"].AsInt();

        /// <summary>Its form or symbol.</summary>
        public string Name => Json["name"].AsText();

        /// <summary>The group that it is in.</summary>
        public int Group => Json["group"].AsInt();

        /// <summary>The place in <see cref="Sample.Arrangements"/> of the innermost that holds it.</summary>
        public int? Arrangement => Json["arrangement"].IntOrNull;

        /// <summary>The part that it modifies.</summary>
        public int? Consumer => Json["consumer"].IntOrNull;

        /// <summary>In a completion, the entry of the writing that this stands for.</summary>
        public int? Written => Json["written"].IntOrNull;

        /// <summary>Its values, by name.</summary>
        public IReadOnlyDictionary<string, Value> Values => Json["values"].AsRecord();

        /// <summary>One of its values, of kind <see cref="ValueKind.None"/> if it lacks that.</summary>
        public Value this[string name] => Json["values"][name];
    }

    /// <summary>A link between two parts.</summary>
    public sealed class Join : Result
    {
        internal Join(Value json) : base(json) { }

        /// <summary>The join's name.</summary>
        public string Kind => Json["kind"].AsText();

        /// <summary>The part that is joined onto.</summary>
        public int From => Json["from"].AsInt();

        /// <summary>The later part.</summary>
        public int To => Json["to"].AsInt();

        /// <summary>In a completion, the entry of the writing that this stands for.</summary>
        public int? Written => Json["written"].IntOrNull;
    }

    /// <summary>Copies of parts, laid out in a pattern.</summary>
    public sealed class Arrangement : Result
    {
        internal Arrangement(Value json) : base(json) { }

        /// <summary>The pattern's name.</summary>
        public string Pattern => Json["pattern"].AsText();

        /// <summary>The number of copies.</summary>
        public int Count => Json["count"].AsInt();

        /// <summary>The parts of all the copies.</summary>
        public IReadOnlyList<int> Parts => Json["parts"].Map(part => part.AsInt());
    }
}
