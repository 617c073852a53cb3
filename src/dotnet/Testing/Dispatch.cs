using System.Runtime.InteropServices;
using System.Text;

namespace Mqport.Testing;

/// <summary>One of libmqport's COM objects, called by name. Its text has 4-byte characters.</summary>
sealed unsafe class Dispatch : SafeHandle
{
    // A name that libmqrt.dll.so lacks is looked for in libmqport, which it links.
    const string Library = "mqrt.dll";
    const int InvalidArgument = unchecked((int)0x80070057);
    const uint InProcessServer = 1;
    const ushort MethodOrProperty = 3;
    const int GetIDsOfNamesSlot = 5, InvokeSlot = 6;

    Dispatch(nint pointer) : base(0, ownsHandle: true) => SetHandle(pointer);

    public override bool IsInvalid => handle == 0;

    /// <summary>Null if the class declines to make an object.</summary>
    public static Dispatch? Create(string progId)
    {
        Marshal.ThrowExceptionForHR(CLSIDFromProgID(Wide(progId), out Guid classId));
        var dispatchId = new Guid("00020400-0000-0000-C000-000000000046");
        return CoCreateInstance(classId, 0, InProcessServer, dispatchId, out nint made) < 0 ? null : new Dispatch(made);
    }

    /// <summary>Arguments are strings, longs and bools. The result may also be a Dispatch or an array.</summary>
    public object? Call(string member, params object[] arguments)
    {
        var values = new Variant[arguments.Length];
        Variant result = default;
        bool isHeld = false;
        try
        {
            DangerousAddRef(ref isHeld);
            for (int i = 0; i < arguments.Length; i++)
            {
                values[^(i + 1)] = ToVariant(arguments[i]);
            }
            Invoke(member, values, &result);
            return FromVariant(result);
        }
        finally
        {
            VariantClear(ref result);
            Array.ForEach(values, value => VariantClear(ref value));
            if (isHeld)
            {
                DangerousRelease();
            }
        }
    }

    protected override bool ReleaseHandle() => Marshal.Release(handle) >= 0;

    void Invoke(string member, Variant[] values, Variant* result)
    {
        void** methods = *(void***)handle;
        Guid none = Guid.Empty;
        int id;
        ExceptionInfo failure = default;
        int code;
        fixed (byte* name = Wide(member))
        fixed (Variant* first = values)
        {
            byte* names = name;
            var find = (delegate* unmanaged<nint, Guid*, byte**, uint, uint, int*, int>)methods[GetIDsOfNamesSlot];
            Marshal.ThrowExceptionForHR(find(handle, &none, &names, 1, 0, &id));
            var parameters = new Parameters { Values = first, Count = values.Length };
            var invoke = (delegate* unmanaged<nint, int, Guid*, uint, ushort, void*, void*, void*, void*, int>)
                methods[InvokeSlot];
            code = invoke(handle, id, &none, 0, MethodOrProperty, &parameters, result, &failure, null);
        }
        if (code >= 0)
        {
            return;
        }
        string text = failure.Description == 0 ? $"{member} failed with 0x{code:X8}." : TextOf(failure.Description);
        Array.ForEach([failure.Source, failure.Description, failure.HelpFile], SysFreeString);
        throw failure.Code == InvalidArgument ? new ArgumentException(text) : new InvalidOperationException(text);
    }

    static Variant ToVariant(object value) => value switch
    {
        string text => new(VarEnum.VT_BSTR, SysAllocStringLen(Wide(text), text.EnumerateRunes().Count())),
        long number => new(VarEnum.VT_I8, number),
        bool flag => new(VarEnum.VT_BOOL, flag ? -1 : 0),
        _ => throw new ArgumentNullException(null, "A name must be given."),
    };

    static object? FromVariant(Variant value)
    {
        var pointer = (nint)value.Bits;
        switch ((VarEnum)value.Type)
        {
            case VarEnum.VT_EMPTY:
                return null;
            case VarEnum.VT_I4:
                return (int)value.Bits;
            case VarEnum.VT_I8:
                return value.Bits;
            case VarEnum.VT_BSTR:
                return TextOf(pointer);
            case VarEnum.VT_DISPATCH:
                Marshal.AddRef(pointer);
                return new Dispatch(pointer);
            case VarEnum.VT_ARRAY | VarEnum.VT_VARIANT:
                var array = (SafeArray*)pointer;
                return new Span<Variant>(array->Elements, array->Count).ToArray().Select(FromVariant).ToArray();
            default:
                throw new NotSupportedException($"A result has the unexpected type {value.Type}.");
        }
    }

    static byte[] Wide(string text) => Encoding.UTF32.GetBytes(text + '\0');

    static string TextOf(nint text) => text == 0 ? "" : Encoding.UTF32.GetString((byte*)text, 4 * SysStringLen(text));

    [StructLayout(LayoutKind.Explicit, Size = 24)]
    readonly struct Variant(VarEnum type, long bits)
    {
        [FieldOffset(0)] public readonly ushort Type = (ushort)type;
        [FieldOffset(8)] public readonly long Bits = bits;
    }

    [StructLayout(LayoutKind.Explicit, Size = 24)]
    struct Parameters
    {
        [FieldOffset(0)] public Variant* Values;
        [FieldOffset(16)] public int Count;
    }

    [StructLayout(LayoutKind.Explicit, Size = 64)]
    struct ExceptionInfo
    {
        [FieldOffset(8)] public nint Source;
        [FieldOffset(16)] public nint Description;
        [FieldOffset(24)] public nint HelpFile;
        [FieldOffset(56)] public int Code;
    }

    [StructLayout(LayoutKind.Explicit)]
    struct SafeArray
    {
        [FieldOffset(16)] public Variant* Elements;
        [FieldOffset(24)] public int Count;
    }

    [DllImport(Library)]
    static extern int CLSIDFromProgID(byte[] progId, out Guid classId);

    [DllImport(Library)]
    static extern int CoCreateInstance(in Guid classId, nint outer, uint context, in Guid interfaceId, out nint made);

    [DllImport(Library)]
    static extern nint SysAllocStringLen(byte[] text, int length);

    [DllImport(Library)]
    static extern int SysStringLen(nint text);

    [DllImport(Library)]
    static extern void SysFreeString(nint text);

    [DllImport(Library)]
    static extern void VariantClear(ref Variant value);
}
