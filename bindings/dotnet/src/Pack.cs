#nullable enable
using System;
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>Compiled rules, which threads may share. Any call may throw <see cref="RulesmithException"/>.</summary>
    public sealed class Pack : IDisposable
    {
        /// <summary>The width and height of a symbol's page, in pixels.</summary>
        public const int PageSide = 128;

        private readonly Handle handle;

        internal Pack(Handle handle) => this.handle = handle;

        /// <summary>The version of the native library.</summary>
        public static string Version => Handle.None.Ask(new Request("version")).AsText();

        /// <summary>Sixteen hexadecimal digits, which change with any edit that could change a sample.</summary>
        public string Fingerprint => handle.Ask(new Request("fingerprint")).AsText();

        /// <summary>Compiles rules from anywhere.</summary>
        public static Pack From(Sources sources) => new Pack(Handle.None.Open(new Request("pack", sources)));

        /// <summary>Compiles files' contents, given by their names.</summary>
        public static Pack FromSources(IEnumerable<KeyValuePair<string, string>> files) => From(Sources.FromTexts(files));

        /// <summary>Compiles the content of a file that <c>rulesmith bundle</c> wrote.</summary>
        public static Pack FromBundle(string bundle) => From(Sources.FromBundle(bundle));

        /// <summary>Opens the content of a file that this release's <c>rulesmith compile</c> wrote.</summary>
        public static Pack FromCompiled(byte[] compiled) => new Pack(Handle.OpenCompiled(Request.Given(compiled, nameof(compiled))));

        /// <summary>Compiles these <c>.rules</c> files, and those in and below these folders, or opens one compiled pack.</summary>
        public static Pack Load(params string[] paths) => From(Sources.FromPaths(paths));

        /// <summary>The errors and warnings of rules that may be broken.</summary>
        public static IReadOnlyList<Diagnostic> Check(Sources sources) => Handle.None.Ask(new Request("check", sources)).Map(item => new Diagnostic(item));

        /// <summary>Its warnings.</summary>
        public IReadOnlyList<Diagnostic> Check() => handle.Ask(new Request("check")).Map(item => new Diagnostic(item));

        /// <summary>What it declares.</summary>
        public Outline Outline() => new Outline(handle.Ask(new Request("outline")));

        /// <summary>Its sources, as <c>rulesmith bundle</c> writes them.</summary>
        public string ToBundle() => handle.AskJson(new Request("bundle"));

        /// <summary>Its tables for one context. Keep the generator for as long as that context holds.</summary>
        public Generator Generator(Context? context = null) => new Generator(handle, context);

        /// <summary>A symbol's page as a PNG file.</summary>
        public byte[] PagePng(string symbol, Sheet? sheet = null) => Page(symbol, sheet, "png");

        /// <summary>A symbol's page as <see cref="PageSide"/> rows of as many pixels, from the top, not premultiplied.</summary>
        public byte[] PageRgba(string symbol, Sheet? sheet = null) => Page(symbol, sheet, "rgba");

        /// <summary>Frees it without waiting for the collector. Its generators go on working.</summary>
        public void Dispose() => handle.Dispose();

        private byte[] Page(string symbol, Sheet? sheet, string format) =>
            handle.AskBytes(new Request("page") { ["symbol"] = symbol, ["format"] = format }, sheet?.Handle);
    }

    /// <summary>The cells from which symbols' pages are cut, in place of the built-in ones.</summary>
    public sealed class Sheet : IDisposable
    {
        private Sheet(Handle handle) => Handle = handle;

        internal Handle Handle { get; }

        /// <summary>Reads a PNG file of 512 by 512 pixels.</summary>
        public static Sheet FromPng(byte[] png) => new Sheet(Handle.None.Open(new Request("sheet") { ["png"] = png }));

        /// <summary>Frees it without waiting for the collector.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
