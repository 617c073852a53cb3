using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>A PROPVARIANT, as 64-bit Windows lays it out.</summary>
[StructLayout(LayoutKind.Explicit, Size = 24)]
internal unsafe struct PropVariant
{
    public const VarEnum Bytes = VarEnum.VT_VECTOR | VarEnum.VT_UI1;
    public const VarEnum Strings = VarEnum.VT_VECTOR | VarEnum.VT_LPWSTR;

    [FieldOffset(0)] private ushort type;
    [FieldOffset(8)] public long Bits;
    [FieldOffset(8)] public void* Address;
    [FieldOffset(8)] public int Count;
    [FieldOffset(16)] public void* Elements;

    public VarEnum Type { readonly get => (VarEnum)type; set => type = (ushort)value; }

    /// <summary>An integer of any width, or 0 for no value.</summary>
    public readonly long Number => Type switch
    {
        VarEnum.VT_NULL or VarEnum.VT_EMPTY => 0,
        VarEnum.VT_UI1 => (byte)Bits,
        VarEnum.VT_I2 => (short)Bits,
        VarEnum.VT_UI2 => (ushort)Bits,
        VarEnum.VT_I4 => (int)Bits,
        VarEnum.VT_UI4 => (uint)Bits,
        VarEnum.VT_I8 or VarEnum.VT_UI8 => Bits,
        _ => throw new InvalidCastException($"A property of type {Type} is not an integer."),
    };

    public readonly string? Text => Type == VarEnum.VT_LPWSTR ? Marshal.PtrToStringUni((nint)Address) : null;

    public readonly Guid Guid => Type == VarEnum.VT_CLSID ? *(Guid*)Address : Guid.Empty;

    public readonly Span<byte> ByteSpan => Type is Bytes or VarEnum.VT_BLOB ? new(Elements, Count) : default;

    public readonly Span<nint> StringAddresses => Type == Strings ? new(Elements, Count) : default;

    /// <summary>Frees a value that the library allocated.</summary>
    public void Free()
    {
        foreach (nint text in StringAddresses)
        {
            MQFreeMemory((void*)text);
        }
        if (Type is VarEnum.VT_LPWSTR or VarEnum.VT_CLSID)
        {
            MQFreeMemory(Address);
        }
        else if (Type == VarEnum.VT_BLOB || (Type & VarEnum.VT_VECTOR) != 0)
        {
            MQFreeMemory(Elements);
        }
        Type = VarEnum.VT_NULL;
    }

    [DllImport("mqrt.dll", ExactSpelling = true)]
    private static extern void MQFreeMemory(void* memory);
}
