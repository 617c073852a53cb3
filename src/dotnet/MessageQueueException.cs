using System.Runtime.InteropServices;
using System.Runtime.Serialization;

namespace System.Messaging;

/// <summary>A failure of the queue manager, with its code and a sentence that names the cause.</summary>
[Serializable]
public class MessageQueueException : ExternalException, ISerializable
{
    private const string CodeKey = "NativeErrorCode";

    /// <summary>Takes the library's sentence, so make it on the thread whose call has just failed.</summary>
    internal MessageQueueException(int code) : this(code, Native.LastErrorText()) { }

    // As on Windows, HResult and ErrorCode stay E_FAIL.
    internal MessageQueueException(int code, string? text)
        : base(string.IsNullOrEmpty(text)
            ? $"Message Queuing failed with {(MessageQueueErrorCode)code} (0x{code:X8})."
            : text) =>
        MessageQueueErrorCode = (MessageQueueErrorCode)code;

    internal MessageQueueException(MessageQueueErrorCode code, string text) : this((int)code, text) { }

    // Obsolete in .NET 8, but part of the API.
#pragma warning disable SYSLIB0051, CS0672
    protected MessageQueueException(SerializationInfo info, StreamingContext context) : base(info, context) =>
        MessageQueueErrorCode = (MessageQueueErrorCode)info.GetInt32(CodeKey);

    public override void GetObjectData(SerializationInfo info, StreamingContext context)
    {
        base.GetObjectData(info, context);
        info.AddValue(CodeKey, (int)MessageQueueErrorCode);
    }
#pragma warning restore SYSLIB0051, CS0672

    public MessageQueueErrorCode MessageQueueErrorCode { get; }
}
