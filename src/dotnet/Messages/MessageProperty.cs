using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>A property of <see cref="Message"/>, numbered by the PROPID_M that holds it.</summary>
internal enum MessageProperty
{
    Acknowledgment = 1,
    Id = 2,
    CorrelationId = 3,
    Priority = 4,
    Recoverable = 5,
    AcknowledgeType = 6,
    UseJournalQueue = 7,
    AppSpecific = 8,
    Body = 9,
    Label = 11,
    TimeToReachQueue = 13,
    TimeToBeReceived = 14,
    ResponseQueue = 15,
    AdministrationQueue = 17,
    SenderVersion = 19,
    SenderId = 20,
    AttachSenderId = 22,
    UseEncryption = 23,
    UseAuthentication = 24,
    Authenticated = 25,
    HashAlgorithm = 26,
    EncryptionAlgorithm = 27,
    SenderCertificate = 28,
    SourceMachine = 30,
    SentTime = 31,
    ArrivedTime = 32,
    DestinationQueue = 33,
    Extension = 35,
    ConnectorType = 38,
    TransactionStatusQueue = 39,
    UseTracing = 41,
    BodyType = 42,
    DestinationSymmetricKey = 43,
    DigitalSignature = 45,
    AuthenticationProviderType = 47,
    AuthenticationProviderName = 48,
    IsFirstInTransaction = 50,
    IsLastInTransaction = 51,
    TransactionId = 52,
    LookupId = 60,

    // These have no PROPID of their own: they share Acknowledgment's and UseJournalQueue's.
    MessageType = 62,
    UseDeadLetterQueue = 63,
}

/// <summary>A set of properties.</summary>
internal readonly record struct MessageProperties(ulong Bits)
{
    public const int Count = 64;

    public static readonly MessageProperties All = Of(Enum.GetValues<MessageProperty>());

    public static MessageProperties Of(params MessageProperty[] properties) =>
        properties.Aggregate(default(MessageProperties), (set, property) => set.With(property));

    public bool Has(MessageProperty property) => (Bits >> (int)property & 1) != 0;

    public MessageProperties With(MessageProperty property, bool included = true) =>
        new(included ? Bits | 1UL << (int)property : Bits & ~(1UL << (int)property));

    public MessageProperties Without(MessageProperties others) => new(Bits & ~others.Bits);

    public Enumerator GetEnumerator() => new(Bits);

    public struct Enumerator(ulong remaining)
    {
        public MessageProperty Current { get; private set; }

        public bool MoveNext()
        {
            bool any = remaining != 0;
            Current = (MessageProperty)ulong.TrailingZeroCount(remaining);
            remaining &= remaining - 1;
            return any;
        }
    }
}

/// <summary>How the C API passes each property.</summary>
internal static class MessageLayout
{
    public const int IdSize = 20;

    public static MessageProperty Holder(this MessageProperty property) => property switch
    {
        MessageProperty.MessageType => MessageProperty.Acknowledgment,
        MessageProperty.UseDeadLetterQueue => MessageProperty.UseJournalQueue,
        _ => property,
    };

    public static VarEnum Type(this MessageProperty property) => property switch
    {
        MessageProperty.Acknowledgment => VarEnum.VT_UI2,
        MessageProperty.LookupId => VarEnum.VT_UI8,
        MessageProperty.SourceMachine or MessageProperty.ConnectorType => VarEnum.VT_CLSID,
        MessageProperty.Priority or MessageProperty.Recoverable or MessageProperty.AcknowledgeType
            or MessageProperty.UseJournalQueue or MessageProperty.Authenticated or MessageProperty.UseTracing
            or MessageProperty.IsFirstInTransaction or MessageProperty.IsLastInTransaction => VarEnum.VT_UI1,
        MessageProperty.Label or MessageProperty.ResponseQueue or MessageProperty.AdministrationQueue
            or MessageProperty.DestinationQueue or MessageProperty.TransactionStatusQueue
            or MessageProperty.AuthenticationProviderName => VarEnum.VT_LPWSTR,
        MessageProperty.Body or MessageProperty.Extension or MessageProperty.SenderId
            or MessageProperty.SenderCertificate or MessageProperty.DestinationSymmetricKey
            or MessageProperty.DigitalSignature => PropVariant.Bytes,
        _ => property.IsId() ? PropVariant.Bytes : VarEnum.VT_UI4,
    };

    public static bool IsId(this MessageProperty property) =>
        property is MessageProperty.Id or MessageProperty.CorrelationId or MessageProperty.TransactionId;

    public static bool HasLength(this MessageProperty property) =>
        property.Type() is VarEnum.VT_LPWSTR or PropVariant.Bytes && !property.IsId();

    /// <summary>Each buffer's length has the next PROPID.</summary>
    public static int LengthId(this MessageProperty property) => (int)property + 1;
}
