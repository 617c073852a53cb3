namespace System.Messaging;

/// <summary>The properties that a queue gives to whatever it sends that is not a <see cref="Message"/>.</summary>
public class DefaultPropertiesToSend
{
    private readonly Message model = new();

    public AcknowledgeTypes AcknowledgeType { get => model.AcknowledgeType; set => model.AcknowledgeType = value; }
    public MessageQueue? AdministrationQueue
    {
        get => model.AdministrationQueue;
        set => model.AdministrationQueue = value;
    }
    public int AppSpecific { get => model.AppSpecific; set => model.AppSpecific = value; }
    public bool AttachSenderId { get => model.AttachSenderId; set => model.AttachSenderId = value; }
    public EncryptionAlgorithm EncryptionAlgorithm
    {
        get => model.EncryptionAlgorithm;
        set => model.EncryptionAlgorithm = value;
    }
    public byte[] Extension { get => model.Extension; set => model.Extension = value; }
    public HashAlgorithm HashAlgorithm { get => model.HashAlgorithm; set => model.HashAlgorithm = value; }
    public string Label { get => model.Label; set => model.Label = value; }
    public MessagePriority Priority { get => model.Priority; set => model.Priority = value; }
    public bool Recoverable { get => model.Recoverable; set => model.Recoverable = value; }
    public MessageQueue? ResponseQueue { get => model.ResponseQueue; set => model.ResponseQueue = value; }
    public TimeSpan TimeToBeReceived { get => model.TimeToBeReceived; set => model.TimeToBeReceived = value; }
    public TimeSpan TimeToReachQueue { get => model.TimeToReachQueue; set => model.TimeToReachQueue = value; }
    public MessageQueue? TransactionStatusQueue
    {
        get => model.TransactionStatusQueue;
        set => model.TransactionStatusQueue = value;
    }
    public bool UseAuthentication { get => model.UseAuthentication; set => model.UseAuthentication = value; }
    public bool UseDeadLetterQueue { get => model.UseDeadLetterQueue; set => model.UseDeadLetterQueue = value; }
    public bool UseEncryption { get => model.UseEncryption; set => model.UseEncryption = value; }
    public bool UseJournalQueue { get => model.UseJournalQueue; set => model.UseJournalQueue = value; }
    public bool UseTracing { get => model.UseTracing; set => model.UseTracing = value; }

    internal Message NewMessage(object? body) => model.CopyWithBody(body);
}
