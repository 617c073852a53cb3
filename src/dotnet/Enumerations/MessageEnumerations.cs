namespace System.Messaging;

/// <summary>The acknowledgments that a sender asks for.</summary>
[Flags]
public enum AcknowledgeTypes
{
    None = 0,
    PositiveArrival = 1,
    PositiveReceive = 2,
    NotAcknowledgeReachQueue = 4,
    FullReachQueue = 5,
    NegativeReceive = 8,
    NotAcknowledgeReceive = 12,
    FullReceive = 14,
}

/// <summary>What an acknowledgment reports.</summary>
public enum Acknowledgment
{
    None = 0,
    ReachQueue = 0x2,
    Receive = 0x4000,
    BadDestinationQueue = 0x8000,
    Purged = 0x8001,
    ReachQueueTimeout = 0x8002,
    QueueExceedMaximumSize = 0x8003,
    AccessDenied = 0x8004,
    HopCountExceeded = 0x8005,
    BadSignature = 0x8006,
    BadEncryption = 0x8007,
    CouldNotEncrypt = 0x8008,
    NotTransactionalQueue = 0x8009,
    NotTransactionalMessage = 0x800A,
    QueueDeleted = 0xC000,
    QueuePurged = 0xC001,
    ReceiveTimeout = 0xC002,
}

/// <summary>Decides a message's place in a queue that is not transactional.</summary>
public enum MessagePriority
{
    Lowest = 0,
    VeryLow = 1,
    Low = 2,
    Normal = 3,
    AboveNormal = 4,
    High = 5,
    VeryHigh = 6,
    Highest = 7,
}

/// <summary>Whether an application or a queue manager made a message.</summary>
public enum MessageType
{
    Acknowledgment = 1,
    Normal = 2,
    Report = 3,
}
