#nullable enable
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>The chances in one context.</summary>
    public sealed class Odds : Result
    {
        private IReadOnlyDictionary<string, IReadOnlyList<Alternative>>? rules;
        private IReadOnlyDictionary<string, double?>? expected;

        internal Odds(Value json) : base(json) { }

        /// <summary>Each rule's alternatives.</summary>
        public IReadOnlyDictionary<string, IReadOnlyList<Alternative>> Rules => rules ??= Json["rules"].MapMembers(rule => rule.Map(item => new Alternative(item)));

        /// <summary>How many of each part a sample holds on average; null if that has no bound.</summary>
        public IReadOnlyDictionary<string, double?> Expected => expected ??= Json["expected"].MapMembers(count => count.NumberOrNull);

        /// <summary>Whether those counts are exact.</summary>
        public string Certainty => Json["certainty"].AsText();
    }

    /// <summary>One choice of a rule.</summary>
    public sealed class Alternative : Result
    {
        internal Alternative(Value json) : base(json) { }

        /// <summary>As it is written.</summary>
        public string Text => Json["alternative"].AsText();

        /// <summary>Its weight in this context.</summary>
        public double Weight => Json["weight"].AsNumber();

        /// <summary>Its share of the rule's picks, from 0 to 1.</summary>
        public double Chance => Json["chance"].AsNumber();

        /// <summary>Why it can't be picked, if it can't.</summary>
        public string? Shut => Json["shut"].TextOrNull;
    }

    /// <summary>How likely a condition is.</summary>
    public sealed class Chance : Result
    {
        internal Chance(Value json) : base(json) { }

        /// <summary>From 0 to 1.</summary>
        public double Probability => Json["chance"].AsNumber();

        /// <summary>Whether it was solved, and not estimated from samples.</summary>
        public bool IsExact => Json["certainty"].AsText() == "exact";

        /// <summary>The lower end of its interval.</summary>
        public double Low => Json["interval"].AsList()[0].AsNumber();

        /// <summary>The upper end of its interval.</summary>
        public double High => Json["interval"].AsList()[1].AsNumber();
    }
}
