using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;

namespace System.Messaging;

/// <summary>A message to send, or one that was read. This part holds the body and talks to the C API.</summary>
public partial class Message : Component
{
    public static readonly TimeSpan InfiniteTimeout = TimeSpan.FromSeconds(uint.MaxValue);

    // A message that is sent again leaves these behind, unless the program has set them since it was read.
    private static readonly MessageProperties SetByQueueManager = MessageProperties.Of(
        MessageProperty.Acknowledgment, MessageProperty.ArrivedTime, MessageProperty.Authenticated,
        MessageProperty.AuthenticationProviderName, MessageProperty.AuthenticationProviderType,
        MessageProperty.DestinationQueue, MessageProperty.DestinationSymmetricKey, MessageProperty.DigitalSignature,
        MessageProperty.Id, MessageProperty.IsFirstInTransaction, MessageProperty.IsLastInTransaction,
        MessageProperty.LookupId, MessageProperty.SenderId, MessageProperty.SenderVersion, MessageProperty.SentTime,
        MessageProperty.SourceMachine, MessageProperty.TransactionId, MessageProperty.TransactionStatusQueue);

    // By PROPID: a long, string, byte[], Guid, Stream or MessageQueue, or null for the default.
    private readonly object?[] values = new object?[MessageProperties.Count];
    private MessageProperties readable = MessageProperties.All;
    private MessageProperties outgoing;
    private object? body;
    private IMessageFormatter? formatter;

    public Message()
    {
        // Component's finalizer has nothing to free here, and would keep each body for a second collection.
        if (GetType() == typeof(Message))
        {
            GC.SuppressFinalize(this);
        }
    }

    public Message(object? body) : this(body, new XmlMessageFormatter()) { }

    public Message(object? body, IMessageFormatter formatter) : this()
    {
        ArgumentNullException.ThrowIfNull(formatter);
        (Body, Formatter) = (body, formatter);
    }

    /// <summary>A message that was read, with a value for each property that is held.</summary>
    internal Message(
        MessageProperties chosen, MessageProperties held, Reception retrieved, IMessageFormatter? formatter)
        : this()
    {
        foreach (MessageProperty property in held)
        {
            values[(int)property] = retrieved.ValueOf(property);
        }
        readable = chosen;
        outgoing = held.Without(SetByQueueManager);
        this.formatter = formatter;

        // Sent again with a limit that has run out, the message would be discarded at once. Only one that is still
        // waiting to be handled keeps such a TimeToBeReceived, since that is what ends its retries.
        if (values[(int)MessageProperty.TimeToReachQueue] is 0L)
        {
            outgoing = outgoing.With(MessageProperty.TimeToReachQueue, false);
        }
        if (values[(int)MessageProperty.TimeToBeReceived] is 0L
            && values[(int)MessageProperty.Acknowledgment] is not 0L)
        {
            outgoing = outgoing.With(MessageProperty.TimeToBeReceived, false);
        }
    }

    /// <summary>The body as an object, which the formatter reads on first use and writes at each send.</summary>
    [AllowNull]
    public object Body
    {
        get
        {
            if (body is null && Find(MessageProperty.Body) is not null)
            {
                body = (formatter ?? throw new InvalidOperationException(
                    "The message has no Formatter to read its Body with. Set one, or use BodyStream.")).Read(this);
            }
            // Null only before a body is given, which is no reason to warn each reader of a received message.
            return body!;
        }
        set
        {
            Set(MessageProperty.Body, null);
            body = value;
        }
    }

    [AllowNull]
    public Stream BodyStream
    {
        get
        {
            if (Find(MessageProperty.Body) is not Stream stream)
            {
                Set(MessageProperty.Body, stream = new MemoryStream());
            }
            return stream;
        }
        set
        {
            Set(MessageProperty.Body, value);
            body = null;
        }
    }

    /// <summary>If this is null, a send uses the queue's.</summary>
    [DisallowNull]
    public IMessageFormatter? Formatter { get => formatter; set => formatter = NotNull(value); }

