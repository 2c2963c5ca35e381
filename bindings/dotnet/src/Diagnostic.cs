#nullable enable
namespace Rulesmith
{
    /// <summary>An error or a warning about the rules.</summary>
    public sealed class Diagnostic : Result
    {
        internal Diagnostic(Value json) : base(json) { }

        /// <summary>As <c>rulesmith explain</c> takes it.</summary>
        public string Code => Json["code"].AsText();

        /// <summary>False for a warning.</summary>
        public bool IsError => Json["severity"].AsText() == "error";

        /// <summary>What is wrong.</summary>
        public string Message => Json["message"].AsText();

        /// <summary>How to mend it.</summary>
        public string? Help => Json["help"].TextOrNull;

        /// <summary>Null for a mistake of the whole pack.</summary>
        public string? File => Json["file"].TextOrNull;

        /// <summary>Counted from 1.</summary>
        public int? Line => Json["line"].IntOrNull;

        /// <summary>Counted from 1, in characters.</summary>
        public int? Column => Json["column"].IntOrNull;

        /// <summary>One line, in the form that C# compilers use.</summary>
        public override string ToString() =>
            (File == null ? "" : $"{File}({Line},{Column}): ") + $"{Json["severity"]} {Code}: {Message}" + (Help == null ? "" : $" ({Help})");
    }
}
