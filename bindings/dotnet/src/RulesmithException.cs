#nullable enable
using System;
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>The kinds of failure.</summary>
    public enum ErrorKind
    {
        /// <summary>The rules have mistakes, which <see cref="RulesmithException.Diagnostics"/> lists.</summary>
        Rules,
        /// <summary>The context or an argument names something that the pack lacks, or is out of range.</summary>
        Usage,
        /// <summary>Every attempt at a sample was rejected.</summary>
        Rejected,
        /// <summary>A sample or a writing passed a limit.</summary>
        Limit,
        /// <summary>A file can't be read.</summary>
        Io,
        /// <summary>Something stored is damaged, or from a newer release.</summary>
        Format,
        /// <summary>A fault in rulesmith itself.</summary>
        Internal,
    }

    /// <summary>Why a call failed. Whatever it was called on can still be used.</summary>
    public sealed class RulesmithException : Exception
    {
        private readonly Value json;

        internal RulesmithException(Value json) : base(json["message"].AsText()) => this.json = json;

        /// <summary>What kind of failure it is.</summary>
        public ErrorKind Kind => json["kind"].AsText() switch
        {
            "rules" => ErrorKind.Rules,
            "usage" => ErrorKind.Usage,
            "rejected" => ErrorKind.Rejected,
            "limit" => ErrorKind.Limit,
            "io" => ErrorKind.Io,
            "format" => ErrorKind.Format,
            _ => ErrorKind.Internal,
        };

        /// <summary>The first mistake's code, as <c>rulesmith explain</c> takes it; with no mistake in the rules, the kind's name.</summary>
        public string Code => json["code"].AsText();

        /// <summary>How to mend it.</summary>
        public string? Help => json["help"].TextOrNull;

        /// <summary>The first mistake's file.</summary>
        public string? File => json["file"].TextOrNull;

        /// <summary>Its line, counted from 1.</summary>
        public int? Line => json["line"].IntOrNull;

        /// <summary>Its column, counted from 1 in characters.</summary>
        public int? Column => json["column"].IntOrNull;

        /// <summary>Every mistake in the rules.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics => json["diagnostics"].Map(item => new Diagnostic(item));

        /// <summary>All of it as JSON.</summary>
        public string ToJson() => json.ToJson();
    }
}
