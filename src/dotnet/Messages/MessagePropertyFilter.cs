namespace System.Messaging;

/// <summary>Chooses the properties that a read retrieves. A new filter chooses none.</summary>
public class MessagePropertyFilter : ICloneable
{
    private const int UsualBodySize = 1024;
    private const int UsualFieldSize = 255;

    private static readonly MessageProperties Defaults = MessageProperties.Of(
        MessageProperty.AcknowledgeType, MessageProperty.Acknowledgment, MessageProperty.AdministrationQueue,
        MessageProperty.Body, MessageProperty.Id, MessageProperty.Label, MessageProperty.LookupId,
        MessageProperty.MessageType, MessageProperty.ResponseQueue, MessageProperty.UseDeadLetterQueue,
        MessageProperty.UseJournalQueue);

    private int bodySize = UsualBodySize;
    private int extensionSize = UsualFieldSize;
    private int labelSize = UsualFieldSize;

    public bool AcknowledgeType { get => Chosen.Has(MessageProperty.AcknowledgeType); set => Choose(MessageProperty.AcknowledgeType, value); }
    public bool Acknowledgment { get => Chosen.Has(MessageProperty.Acknowledgment); set => Choose(MessageProperty.Acknowledgment, value); }
    public bool AdministrationQueue { get => Chosen.Has(MessageProperty.AdministrationQueue); set => Choose(MessageProperty.AdministrationQueue, value); }
    public bool AppSpecific { get => Chosen.Has(MessageProperty.AppSpecific); set => Choose(MessageProperty.AppSpecific, value); }
    public bool ArrivedTime { get => Chosen.Has(MessageProperty.ArrivedTime); set => Choose(MessageProperty.ArrivedTime, value); }
    public bool AttachSenderId { get => Chosen.Has(MessageProperty.AttachSenderId); set => Choose(MessageProperty.AttachSenderId, value); }
    public bool Authenticated { get => Chosen.Has(MessageProperty.Authenticated); set => Choose(MessageProperty.Authenticated, value); }
    public bool AuthenticationProviderName { get => Chosen.Has(MessageProperty.AuthenticationProviderName); set => Choose(MessageProperty.AuthenticationProviderName, value); }
    public bool AuthenticationProviderType { get => Chosen.Has(MessageProperty.AuthenticationProviderType); set => Choose(MessageProperty.AuthenticationProviderType, value); }
    public bool Body { get => Chosen.Has(MessageProperty.Body); set => Choose(MessageProperty.Body, value); }
    public bool ConnectorType { get => Chosen.Has(MessageProperty.ConnectorType); set => Choose(MessageProperty.ConnectorType, value); }
    public bool CorrelationId { get => Chosen.Has(MessageProperty.CorrelationId); set => Choose(MessageProperty.CorrelationId, value); }
    public bool DestinationQueue { get => Chosen.Has(MessageProperty.DestinationQueue); set => Choose(MessageProperty.DestinationQueue, value); }
    public bool DestinationSymmetricKey { get => Chosen.Has(MessageProperty.DestinationSymmetricKey); set => Choose(MessageProperty.DestinationSymmetricKey, value); }
    public bool DigitalSignature { get => Chosen.Has(MessageProperty.DigitalSignature); set => Choose(MessageProperty.DigitalSignature, value); }
    public bool EncryptionAlgorithm { get => Chosen.Has(MessageProperty.EncryptionAlgorithm); set => Choose(MessageProperty.EncryptionAlgorithm, value); }
    public bool Extension { get => Chosen.Has(MessageProperty.Extension); set => Choose(MessageProperty.Extension, value); }
    public bool HashAlgorithm { get => Chosen.Has(MessageProperty.HashAlgorithm); set => Choose(MessageProperty.HashAlgorithm, value); }
    public bool Id { get => Chosen.Has(MessageProperty.Id); set => Choose(MessageProperty.Id, value); }
    public bool IsFirstInTransaction { get => Chosen.Has(MessageProperty.IsFirstInTransaction); set => Choose(MessageProperty.IsFirstInTransaction, value); }
    public bool IsLastInTransaction { get => Chosen.Has(MessageProperty.IsLastInTransaction); set => Choose(MessageProperty.IsLastInTransaction, value); }
    public bool Label { get => Chosen.Has(MessageProperty.Label); set => Choose(MessageProperty.Label, value); }
    public bool LookupId { get => Chosen.Has(MessageProperty.LookupId); set => Choose(MessageProperty.LookupId, value); }
    public bool MessageType { get => Chosen.Has(MessageProperty.MessageType); set => Choose(MessageProperty.MessageType, value); }
    public bool Priority { get => Chosen.Has(MessageProperty.Priority); set => Choose(MessageProperty.Priority, value); }
    public bool Recoverable { get => Chosen.Has(MessageProperty.Recoverable); set => Choose(MessageProperty.Recoverable, value); }
    public bool ResponseQueue { get => Chosen.Has(MessageProperty.ResponseQueue); set => Choose(MessageProperty.ResponseQueue, value); }
    public bool SenderCertificate { get => Chosen.Has(MessageProperty.SenderCertificate); set => Choose(MessageProperty.SenderCertificate, value); }
    public bool SenderId { get => Chosen.Has(MessageProperty.SenderId); set => Choose(MessageProperty.SenderId, value); }
    public bool SenderVersion { get => Chosen.Has(MessageProperty.SenderVersion); set => Choose(MessageProperty.SenderVersion, value); }
    public bool SentTime { get => Chosen.Has(MessageProperty.SentTime); set => Choose(MessageProperty.SentTime, value); }
    public bool SourceMachine { get => Chosen.Has(MessageProperty.SourceMachine); set => Choose(MessageProperty.SourceMachine, value); }
    public bool TimeToBeReceived { get => Chosen.Has(MessageProperty.TimeToBeReceived); set => Choose(MessageProperty.TimeToBeReceived, value); }
    public bool TimeToReachQueue { get => Chosen.Has(MessageProperty.TimeToReachQueue); set => Choose(MessageProperty.TimeToReachQueue, value); }
    public bool TransactionId { get => Chosen.Has(MessageProperty.TransactionId); set => Choose(MessageProperty.TransactionId, value); }
    public bool TransactionStatusQueue { get => Chosen.Has(MessageProperty.TransactionStatusQueue); set => Choose(MessageProperty.TransactionStatusQueue, value); }
    public bool UseAuthentication { get => Chosen.Has(MessageProperty.UseAuthentication); set => Choose(MessageProperty.UseAuthentication, value); }
    public bool UseDeadLetterQueue { get => Chosen.Has(MessageProperty.UseDeadLetterQueue); set => Choose(MessageProperty.UseDeadLetterQueue, value); }
    public bool UseEncryption { get => Chosen.Has(MessageProperty.UseEncryption); set => Choose(MessageProperty.UseEncryption, value); }
    public bool UseJournalQueue { get => Chosen.Has(MessageProperty.UseJournalQueue); set => Choose(MessageProperty.UseJournalQueue, value); }
    public bool UseTracing { get => Chosen.Has(MessageProperty.UseTracing); set => Choose(MessageProperty.UseTracing, value); }

    // These size the first buffers. A longer value costs a second call, and is never cut short.
    public int DefaultBodySize { get => bodySize; set => bodySize = CheckedSize(value); }
    public int DefaultExtensionSize { get => extensionSize; set => extensionSize = CheckedSize(value); }
    public int DefaultLabelSize { get => labelSize; set => labelSize = CheckedSize(value); }

    internal MessageProperties Chosen { get; private set; }

    public void ClearAll() => Chosen = default;

    public void SetAll() => Chosen = MessageProperties.All.With(MessageProperty.BodyType, false);

    public void SetDefaults() =>
        (Chosen, bodySize, extensionSize, labelSize) = (Defaults, UsualBodySize, UsualFieldSize, UsualFieldSize);

    public virtual object Clone() => MemberwiseClone();

    private static int CheckedSize(int value) =>
        value >= 0 ? value : throw new ArgumentException($"A buffer cannot have the size {value}.", nameof(value));

    private void Choose(MessageProperty property, bool chosen) => Chosen = Chosen.With(property, chosen);
}
