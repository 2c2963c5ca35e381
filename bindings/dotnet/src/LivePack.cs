#nullable enable
using System;

namespace Rulesmith
{
    /// <summary>A pack that takes new sources, and keeps its last good rules if they are broken. It starts no thread.</summary>
    public sealed class LivePack : IDisposable
    {
        private readonly Handle handle;
        private volatile Sources sources;

        /// <summary>Broken rules don't throw here: see <see cref="Latest"/>. Given a context, only rules that suit it are put in force.</summary>
        public LivePack(Sources sources, Context? context = null)
        {
            handle = Handle.None.Open(new Request("live", sources) { ["context"] = context?.Members });
            this.sources = sources;
        }

        /// <summary>What came of the newest sources.</summary>
        public Reload Latest => new Reload(handle.Ask(new Request("latest")));

        /// <summary>Reads its sources again, and compiles them if they have changed. To follow saves, call it a few times a second.</summary>
        public Reload Update() => Update(sources);

        /// <summary>Takes other sources.</summary>
        public Reload Update(Sources sources)
        {
            var reload = new Reload(handle.Ask(new Request("update", sources)));
            this.sources = sources;
            return reload;
        }

        /// <summary>The rules in force, which later updates leave as they are.</summary>
        /// <exception cref="RulesmithException">No version has compiled yet.</exception>
        public Pack Pack() => new Pack(handle.Open(new Request("pack")));

        /// <summary>A generator of the rules in force, by default in the live pack's own context.</summary>
        /// <exception cref="RulesmithException">No version has compiled yet, or the context doesn't suit it.</exception>
        public Generator Generator(Context? context = null) => new Generator(handle, context);

        /// <summary>Frees it without waiting for the collector.</summary>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>What came of offering sources to a live pack.</summary>
    public sealed class Reload : Result
    {
        internal Reload(Value json) : base(json) { }

        /// <summary>Whether they differed from those before. If so, and there is no <see cref="Error"/>, take a new generator.</summary>
        public bool Changed => Json["changed"].AsTruth();

        /// <summary>How many versions have been put in force.</summary>
        public long Revision => Json["revision"].AsLong();

        /// <summary>That of the rules in force, if there are any.</summary>
        public string? Fingerprint => Json["fingerprint"].TextOrNull;

        /// <summary>Why the newest sources were refused, if they were.</summary>
        public RulesmithException? Error => Json["error"].Kind == ValueKind.None ? null : new RulesmithException(Json["error"]);
    }
}
