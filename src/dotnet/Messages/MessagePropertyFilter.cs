using System.Runtime.CompilerServices;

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

    public bool AcknowledgeType { get => IsChosen(); set => Choose(value); }
    public bool Acknowledgment { get => IsChosen(); set => Choose(value); }
    public bool AdministrationQueue { get => IsChosen(); set => Choose(value); }
    public bool AppSpecific { get => IsChosen(); set => Choose(value); }
    public bool ArrivedTime { get => IsChosen(); set => Choose(value); }
    public bool AttachSenderId { get => IsChosen(); set => Choose(value); }
    public bool Authenticated { get => IsChosen(); set => Choose(value); }
    public bool AuthenticationProviderName { get => IsChosen(); set => Choose(value); }
    public bool AuthenticationProviderType { get => IsChosen(); set => Choose(value); }
    public bool Body { get => IsChosen(); set => Choose(value); }
    public bool ConnectorType { get => IsChosen(); set => Choose(value); }
    public bool CorrelationId { get => IsChosen(); set => Choose(value); }
    public bool DestinationQueue { get => IsChosen(); set => Choose(value); }
    public bool DestinationSymmetricKey { get => IsChosen(); set => Choose(value); }
    public bool DigitalSignature { get => IsChosen(); set => Choose(value); }
    public bool EncryptionAlgorithm { get => IsChosen(); set => Choose(value); }
    public bool Extension { get => IsChosen(); set => Choose(value); }
    public bool HashAlgorithm { get => IsChosen(); set => Choose(value); }
    public bool Id { get => IsChosen(); set => Choose(value); }
    public bool IsFirstInTransaction { get => IsChosen(); set => Choose(value); }
    public bool IsLastInTransaction { get => IsChosen(); set => Choose(value); }
    public bool Label { get => IsChosen(); set => Choose(value); }
    public bool LookupId { get => IsChosen(); set => Choose(value); }
    public bool MessageType { get => IsChosen(); set => Choose(value); }
    public bool Priority { get => IsChosen(); set => Choose(value); }
    public bool Recoverable { get => IsChosen(); set => Choose(value); }
    public bool ResponseQueue { get => IsChosen(); set => Choose(value); }
    public bool SenderCertificate { get => IsChosen(); set => Choose(value); }
    public bool SenderId { get => IsChosen(); set => Choose(value); }
    public bool SenderVersion { get => IsChosen(); set => Choose(value); }
    public bool SentTime { get => IsChosen(); set => Choose(value); }
    public bool SourceMachine { get => IsChosen(); set => Choose(value); }
    public bool TimeToBeReceived { get => IsChosen(); set => Choose(value); }
    public bool TimeToReachQueue { get => IsChosen(); set => Choose(value); }
    public bool TransactionId { get => IsChosen(); set => Choose(value); }
    public bool TransactionStatusQueue { get => IsChosen(); set => Choose(value); }
    public bool UseAuthentication { get => IsChosen(); set => Choose(value); }
    public bool UseDeadLetterQueue { get => IsChosen(); set => Choose(value); }
    public bool UseEncryption { get => IsChosen(); set => Choose(value); }
    public bool UseJournalQueue { get => IsChosen(); set => Choose(value); }
    public bool UseTracing { get => IsChosen(); set => Choose(value); }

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

    private bool IsChosen([CallerMemberName] string name = "") => Chosen.Has(Enum.Parse<MessageProperty>(name));

    private void Choose(bool chosen, [CallerMemberName] string name = "") =>
        Chosen = Chosen.With(Enum.Parse<MessageProperty>(name), chosen);
}
