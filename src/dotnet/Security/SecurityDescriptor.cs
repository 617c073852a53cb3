using static System.Buffers.Binary.BinaryPrimitives;

namespace System.Messaging;

/// <summary>An ACCESS_ALLOWED_ACE or ACCESS_DENIED_ACE.</summary>
internal readonly record struct Ace(byte Type, byte Flags, int Mask, byte[] Sid)
{
    public const byte Grants = 0;
    public const byte Denies = 1;
}

/// <summary>The DACL of a self-relative descriptor ([MS-DTYP] 2.4.4 to 2.4.6).</summary>
internal static class SecurityDescriptor
{
    private const int HeaderSize = 20;
    private const int DaclOffsetAt = 16;
    private const int AclHeaderSize = 8;
    private const int AceHeaderSize = 8;
    private const ushort SelfRelativeWithDacl = 0x8004;

    public static List<Ace> ReadDacl(ReadOnlySpan<byte> descriptor)
    {
        List<Ace> aces = [];
        int offset = descriptor.IsEmpty ? 0 : ReadInt32LittleEndian(descriptor[DaclOffsetAt..]);
        int count = offset == 0 ? 0 : ReadUInt16LittleEndian(descriptor[(offset + 4)..]);
        offset += AclHeaderSize;
        while (aces.Count < count)
        {
            ReadOnlySpan<byte> ace = descriptor.Slice(offset, ReadUInt16LittleEndian(descriptor[(offset + 2)..]));
            aces.Add(new Ace(ace[0], ace[1], ReadInt32LittleEndian(ace[4..]), ace[AceHeaderSize..].ToArray()));
            offset += ace.Length;
        }
        return aces;
    }

    public static byte[] WithDacl(List<Ace> aces)
    {
        int aclSize = AclHeaderSize + aces.Sum(ace => AceHeaderSize + ace.Sid.Length);
        if (aclSize > ushort.MaxValue)
        {
            throw new MessageQueueException(MessageQueueErrorCode.InsufficientResources,
                $"{aces.Count} entries are more than an access control list holds. Grant to a group instead.");
        }
        byte[] descriptor = new byte[HeaderSize + aclSize];
        descriptor[0] = 1;  // SECURITY_DESCRIPTOR_REVISION
        WriteUInt16LittleEndian(descriptor.AsSpan(2), SelfRelativeWithDacl);
        WriteInt32LittleEndian(descriptor.AsSpan(DaclOffsetAt), HeaderSize);

        Span<byte> rest = descriptor.AsSpan(HeaderSize);
        rest[0] = 2;  // ACL_REVISION
        WriteUInt16LittleEndian(rest[2..], (ushort)aclSize);
        WriteUInt16LittleEndian(rest[4..], (ushort)aces.Count);
        rest = rest[AclHeaderSize..];
        foreach (Ace ace in aces)
        {
            int size = AceHeaderSize + ace.Sid.Length;
            (rest[0], rest[1]) = (ace.Type, ace.Flags);
            WriteUInt16LittleEndian(rest[2..], (ushort)size);
            WriteInt32LittleEndian(rest[4..], ace.Mask);
            ace.Sid.CopyTo(rest[AceHeaderSize..]);
            rest = rest[size..];
        }
        return descriptor;
    }
}
