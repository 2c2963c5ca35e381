#nullable enable
using System;
using System.Collections.Generic;

namespace Rulesmith
{
    /// <summary>The circumstances of a draw. Each method changes this context, and returns it.</summary>
    public sealed class Context
    {
        private readonly Dictionary<string, object> inputs = new Dictionary<string, object>();
        private readonly Dictionary<string, string> remembered = new Dictionary<string, string>();

        /// <summary>A context with no culture, and each input at its default.</summary>
        public Context() => Members = new Dictionary<string, object?> { ["set"] = inputs, ["let"] = remembered };

        internal Dictionary<string, object?> Members { get; }

        /// <summary>As the program's <c>--culture</c>.</summary>
        public Context Culture(string? name) => Put(Members, "culture", name);

        /// <summary>As <c>--phase</c>.</summary>
        public Context Phase(string? name) => Put(Members, "phase", name);

        /// <summary>As <c>--start</c>.</summary>
        public Context Start(string? rule) => Put(Members, "start", rule);

        /// <summary>As <c>--language</c>, for descriptions.</summary>
        public Context Language(string? tag) => Put(Members, "language", tag);

        /// <summary>As <c>--set</c>, for an input, an attribute or a tag.</summary>
        public Context Set(string name, double number) =>
            Put(inputs, name, double.IsFinite(number) ? number : throw new ArgumentOutOfRangeException(nameof(number), number, $"`{name}` must be finite."));

        /// <summary>As <c>--set</c>, for an input of labels or of text.</summary>
        public Context Set(string name, string text) => Put(inputs, name, Request.Given(text, nameof(text)));

        /// <summary>As <c>--set</c>, for an input that is true or false.</summary>
        public Context Set(string name, bool truth) => Put(inputs, name, truth);

        /// <summary>As <c>--let</c>.</summary>
        public Context Remember(string name, string text) => Put(remembered, name, Request.Given(text, nameof(text)));

        private Context Put<T>(Dictionary<string, T> values, string name, T value)
        {
            values[name] = value;
            return this;
        }
    }
}
