using System.Buffers.Binary;
using System.Globalization;

namespace System.Messaging;

/// <summary>Converts between an id's 20 bytes and its text, guid\number.</summary>
internal static class MessageId
{
    private const int GuidSize = 16;

    public static string Format(ReadOnlySpan<byte> id) => string.Create(
        CultureInfo.InvariantCulture,
        $"{new Guid(id[..GuidSize])}\\{BinaryPrimitives.ReadInt32LittleEndian(id[GuidSize..])}");

    public static byte[] Parse(string text)
    {
        int slash = text.IndexOf('\\');
        if (slash < 0 || !Guid.TryParse(text.AsSpan(0, slash), out Guid computer)
            || !long.TryParse(text.AsSpan(slash + 1), CultureInfo.InvariantCulture, out long number)
            || number is < int.MinValue or > uint.MaxValue)
        {
            throw new InvalidOperationException(
                $"'{text}' is not a message id, which is a GUID, a backslash and a 32-bit number.");
        }
        byte[] id = new byte[MessageLayout.IdSize];
        computer.TryWriteBytes(id);
        BinaryPrimitives.WriteInt32LittleEndian(id.AsSpan(GuidSize), (int)number);
        return id;
    }
}
