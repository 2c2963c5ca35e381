#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Rulesmith
{
    /// <summary>Where a pack's rules and tables come from. Files on disk are read each time that it is used.</summary>
    public sealed class Sources
    {
        private Sources(string member, object value) => Members = new Dictionary<string, object?> { [member] = value };

        private Sources(Sources other, string member, object value) => Members = new Dictionary<string, object?>(other.Members) { [member] = value };

        internal Dictionary<string, object?> Members { get; }

        /// <summary>Files' contents by their names. A table's path is relative to the name of the file that declares it.</summary>
        public static Sources FromTexts(IEnumerable<KeyValuePair<string, string>> files) =>
            new Sources("sources", Request.Given(files, nameof(files)).ToDictionary(file => file.Key, file => file.Value));

        /// <summary>The content of a file that <c>rulesmith bundle</c> wrote.</summary>
        public static Sources FromBundle(string bundle) => new Sources("bundle", Request.Given(bundle, nameof(bundle)));

        /// <summary>These <c>.rules</c> files, and those in and below these folders.</summary>
        public static Sources FromPaths(params string[] paths) => new Sources("paths", Request.Given(paths, nameof(paths)).ToArray());

        /// <summary>One of the packs that a <c>rulesmith.toml</c> names.</summary>
        public static Sources FromManifest(string manifest, string name) => new Sources(new Sources("manifest", manifest), "name", name);

        /// <summary>The pack that a file belongs to: the first in the nearest <c>rulesmith.toml</c> that holds it, or else its folder.</summary>
        public static Sources PackOf(string file) => new Sources("pack-of", Request.Given(file, nameof(file)));

        /// <summary>The same, with the names that contexts will give through <see cref="Context.Remember"/>, so that rules may read them first.</summary>
        public Sources Given(params string[] names) => new Sources(this, "given", Request.Given(names, nameof(names)).ToArray());
    }
}
