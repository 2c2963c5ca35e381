#nullable enable
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>A sample that was drawn around a writing.</summary>
    public class Completion : Sample
    {
        private IReadOnlyList<Finding>? findings;

        internal Completion(Value json) : base(json) { }

        /// <summary><c>compiled</c>, <c>degraded</c> or <c>random</c>, as all, some or none of the entries took effect.</summary>
        public string Status => Json["status"].AsText();

        /// <summary>The entries as they were given.</summary>
        public IReadOnlyList<string> Writing => Json["writing"].Texts;

        /// <summary>Why entries took no effect.</summary>
        public IReadOnlyList<Finding> Findings => findings ??= Json["findings"].Map(item => new Finding(item));
    }

    /// <summary>A completion that opens whatever becomes of the rules. Save what <see cref="Result.ToJson"/> gives.</summary>
    public sealed class Frozen : Completion
    {
        internal Frozen(Value json) : base(json) { }

        /// <summary>That of the rules that made it.</summary>
        public string Fingerprint => Json["fingerprint"].AsText();

        /// <summary>Opens a saved one. It needs no pack.</summary>
        /// <exception cref="RulesmithException">It is damaged, or from a newer release.</exception>
        public static Frozen FromJson(string json) => new Frozen(Handle.None.Ask(new Request("open-frozen") { ["frozen"] = json }));
    }

    /// <summary>Why part of a writing took no effect.</summary>
    public sealed class Finding : Result
    {
        internal Finding(Value json) : base(json) { }

        /// <summary><c>unknown</c>, <c>unsupported</c>, <c>misplaced</c>, <c>duplicate</c> or <c>conflict</c>.</summary>
        public string Kind => Json["kind"].AsText();

        /// <summary>What happened, for a person to read.</summary>
        public string Message => Json["message"].AsText();

        /// <summary>The entry's place in the writing.</summary>
        public int? Position => Json["position"].IntOrNull;

        /// <summary>The symbol concerned.</summary>
        public string? Symbol => Json["symbol"].TextOrNull;

        /// <summary>The name that was probably meant.</summary>
        public string? Suggestion => Json["suggestion"].TextOrNull;

        /// <summary>The position of the later entry that is in the way.</summary>
        public int? Cause => Json["cause"].IntOrNull;

        /// <summary>Its message.</summary>
        public override string ToString() => Message;
    }
}
