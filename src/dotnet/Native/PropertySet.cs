using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>
/// An MQMSGPROPS, or the like for a queue, a computer or management, with all its values in native memory.
/// It has no finalizer, since the library may still be writing to it: its owner says when it is done.
/// </summary>
internal sealed unsafe class PropertySet : IDisposable
{
    private const int Capacity = 64;

    private Block* block = (Block*)NativeMemory.Alloc((nuint)sizeof(Block));

    // Bit i is set if the library allocates value i.
    private ulong requested;

    public PropertySet()
    {
        block->Count = 0;
        block->Ids = block->IdSpace;
        block->Values = (PropVariant*)block->ValueSpace;
        block->Statuses = null;
    }

    public nint Pointer => (nint)Live;

    private Block* Live => block != null ? block : throw new ObjectDisposedException(nameof(PropertySet));

    public ref PropVariant this[int id] => ref Live->Values[IndexOf(id)];

    /// <summary>Adds a VT_NULL, for the library to give a value and its type.</summary>
    public void Request(int id)
    {
        Append(id, VarEnum.VT_NULL);
        requested |= 1UL << (block->Count - 1);
    }

    public void AddNumber(int id, VarEnum type, long value) => Append(id, type).Bits = value;

    public void AddByte(int id, byte value) => AddNumber(id, VarEnum.VT_UI1, value);

    public void AddInt16(int id, short value) => AddNumber(id, VarEnum.VT_I2, value);

    public void AddUInt32(int id, uint value) => AddNumber(id, VarEnum.VT_UI4, value);

    public void AddGuid(int id, Guid value) => *(Guid*)Reserve(ref Append(id, VarEnum.VT_CLSID), 16) = value;

    public void AddString(int id, string value)
    {
        var text = new Span<char>(AddBuffer(id, VarEnum.VT_LPWSTR, value.Length + 1), value.Length + 1);
        value.CopyTo(text);
        text[^1] = '\0';
    }

    public void AddBytes(int id, ReadOnlySpan<byte> value) =>
        value.CopyTo(new Span<byte>(AddBuffer(id, PropVariant.Bytes, value.Length), value.Length));

    /// <summary>Adds room for <paramref name="length"/> characters or bytes, which are not cleared.</summary>
    public void* AddBuffer(int id, VarEnum type, int length) => Reserve(ref Append(id, type), length);

    public void Resize(int id, int length) => Reserve(ref this[id], length);

    public bool IsNull(int id) => this[id].Type == VarEnum.VT_NULL;

    public long GetNumber(int id) => this[id].Number;

    public string? GetString(int id) => this[id].Text;

    public Guid GetGuid(int id) => this[id].Guid;

    public byte[] GetBytes(int id) => this[id].ByteSpan.ToArray();

    public string[] GetStrings(int id) =>
        Array.ConvertAll(this[id].StringAddresses.ToArray(), text => Marshal.PtrToStringUni(text) ?? "");

    public void Dispose()
    {
        if (block == null)
        {
            return;
        }
        for (int i = 0; i < block->Count; i++)
        {
            ref PropVariant value = ref block->Values[i];
            if ((requested >> i & 1) != 0)
            {
                value.Free();
            }
            else if (value.Type is PropVariant.Bytes or VarEnum.VT_LPWSTR or VarEnum.VT_CLSID)
            {
                NativeMemory.Free(value.Type == PropVariant.Bytes ? value.Elements : value.Address);
            }
        }
        NativeMemory.Free(block);
        block = null;
    }

    private static void* Reserve(ref PropVariant value, int length)
    {
        if (value.Type != PropVariant.Bytes)
        {
            nuint unit = value.Type == VarEnum.VT_LPWSTR ? 2u : 1u;
            return value.Address = NativeMemory.Realloc(value.Address, (nuint)length * unit);
        }
        value.Elements = NativeMemory.Realloc(value.Elements, (nuint)length);
        value.Count = length;
        return value.Elements;
    }

    private int IndexOf(int id)
    {
        int index = new Span<int>(block->Ids, block->Count).IndexOf(id);
        return index >= 0 ? index : throw new ArgumentException($"Property {id} is not in the set.", nameof(id));
    }

    private ref PropVariant Append(int id, VarEnum type)
    {
        ArgumentOutOfRangeException.ThrowIfEqual(Live->Count, Capacity);
        int index = block->Count++;
        block->Ids[index] = id;
        block->Values[index] = new PropVariant { Type = type };
        return ref block->Values[index];
    }

    /// <summary>The C struct, followed by the arrays that it points to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    private struct Block
    {
        public int Count;
        public int* Ids;
        public PropVariant* Values;
        public int* Statuses;
        public fixed int IdSpace[Capacity];
        public fixed long ValueSpace[Capacity * 3];
    }
}
