#nullable enable
using System;
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>
    /// A pack's tables for one context, which threads may share. The same seed and index always give the same result. Any
    /// call may throw <see cref="RulesmithException"/>.
    /// </summary>
    public sealed class Generator : IDisposable
    {
        internal Generator(Handle rules, Context? context) => Handle = rules.Open(new Request("generator") { ["context"] = context?.Members });

        internal Handle Handle { get; }

        /// <summary>A sample's text alone, by the fastest path.</summary>
        public string Text(string seed, long index) => Handle.Draw(seed, index, asJson: false);

        /// <summary>A sample, with these descriptions in its <see cref="Rulesmith.Sample.Texts"/>.</summary>
        public Sample Sample(string seed, long index, params string[] descriptions) => new Sample(descriptions is { Length: > 0 }
            ? Handle.Ask(new Request("sample", seed, index).Describing(descriptions))
            : JsonReader.Read(Handle.Draw(seed, index, asJson: true)));

        /// <summary>A sample drawn around what a player wrote, with these descriptions.</summary>
        public Completion Complete(IEnumerable<string> writing, string seed, long index, params string[] descriptions) =>
            new Completion(Handle.Ask(new Request("complete", seed, index, Request.Given(writing, nameof(writing))).Describing(descriptions)));

        /// <summary>The same completion, in the form to save.</summary>
        public Frozen Freeze(IEnumerable<string> writing, string seed, long index) =>
            new Frozen(Handle.Ask(new Request("freeze", seed, index, Request.Given(writing, nameof(writing)))));

        /// <summary>One description of a sample, or of the completion of a writing, in the context's language.</summary>
        public string Describe(string description, string seed, long index, IEnumerable<string>? writing = null) =>
            Handle.Ask(new Request("describe", seed, index, writing) { ["name"] = description }).AsText();

        /// <summary>The drawing of a sample, or of the completion of a writing, as an SVG document.</summary>
        public string Svg(string seed, long index, IEnumerable<string>? writing = null) => Handle.Ask(new Request("svg", seed, index, writing)).AsText();

        /// <summary>The chance of every alternative.</summary>
        public Odds Odds() => new Odds(Handle.Ask(new Request("odds")));

        /// <summary>The first sample from this index on for which a condition holds, or null if none of so many does.</summary>
        public Sample? Find(string condition, string seed, long index, int draws = 1_000_000, params string[] descriptions)
        {
            var found = Handle.Ask(new Request("find", seed, index) { ["where"] = condition, ["draws"] = draws }.Describing(descriptions));
            return found.Kind == ValueKind.None ? null : new Sample(found);
        }

        /// <summary>The chance that a condition holds of a sample.</summary>
        public Chance Chance(string condition) => new Chance(Handle.Ask(new Request("chance") { ["condition"] = condition }));

        /// <summary>Frees it without waiting for the collector.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
