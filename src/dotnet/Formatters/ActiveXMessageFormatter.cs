using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace System.Messaging;

/// <summary>The bodies of MSMQ's COM objects: a value's own bytes, with its VARTYPE as the BodyType.</summary>
public class ActiveXMessageFormatter : IMessageFormatter
{
    private const VarEnum ByteArray = VarEnum.VT_ARRAY | VarEnum.VT_UI1;

    public static void InitStreamedObject(object streamedObject) => throw new NotSupportedException(
        "InitStreamedObject is not supported, because .NET has no COM objects off Windows. Use BodyStream.");

    public bool CanRead(Message message)
    {
        ArgumentNullException.ThrowIfNull(message);
        return TryRead(message, out _);
    }

    public object Read(Message message)
    {
        ArgumentNullException.ThrowIfNull(message);
        return TryRead(message, out object? value) ? value! : throw new InvalidOperationException(
            $"ActiveXMessageFormatter cannot read a body of type {(VarEnum)message.BodyType} and "
            + $"{message.BodyStream.Length} bytes. Use the formatter that wrote it, or BodyStream.");
    }

    public void Write(Message message, object? obj)
    {
        ArgumentNullException.ThrowIfNull(message);
        (VarEnum type, byte[] bytes) = obj switch
        {
            null => (VarEnum.VT_NULL, []),
            string text => Text(text),
            char[] text => Text(text),
            byte[] array => (PropVariant.Bytes, array.ToArray()),
            bool truth => Scalar(VarEnum.VT_BOOL, (short)(truth ? -1 : 0)),
            sbyte number => Scalar(VarEnum.VT_I1, number),
            byte number => Scalar(VarEnum.VT_UI1, number),
            short number => Scalar(VarEnum.VT_I2, number),
            ushort number => Scalar(VarEnum.VT_UI2, number),
            char character => Scalar(VarEnum.VT_UI2, character),
            int number => Scalar(VarEnum.VT_I4, number),
            uint number => Scalar(VarEnum.VT_UI4, number),
            long number => Scalar(VarEnum.VT_I8, number),
            ulong number => Scalar(VarEnum.VT_UI8, number),
            float number => Scalar(VarEnum.VT_R4, number),
            double number => Scalar(VarEnum.VT_R8, number),
            decimal amount => Scalar(VarEnum.VT_CY, decimal.ToOACurrency(amount)),
            DateTime time => Scalar(VarEnum.VT_DATE, time.ToOADate()),
            Guid guid => Scalar(VarEnum.VT_CLSID, guid),
            _ => throw new InvalidOperationException(
                $"ActiveXMessageFormatter cannot write a {obj.GetType()}. Give it a string, a byte array, "
                + "a number, a Boolean, a DateTime or a Guid, or use XmlMessageFormatter."),
        };
        message.BodyStream = new MemoryStream(bytes);
        message.BodyType = (int)type;
    }

    public object Clone() => new ActiveXMessageFormatter();

    // Readers take the nulls at the end of a VT_LPWSTR for its terminator.
    private static (VarEnum, byte[]) Text(ReadOnlySpan<char> text) =>
        (text is [.., '\0'] ? VarEnum.VT_BSTR : VarEnum.VT_LPWSTR, MemoryMarshal.AsBytes(text).ToArray());

    private static (VarEnum, byte[]) Scalar<T>(VarEnum type, T value) where T : unmanaged =>
        (type, MemoryMarshal.AsBytes(new ReadOnlySpan<T>(in value)).ToArray());

    private static T? Scalar<T>(byte[] bytes) where T : unmanaged =>
        bytes.Length == Unsafe.SizeOf<T>() ? MemoryMarshal.Read<T>(bytes) : null;

    private static string? Utf16(byte[] bytes) =>
        bytes.Length % 2 == 0 ? new string(MemoryMarshal.Cast<byte, char>(bytes)) : null;

    private static DateTime? Date(double? days)
    {
        try
        {
            return days is null ? null : DateTime.FromOADate(days.Value);
        }
        catch (ArgumentException)
        {
            return null;
        }
    }

    private static bool TryRead(Message message, out object? value)
    {
        Stream stream = message.BodyStream;
        byte[] bytes = new byte[stream.Length];
        stream.Position = 0;
        stream.ReadExactly(bytes);
        stream.Position = 0;
        var type = (VarEnum)message.BodyType;
        value = type switch
        {
            VarEnum.VT_BSTR => Utf16(bytes),
            VarEnum.VT_LPWSTR => Utf16(bytes)?.TrimEnd('\0'),
            VarEnum.VT_LPSTR => Encoding.UTF8.GetString(bytes).TrimEnd('\0'),
            PropVariant.Bytes or ByteArray => bytes,
            VarEnum.VT_BOOL => bytes.Length is 1 or 2 ? bytes.AsSpan().ContainsAnyExcept((byte)0) : null,
            VarEnum.VT_I1 => Scalar<sbyte>(bytes),
            VarEnum.VT_UI1 => Scalar<byte>(bytes),
            VarEnum.VT_I2 => Scalar<short>(bytes),
            VarEnum.VT_UI2 => Scalar<ushort>(bytes),
            VarEnum.VT_I4 => Scalar<int>(bytes),
            VarEnum.VT_UI4 => Scalar<uint>(bytes),
            VarEnum.VT_I8 => Scalar<long>(bytes),
            VarEnum.VT_UI8 => Scalar<ulong>(bytes),
            VarEnum.VT_R4 => Scalar<float>(bytes),
            VarEnum.VT_R8 => Scalar<double>(bytes),
            VarEnum.VT_CY => Scalar<long>(bytes) is long units ? decimal.FromOACurrency(units) : null,
            VarEnum.VT_DATE => Date(Scalar<double>(bytes)),
            VarEnum.VT_CLSID => Scalar<Guid>(bytes),
            _ => null,
        };
        return value is not null || (type is VarEnum.VT_NULL or VarEnum.VT_EMPTY && bytes.Length == 0);
    }
}