    internal Message CopyWithBody(object? newBody)
    {
        var copy = new Message { outgoing = outgoing };
        values.CopyTo(copy.values, 0);
        copy.Body = newBody;
        return copy;
    }

    internal void WriteBody(IMessageFormatter queueFormatter)
    {
        formatter ??= queueFormatter;
        if (body is not { } value)
        {
            return;
        }
        try
        {
            // Some formatters write into the stream that they find.
            BodyStream = null;
            formatter.Write(this, value);
        }
        finally
        {
            body = value;
        }
    }

    internal PropertySet ToProperties()
    {
        RefuseCryptography();
        var set = new PropertySet();
        try
        {
            set.AddBytes((int)MessageProperty.Id, stackalloc byte[MessageLayout.IdSize]);
            foreach (MessageProperty property in outgoing)
            {
                AddTo(set, property);
            }
            return set;
        }
        catch
        {
            set.Dispose();
            throw;
        }
    }

    internal void TakeSentProperties(PropertySet sent)
    {
        values[(int)MessageProperty.Id] = sent.GetBytes((int)MessageProperty.Id);
        readable = readable.With(MessageProperty.Id);
    }

    // The library refuses these too, but by names that a .NET program has never seen.
    private void RefuseCryptography()
    {
        if (values[(int)MessageProperty.UseAuthentication] is long and not 0)
        {
            throw new MessageQueueException(MessageQueueErrorCode.NoInternalUserCertificate,
                "UseAuthentication asks for signing, which is not supported. Set it to false.");
        }
        if (values[(int)MessageProperty.UseEncryption] is long and not 0)
        {
            throw new MessageQueueException(MessageQueueErrorCode.EncryptionProviderNotSupported,
                "UseEncryption asks for encryption, which is not supported. Set it to false.");
        }
    }

    private void AddTo(PropertySet set, MessageProperty property)
    {
        int id = (int)property;
        switch (values[id])
        {
            case long number:
                set.AddNumber(id, property.Type(), number);
                break;
            case string { Length: > 0 } text:
                set.AddString(id, text);
                break;
            case byte[] { Length: > 0 } bytes:
                set.AddBytes(id, bytes);
                break;
            case Guid guid when guid != Guid.Empty:
                set.AddGuid(id, guid);
                break;
            case MessageQueue queue:
                set.AddString(id, queue.FormatName);
                break;
            case Stream stream:
                AddBodyTo(set, stream);
                break;
        }
    }

    /// <summary>Adds the whole stream, wherever its position is.</summary>
    private unsafe void AddBodyTo(PropertySet set, Stream stream)
    {
        if (!stream.CanSeek)
        {
            // It can be read only once, and a failed send may be tried again.
            var copy = new MemoryStream();
            stream.CopyTo(copy);
            values[(int)MessageProperty.Body] = stream = copy;
        }
        if (stream.Length > int.MaxValue)
        {
            throw new MessageQueueException(MessageQueueErrorCode.InsufficientResources,
                $"BodyStream has {stream.Length} bytes, which is more than a message holds.");
        }
        int length = (int)stream.Length;
        long position = stream.Position;
        stream.Position = 0;
        stream.ReadExactly(new Span<byte>(set.AddBuffer((int)MessageProperty.Body, PropVariant.Bytes, length), length));
        stream.Position = position;
    }

    private static T NotNull<T>([NotNull] T? value) => value ?? throw new ArgumentNullException(nameof(value));

    private static InvalidOperationException NotRetrieved(MessageProperty choice) =>
        new($"{choice} was not retrieved with this message. Set MessageReadPropertyFilter.{choice} before reading.");

    private object? Find(MessageProperty property) => readable.Has(property)
        ? values[(int)property.Holder()]
        : throw NotRetrieved(property == MessageProperty.BodyType ? MessageProperty.Body : property);

    private void Set(MessageProperty property, object? value)
    {
        values[(int)property.Holder()] = value;
        readable = readable.With(property);
        outgoing = outgoing.With(property.Holder());
    }
}
