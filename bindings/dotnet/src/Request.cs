#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Rulesmith
{
    /// <summary>The members of a request to the native library.</summary>
    internal sealed class Request : Dictionary<string, object?>
    {
        internal Request(string name) => this["request"] = name;

        internal Request(string name, Sources sources) : base(Given(sources, nameof(sources)).Members) => this["request"] = name;

        internal Request(string name, string seed, long index, IEnumerable<string>? writing = null) : this(name)
        {
            this["seed"] = Given(seed, nameof(seed));
            this["index"] = Index(index);
            if (writing != null)
            {
                this["writing"] = writing;
            }
        }

        internal static T Given<T>(T? argument, string name) where T : class => argument ?? throw new ArgumentNullException(name);

        internal static ulong Index(long index) =>
            index >= 0 ? (ulong)index : throw new ArgumentOutOfRangeException(nameof(index), index, "An index can't be negative.");

        internal Request Describing(string[]? descriptions)
        {
            if (descriptions is { Length: > 0 })
            {
                this["describe"] = descriptions;
            }
            return this;
        }

        internal string ToJson()
        {
            var json = new StringBuilder();
            Write(json, this);
            return json.ToString();
        }

        private static void Write(StringBuilder json, object? value)
        {
            var start = json.Length;
            switch (value)
            {
                case string text:
                    Quote(json, text);
                    break;
                case bool truth:
                    json.Append(truth ? "true" : "false");
                    break;
                case double number:
                    // Mono's "R" loses the last digit of some numbers.
                    json.Append(number.ToString("G17", CultureInfo.InvariantCulture));
                    break;
                case IFormattable whole:
                    json.Append(whole.ToString(null, CultureInfo.InvariantCulture));
                    break;
                case IDictionary members:
                    json.Append('{');
                    foreach (DictionaryEntry member in members)
                    {
                        Write(json.Append(json.Length > start + 1 ? "," : ""), member.Key);
                        Write(json.Append(':'), member.Value);
                    }
                    json.Append('}');
                    break;
                case IEnumerable items:
                    json.Append('[');
                    foreach (var item in items)
                    {
                        Write(json.Append(json.Length > start + 1 ? "," : ""), item);
                    }
                    json.Append(']');
                    break;
                default:
                    json.Append("null");
                    break;
            }
        }

        private static void Quote(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (var unit in text)
            {
                // Escaped, half a surrogate pair is refused by the library, where encoding would replace it in silence.
                if (unit < ' ' || unit == '"' || unit == '\\' || char.IsSurrogate(unit))
                {
                    json.Append("\\u").Append(((int)unit).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    json.Append(unit);
                }
            }
            json.Append('"');
        }
    }
}
