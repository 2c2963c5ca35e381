#nullable enable
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>What a pack declares.</summary>
    public sealed class Outline : Result
    {
        private IReadOnlyList<CultureOutline>? cultures;
        private IReadOnlyList<InputOutline>? inputs;
        private IReadOnlyList<SymbolOutline>? symbols;

        internal Outline(Value json) : base(json) { }

        /// <summary>As <see cref="Pack.Fingerprint"/>.</summary>
        public string Fingerprint => Json["fingerprint"].AsText();

        /// <summary>The rule that a sample starts from, unless the context names another.</summary>
        public string? Start => Json["start"].TextOrNull;

        /// <summary>Its cultures.</summary>
        public IReadOnlyList<CultureOutline> Cultures => cultures ??= Json["cultures"].Map(item => new CultureOutline(item));

        /// <summary>Its inputs.</summary>
        public IReadOnlyList<InputOutline> Inputs => inputs ??= Json["inputs"].Map(item => new InputOutline(item));

        /// <summary>The names of its rules.</summary>
        public IReadOnlyList<string> Rules => Json["rules"].Texts;

        /// <summary>Its symbols, forms and joins.</summary>
        public IReadOnlyList<SymbolOutline> Symbols => symbols ??= Json["symbols"].Map(item => new SymbolOutline(item));

        /// <summary>The names of its descriptions.</summary>
        public IReadOnlyList<string> Descriptions => Json["descriptions"].Texts;

        /// <summary>The languages that they are translated into.</summary>
        public IReadOnlyList<string> Languages => Json["languages"].Texts;

        /// <summary>The names that <see cref="Context.Remember"/> can give.</summary>
        public IReadOnlyList<string> Remembered => Json["remembered"].Texts;

        /// <summary>Its source files.</summary>
        public IReadOnlyList<string> Files => Json["files"].Texts;
    }

    /// <summary>A culture of a pack.</summary>
    public sealed class CultureOutline : Result
    {
        internal CultureOutline(Value json) : base(json) { }

        /// <summary>Its name.</summary>
        public string Name => Json["name"].AsText();

        /// <summary>Its phases.</summary>
        public IReadOnlyList<string> Phases => Json["phases"].Texts;
    }

    /// <summary>An input of a pack.</summary>
    public sealed class InputOutline : Result
    {
        internal InputOutline(Value json) : base(json) { }

        /// <summary>Its name.</summary>
        public string Name => Json["name"].AsText();

        /// <summary><c>whole</c>, <c>number</c>, <c>label</c>, <c>truth</c> or <c>text</c>.</summary>
        public string Type => Json["type"].AsText();

        /// <summary>Its value when the context sets none.</summary>
        public Value Default => Json["default"];

        /// <summary>A number's least value.</summary>
        public double? Low => Json["low"].NumberOrNull;

        /// <summary>A number's greatest value.</summary>
        public double? High => Json["high"].NumberOrNull;

        /// <summary>The labels that it can be, if that is its type.</summary>
        public IReadOnlyList<string> Labels => Json["labels"].Texts;
    }

    /// <summary>Something that a writing can hold.</summary>
    public sealed class SymbolOutline : Result
    {
        internal SymbolOutline(Value json) : base(json) { }

        /// <summary>Its name.</summary>
        public string Name => Json["name"].AsText();

        /// <summary><c>symbol</c>, <c>form</c> or <c>join</c>.</summary>
        public string Kind => Json["kind"].AsText();

        /// <summary>Why it takes no effect, if the pack says so.</summary>
        public string? Unsupported => Json["unsupported"].TextOrNull;

        /// <summary>Whether it has artwork of its own.</summary>
        public bool HasPage => Json["page"].AsTruth();
    }
}
