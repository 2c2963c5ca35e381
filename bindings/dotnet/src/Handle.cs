#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Rulesmith
{
    /// <summary>An object of the native library. The runtime keeps it alive during a call, and refuses it once disposed.</summary>
    internal sealed unsafe class Handle : SafeHandle
    {
        // Not "rulesmith", which on Windows and macOS is the same file name as this assembly's.
        private const string Library = "rulesmith_native";

        /// <summary>The subject of a request that has none.</summary>
        internal static readonly Handle None = new Handle(IntPtr.Zero);

        private Handle(IntPtr pointer) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(pointer);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Mono's own reader rounds the last bit of some numbers wrongly.</summary>
        internal static double ReadNumber(ReadOnlySpan<char> digits)
        {
            fixed (char* start = &MemoryMarshal.GetReference(digits))
            {
                return rulesmith_internal_number(start, (UIntPtr)digits.Length);
            }
        }

        internal static Handle OpenCompiled(ReadOnlySpan<byte> bytes)
        {
            Reply reply;
            fixed (byte* start = &MemoryMarshal.GetReference(bytes))
            {
                rulesmith_internal_compiled(start, (UIntPtr)bytes.Length, &reply);
            }
            return new Handle((IntPtr)reply.OrThrow().Data);
        }

        internal Handle Open(Request request) => new Handle((IntPtr)Send(request, None).Data);

        internal string AskJson(Request request, Handle? other = null)
        {
            using var reply = Send(request, other ?? None);
            return reply.Utf8();
        }

        internal Value Ask(Request request) => JsonReader.Read(AskJson(request));

        internal byte[] AskBytes(Request request, Handle? other)
        {
            using var reply = Send(request, other ?? None);
            return new ReadOnlySpan<byte>(reply.Data, reply.Length).ToArray();
        }

        internal string Draw(string seed, long index, bool asJson)
        {
            Reply reply;
            fixed (char* start = seed ?? throw new ArgumentNullException(nameof(seed)))
            {
                rulesmith_internal_draw_utf16(this, start, (UIntPtr)seed.Length, Request.Index(index), asJson ? (byte)1 : (byte)0, &reply);
            }
            using (reply.OrThrow())
            {
                return new string((char*)reply.Data, 0, reply.Length);
            }
        }

        protected override bool ReleaseHandle()
        {
            rulesmith_internal_free(handle);
            return true;
        }

        private Reply Send(Request request, Handle other)
        {
            var bytes = Encoding.UTF8.GetBytes(request.ToJson());
            Reply reply;
            fixed (byte* start = bytes)
            {
                rulesmith_internal_call(this, other, start, (UIntPtr)bytes.Length, &reply);
            }
            return reply.OrThrow();
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void rulesmith_internal_call(Handle first, Handle second, byte* request, UIntPtr length, Reply* reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void rulesmith_internal_compiled(byte* bytes, UIntPtr length, Reply* reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void rulesmith_internal_draw_utf16(Handle generator, char* seed, UIntPtr length, ulong index, byte asJson, Reply* reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern double rulesmith_internal_number(char* digits, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void rulesmith_internal_free(IntPtr subject);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern void rulesmith_bytes_free(byte* bytes);

        /// <summary>Laid out as in bindings/c/src/internal.rs.</summary>
        [StructLayout(LayoutKind.Sequential)]
        private readonly struct Reply : IDisposable
        {
            private const int Failure = 0;

            private readonly int kind;
            internal readonly byte* Data;
            private readonly UIntPtr length;

            internal int Length => checked((int)length.ToUInt64());

            public void Dispose() => rulesmith_bytes_free(Data);

            internal string Utf8() => Encoding.UTF8.GetString(Data, Length);

            internal Reply OrThrow()
            {
                if (kind != Failure)
                {
                    return this;
                }
                using (this)
                {
                    throw Data == null ? new InsufficientMemoryException() : (Exception)new RulesmithException(JsonReader.Read(Utf8()));
                }
            }
        }
    }
}
