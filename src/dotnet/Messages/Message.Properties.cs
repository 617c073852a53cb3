namespace System.Messaging;

// The properties, other than the body.
public partial class Message
{
    private const long DeadLetterFlag = 1;
    private const long JournalFlag = 2;
    private const long ReportClass = 1;

    public AcknowledgeTypes AcknowledgeType
    {
        get => (AcknowledgeTypes)Number(MessageProperty.AcknowledgeType);
        set => Set(MessageProperty.AcknowledgeType, (long)EnumArgument.Within(value, byte.MaxValue));
    }

    public MessageQueue? AdministrationQueue
    {
        get => Queue(MessageProperty.AdministrationQueue);
        set => Set(MessageProperty.AdministrationQueue, value);
    }

    public int AppSpecific
    {
        get => (int)Number(MessageProperty.AppSpecific);
        set => Set(MessageProperty.AppSpecific, (long)(uint)value);
    }

    public bool AttachSenderId
    {
        get => Number(MessageProperty.AttachSenderId, 1) != 0;
        set => Set(MessageProperty.AttachSenderId, value ? 1L : 0L);
    }

    public string AuthenticationProviderName
    {
        get => (string?)Find(MessageProperty.AuthenticationProviderName)
            ?? "Microsoft Base Cryptographic Provider, Ver. 1.0";
        set => Set(MessageProperty.AuthenticationProviderName, NotNull(value));
    }

    public CryptographicProviderType AuthenticationProviderType
    {
        get => (CryptographicProviderType)Number(
            MessageProperty.AuthenticationProviderType, (long)CryptographicProviderType.RsaFull);
        set => Set(MessageProperty.AuthenticationProviderType, (long)EnumArgument.Defined(value));
    }

    public int BodyType
    {
        get => (int)Number(MessageProperty.BodyType);
        set => Set(MessageProperty.BodyType, (long)(uint)value);
    }

    public Guid ConnectorType
    {
        get => (Guid?)Find(MessageProperty.ConnectorType) ?? Guid.Empty;
        set => Set(MessageProperty.ConnectorType, value);
    }

    /// <summary>An id as guid\number, or empty.</summary>
    public string CorrelationId
    {
        get => IdText(MessageProperty.CorrelationId);
        set => Set(MessageProperty.CorrelationId, NotNull(value).Length == 0 ? null : MessageId.Parse(value));
    }

    public byte[] DestinationSymmetricKey
    {
        get => Bytes(MessageProperty.DestinationSymmetricKey);
        set => Set(MessageProperty.DestinationSymmetricKey, NotNull(value));
    }

    public byte[] DigitalSignature
    {
        get => Bytes(MessageProperty.DigitalSignature);
        set => Set(MessageProperty.DigitalSignature, NotNull(value));
    }

    public EncryptionAlgorithm EncryptionAlgorithm
    {
        get => (EncryptionAlgorithm)Number(MessageProperty.EncryptionAlgorithm, (long)EncryptionAlgorithm.Rc2);
        set => Set(MessageProperty.EncryptionAlgorithm, (long)EnumArgument.Defined(value));
    }

    public byte[] Extension
    {
        get => Bytes(MessageProperty.Extension);
        set => Set(MessageProperty.Extension, NotNull(value));
    }

    public HashAlgorithm HashAlgorithm
    {
        get => (HashAlgorithm)Number(MessageProperty.HashAlgorithm, (long)HashAlgorithm.Sha);
        set => Set(MessageProperty.HashAlgorithm, (long)EnumArgument.Defined(value));
    }

    public string Label
    {
        get => (string?)Find(MessageProperty.Label) ?? "";
        set => Set(MessageProperty.Label, NotNull(value));
    }

    public MessagePriority Priority
    {
        get => (MessagePriority)Number(MessageProperty.Priority, (long)MessagePriority.Normal);
        set => Set(MessageProperty.Priority, (long)EnumArgument.Defined(value));
    }

    public bool Recoverable
    {
        get => Number(MessageProperty.Recoverable) != 0;
        set => Set(MessageProperty.Recoverable, value ? 1L : 0L);
    }

    public MessageQueue? ResponseQueue
    {
        get => Queue(MessageProperty.ResponseQueue);
        set => Set(MessageProperty.ResponseQueue, value);
    }

    /// <summary>Always null, since signing is not supported and no context can be had.</summary>
    public SecurityContext? SecurityContext { get; set; }

    public byte[] SenderCertificate
    {
        get => Bytes(MessageProperty.SenderCertificate);
        set => Set(MessageProperty.SenderCertificate, NotNull(value));
    }

    public TimeSpan TimeToBeReceived
    {
        get => TimeSpan.FromSeconds(Number(MessageProperty.TimeToBeReceived, uint.MaxValue));
        set => SetSeconds(MessageProperty.TimeToBeReceived, value);
    }

