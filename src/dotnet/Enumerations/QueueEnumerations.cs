namespace System.Messaging;

/// <summary>The message to read, relative to a lookup id.</summary>
public enum MessageLookupAction
{
    Current = 0,
    Next = 1,
    Previous = 2,
    First = 4,
    Last = 8,
}

/// <summary>The state of an internal transaction.</summary>
public enum MessageQueueTransactionStatus
{
    Aborted = 0,
    Committed = 1,
    Initialized = 2,
    Pending = 3,
}

/// <summary>The transaction that a send or receive takes part in.</summary>
public enum MessageQueueTransactionType
{
    None = 0,
    Automatic = 1,
    Single = 3,
}

/// <summary>The message to peek at, relative to a cursor.</summary>
public enum PeekAction
{
    Current = unchecked((int)0x80000000),
    Next = unchecked((int)0x80000001),
}

/// <summary>What a queue is opened for.</summary>
public enum QueueAccessMode
{
    Receive = 1,
    Send = 2,
    SendAndReceive = 3,
    Peek = 32,
    ReceiveAndAdmin = 129,
    PeekAndAdmin = 160,
}
