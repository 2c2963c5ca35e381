#nullable enable
using System;

namespace Rulesmith
{
    /// <summary>A series of samples that follow from each other, as with a pity timer or lines that don't repeat.</summary>
    public sealed class Run : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Starts one.</summary>
        public Run(string seed) : this(new Request("run") { ["seed"] = seed }) { }

        private Run(Request request) => handle = Handle.None.Open(request);

        /// <summary>Its seed.</summary>
        public string Seed => handle.Ask(new Request("position"))["seed"].AsText();

        /// <summary>The index of its next sample.</summary>
        public long Index => handle.Ask(new Request("position"))["index"].AsLong();

        /// <summary>Goes on with a saved one, even if the rules have been edited since.</summary>
        /// <exception cref="RulesmithException">The state is damaged, or from a newer release.</exception>
        public static Run FromJson(string state) => new Run(new Request("open-run") { ["state"] = state });

        /// <summary>Its next sample, from any generator, with these descriptions. A failure leaves the run where it was.</summary>
        public Sample Next(Generator generator, params string[] descriptions)
        {
            var request = new Request("next").Describing(descriptions);
            return new Sample(JsonReader.Read(Request.Given(generator, nameof(generator)).Handle.AskJson(request, handle)));
        }

        /// <summary>Its state, for a save file.</summary>
        public string ToJson() => handle.AskJson(new Request("save"));

        /// <summary>Frees it without waiting for the collector.</summary>
        public void Dispose() => handle.Dispose();
    }
}