    public TimeSpan TimeToReachQueue
    {
        get => TimeSpan.FromSeconds(Number(MessageProperty.TimeToReachQueue, uint.MaxValue));
        set => SetSeconds(MessageProperty.TimeToReachQueue, value);
    }

    public MessageQueue? TransactionStatusQueue
    {
        get => Queue(MessageProperty.TransactionStatusQueue);
        set => Set(MessageProperty.TransactionStatusQueue, value);
    }

    public bool UseAuthentication
    {
        get => Number(MessageProperty.UseAuthentication) != 0;
        set => Set(MessageProperty.UseAuthentication, value ? 1L : 0L);
    }

    public bool UseDeadLetterQueue
    {
        get => (Number(MessageProperty.UseDeadLetterQueue) & DeadLetterFlag) != 0;
        set => SetFlag(MessageProperty.UseDeadLetterQueue, DeadLetterFlag, value);
    }

    public bool UseEncryption
    {
        get => Number(MessageProperty.UseEncryption) != 0;
        set => Set(MessageProperty.UseEncryption, value ? 1L : 0L);
    }

    public bool UseJournalQueue
    {
        get => (Number(MessageProperty.UseJournalQueue) & JournalFlag) != 0;
        set => SetFlag(MessageProperty.UseJournalQueue, JournalFlag, value);
    }

    public bool UseTracing
    {
        get => Number(MessageProperty.UseTracing) != 0;
        set => Set(MessageProperty.UseTracing, value ? 1L : 0L);
    }

    // The queue manager sets the rest.

    public Acknowledgment Acknowledgment => (Acknowledgment)Number(MessageProperty.Acknowledgment);

    public DateTime ArrivedTime => LocalTime(MessageProperty.ArrivedTime);

    public bool Authenticated => Received<long>(MessageProperty.Authenticated) != 0;

    public MessageQueue? DestinationQueue =>
        Received<object>(MessageProperty.DestinationQueue) is "" ? null : Queue(MessageProperty.DestinationQueue);

    /// <summary>Empty until the message is sent.</summary>
    public string Id => IdText(MessageProperty.Id);

    public bool IsFirstInTransaction => Number(MessageProperty.IsFirstInTransaction) != 0;

    public bool IsLastInTransaction => Number(MessageProperty.IsLastInTransaction) != 0;

    public long LookupId => Received<long>(MessageProperty.LookupId);

    public MessageType MessageType => Received<long>(MessageProperty.MessageType) switch
    {
        0 => MessageType.Normal,
        ReportClass => MessageType.Report,
        _ => MessageType.Acknowledgment,
    };

    public byte[] SenderId => Received<byte[]>(MessageProperty.SenderId);

    public long SenderVersion => Received<long>(MessageProperty.SenderVersion);

    public DateTime SentTime => LocalTime(MessageProperty.SentTime);

    public string SourceMachine => ComputerName(Received<Guid>(MessageProperty.SourceMachine));

    public string TransactionId => IdText(MessageProperty.TransactionId);

    private static unsafe string ComputerName(Guid computer)
    {
        const int PathName = 203;  // PROPID_QM_PATHNAME
        using var set = new PropertySet();
        set.Request(PathName);
        Native.Check(Native.MQGetMachineProperties(null, (nint)(&computer), set.Pointer));
        return set.GetString(PathName) ?? "";
    }

    private long Number(MessageProperty property, long otherwise = 0) => (long?)Find(property) ?? otherwise;

    private byte[] Bytes(MessageProperty property) => (byte[]?)Find(property) ?? [];

    private string IdText(MessageProperty property) => Find(property) is byte[] id ? MessageId.Format(id) : "";

    private DateTime LocalTime(MessageProperty property) =>
        DateTimeOffset.FromUnixTimeSeconds(Received<long>(property)).LocalDateTime;

    private T Received<T>(MessageProperty property) => Find(property) is T value
        ? value
        : throw new InvalidOperationException($"{property} is known only for a message that was read from a queue.");

    private MessageQueue? Queue(MessageProperty property)
    {
        if (Find(property) is string { Length: > 0 } formatName)
        {
            values[(int)property] = new MessageQueue("FORMATNAME:" + formatName);
        }
        return values[(int)property] as MessageQueue;
    }

    private void SetFlag(MessageProperty property, long flag, bool on)
    {
        long flags = (long?)values[(int)property.Holder()] ?? 0;
        Set(property, on ? flags | flag : flags & ~flag);
    }

    private void SetSeconds(MessageProperty property, TimeSpan value) => Set(property, value >= TimeSpan.Zero
        ? Math.Min(value.Ticks / TimeSpan.TicksPerSecond, uint.MaxValue)
        : throw new ArgumentException(
            $"{property} cannot be negative. For no limit, use Message.InfiniteTimeout.", nameof(value)));
}
