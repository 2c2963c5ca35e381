#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Rulesmith
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        /// <summary>Nothing, as when a part lacks the value.</summary>
        None,
        /// <summary>A number, whole or not.</summary>
        Number,
        /// <summary>A label or a text.</summary>
        Text,
        /// <summary>True or false.</summary>
        Truth,
        /// <summary>Values in order.</summary>
        List,
        /// <summary>Values by name, such as a modifier's <c>name</c> and <c>values</c>.</summary>
        Record,
    }

    /// <summary>A value whose type the rules decide. Reading it as another type throws <see cref="InvalidCastException"/>.</summary>
    public readonly struct Value
    {
        private readonly object? content;
        private readonly ReadOnlyMemory<char> json;

        internal Value(ValueKind kind, object? content, ReadOnlyMemory<char> json) => (Kind, this.content, this.json) = (kind, content, json);

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; }

        /// <summary>A record's member, or a value of kind <see cref="ValueKind.None"/> if there is none.</summary>
        public Value this[string name] => content is Dictionary<string, Value> members && members.TryGetValue(name, out var member) ? member : default;

        /// <summary>The number.</summary>
        public double AsNumber() => Handle.ReadNumber(Expect(ValueKind.Number).json.Span);

        /// <summary>The number, which must be whole and fit.</summary>
        public int AsInt() => AsLong() is var whole && whole == (int)whole ? (int)whole : throw Mismatch("an int");

        /// <summary>The number, which must be whole and fit.</summary>
        public long AsLong() =>
            long.TryParse(Expect(ValueKind.Number).json.Span, NumberStyles.Float, CultureInfo.InvariantCulture, out var whole) ? whole : throw Mismatch("a whole number");

        /// <summary>The label or text.</summary>
        public string AsText() => (string)Expect(ValueKind.Text).content!;

        /// <summary>The truth.</summary>
        public bool AsTruth() => Expect(ValueKind.Truth).json.Length == "true".Length;

        /// <summary>The list's items.</summary>
        public IReadOnlyList<Value> AsList() => (List<Value>)Expect(ValueKind.List).content!;

        /// <summary>The record's members.</summary>
        public IReadOnlyDictionary<string, Value> AsRecord() => (Dictionary<string, Value>)Expect(ValueKind.Record).content!;

        /// <summary>The value as the program's JSON.</summary>
        public string ToJson() => Kind == ValueKind.None ? "null" : json.ToString();

        /// <summary>A text itself, and anything else as JSON.</summary>
        public override string ToString() => TextOrNull ?? ToJson();

        internal string? TextOrNull => content as string;

        internal int? IntOrNull => Kind == ValueKind.None ? null : (int?)AsInt();

        internal double? NumberOrNull => Kind == ValueKind.None ? null : (double?)AsNumber();

        internal IReadOnlyList<string> Texts => Map(item => item.AsText());

        /// <summary>Each item, converted. A list that is left out is empty.</summary>
        internal IReadOnlyList<T> Map<T>(Func<Value, T> convert) => Kind == ValueKind.None ? Array.Empty<T>() : AsList().Select(convert).ToArray();

        /// <summary>Each member, converted. A record that is left out is empty.</summary>
        internal IReadOnlyDictionary<string, T> MapMembers<T>(Func<Value, T> convert) =>
            Kind == ValueKind.None ? new Dictionary<string, T>() : AsRecord().ToDictionary(member => member.Key, member => convert(member.Value));

        private Value Expect(ValueKind kind) => Kind == kind ? this : throw Mismatch($"of kind {kind}");

        private InvalidCastException Mismatch(string wanted) => new InvalidCastException($"The value {ToJson()} isn't {wanted}.");
    }

    /// <summary>A typed view of some of the program's JSON. It holds nothing native, and needs no disposing.</summary>
    public abstract class Result
    {
        private protected Result(Value json) => Json = json;

        /// <summary>All of it, including any members that have no property here.</summary>
        public Value Json { get; }

        /// <summary>The JSON that the program gives for it.</summary>
        public string ToJson() => Json.ToJson();
    }
}
