#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace Rulesmith
{
    /// <summary>Reads the native library's JSON, which is well formed. Unity has no reader that works without reflection.</summary>
    internal sealed class JsonReader
    {
        private readonly string json;
        private int place;

        private JsonReader(string json) => this.json = json;

        internal static Value Read(string json) => new JsonReader(json).ReadValue();

        /// <summary>The next character that means something, since the order of values tells all that commas and colons do.</summary>
        private char Peek()
        {
            while (json[place] <= ' ' || json[place] == ',' || json[place] == ':')
            {
                place++;
            }
            return json[place];
        }

        private Value ReadValue()
        {
            var first = Peek();
            var start = place;
            var (kind, content) = first switch
            {
                '{' => (ValueKind.Record, ReadMembers()),
                '[' => (ValueKind.List, ReadItems()),
                '"' => (ValueKind.Text, ReadText()),
                'n' => (ValueKind.None, SkipWord()),
                't' or 'f' => (ValueKind.Truth, SkipWord()),
                _ => (ValueKind.Number, SkipWord()),
            };
            return new Value(kind, content, json.AsMemory(start, place - start));
        }

        private object? SkipWord()
        {
            while (place < json.Length && json[place] > ' ' && json[place] is not (',' or ']' or '}'))
            {
                place++;
            }
            return null;
        }

        private Dictionary<string, Value> ReadMembers()
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            var members = new Dictionary<string, Value>();
            for (place++; Peek() != '}';)
            {
                members[ReadText()] = ReadValue();
            }
            place++;
            return members;
        }

        private List<Value> ReadItems()
        {
            RuntimeHelpers.EnsureSufficientExecutionStack();
            var items = new List<Value>();
            for (place++; Peek() != ']';)
            {
                items.Add(ReadValue());
            }
            place++;
            return items;
        }

        private string ReadText()
        {
            StringBuilder? unescaped = null;
            var start = ++place;
            while (json[place] != '"')
            {
                if (json[place++] == '\\')
                {
                    (unescaped ??= new StringBuilder()).Append(json, start, place - 1 - start).Append(ReadEscape());
                    start = place;
                }
            }
            var rest = json.Substring(start, place++ - start);
            return unescaped?.Append(rest).ToString() ?? rest;
        }

        private char ReadEscape() => json[place++] switch
        {
            'b' => '\b',
            'f' => '\f',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => (char)int.Parse(json.AsSpan((place += 4) - 4, 4), NumberStyles.HexNumber, CultureInfo.InvariantCulture),
            var itself => itself,
        };
    }
}
