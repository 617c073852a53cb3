namespace System.Messaging;

// Reading at the head of the queue, at a cursor, and by lookup id.
public partial class MessageQueue
{
    private MessagePropertyFilter? filter;

    public MessagePropertyFilter MessageReadPropertyFilter
    {
        get
        {
            if (filter is null)
            {
                var defaults = new MessagePropertyFilter();
                defaults.SetDefaults();
                Interlocked.CompareExchange(ref filter, defaults, null);
            }
            return filter;
        }
        set => filter = value ?? throw new ArgumentNullException(nameof(value));
    }

    public Cursor CreateCursor() => WithHandle(forSending: false, 0, static (queue, _) =>
    {
        // Making a cursor does not show that a handle is stale, and a cursor cannot move to a fresh one.
        int result = Native.MQReceiveMessageByLookupId(
            queue.Value, 0, Read.LookupPeek | (int)MessageLookupAction.First, 0, 0, 0, 0);
        queue.Check(result == (int)MessageQueueErrorCode.MessageNotFound ? 0 : result);
        return new Cursor(queue);
    });

    public void Purge() => WithHandle(forSending: false, 0, static (queue, _) =>
    {
        queue.Check(Native.MQPurgeQueue(queue.Value));
        return 0;
    });

    public Message Peek() => Peek(InfiniteTimeout);

    public Message Peek(TimeSpan timeout) => ReadHead(Read.PeekCurrent, new(timeout), default);

    public Message Peek(TimeSpan timeout, Cursor cursor, PeekAction action) =>
        ReadAt(Given(cursor), ActionOf(action), new(timeout), default);

    public Message Receive() => Receive(InfiniteTimeout);

    public Message Receive(MessageQueueTransaction transaction) => Receive(InfiniteTimeout, transaction);

    public Message Receive(MessageQueueTransactionType transactionType) => Receive(InfiniteTimeout, transactionType);

    public Message Receive(TimeSpan timeout) => ReadHead(Read.Receive, new(timeout), default);

    public Message Receive(TimeSpan timeout, MessageQueueTransaction transaction) =>
        ReadHead(Read.Receive, new(timeout), Lend(transaction));

    public Message Receive(TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        ReadHead(Read.Receive, new(timeout), TransactionArgument.Of(transactionType));

    public Message Receive(TimeSpan timeout, Cursor cursor) =>
        ReadAt(Given(cursor), Read.Receive, new(timeout), default);

    public Message Receive(TimeSpan timeout, Cursor cursor, MessageQueueTransaction transaction) =>
        ReadAt(Given(cursor), Read.Receive, new(timeout), Lend(transaction));

    public Message Receive(TimeSpan timeout, Cursor cursor, MessageQueueTransactionType transactionType) =>
        ReadAt(Given(cursor), Read.Receive, new(timeout), TransactionArgument.Of(transactionType));

    public Message PeekByLookupId(long lookupId) => PeekByLookupId(MessageLookupAction.Current, lookupId);

    public Message PeekByLookupId(MessageLookupAction action, long lookupId) =>
        Look(Read.LookupPeek, Defined(action, nameof(action)), lookupId, default);

    public Message ReceiveByLookupId(long lookupId) =>
        Look(Read.LookupReceive, MessageLookupAction.Current, lookupId, default);

    public Message ReceiveByLookupId(MessageLookupAction action, long lookupId, MessageQueueTransaction transaction) =>
        Look(Read.LookupReceive, Defined(action, nameof(action)), lookupId, Lend(transaction));

    public Message ReceiveByLookupId(
        MessageLookupAction action, long lookupId, MessageQueueTransactionType transactionType) =>
        Look(Read.LookupReceive, Defined(action, nameof(action)), lookupId, TransactionArgument.Of(transactionType));

    /// <summary>A message's own copy, made before the read so that a Clone that throws loses nothing.</summary>
    internal IMessageFormatter CopyFormatter() => (IMessageFormatter)Formatter.Clone();

    /// <summary>Gives null if the time runs out.</summary>
    internal Message? TryPeek(Cursor cursor, int action, Deadline deadline)
    {
        IMessageFormatter own = CopyFormatter();
        using var reception = new Reception(MessageReadPropertyFilter);
        int result = new Read(action, deadline, cursor) { MovesOn = true }.Run(cursor.Queue, reception);
        if (result == (int)MessageQueueErrorCode.IOTimeout)
        {
            return null;
        }
        cursor.Queue.Check(result);
        return reception.ToMessage(own);
    }

    private static Cursor Given(Cursor cursor) => cursor ?? throw new ArgumentNullException(nameof(cursor));

    private static int ActionOf(PeekAction action) => action is PeekAction.Current or PeekAction.Next
        ? (int)action
        : throw new ArgumentOutOfRangeException(nameof(action), action, "Use PeekAction.Current or PeekAction.Next.");

    private Message Fetch(QueueHandle queue, Read read)
    {
        IMessageFormatter own = CopyFormatter();
        using var reception = new Reception(MessageReadPropertyFilter);
        queue.Check(read.Run(queue, reception));
        return reception.ToMessage(own);
    }

    private Message Fetch(Read read) =>
        WithHandle(forSending: false, (owner: this, read), static (queue, call) => call.owner.Fetch(queue, call.read));

    private Message ReadHead(int action, Deadline deadline, TransactionArgument transaction)
    {
        using (transaction)
        {
            return Fetch(new Read(action, deadline, transaction: transaction.Pointer));
        }
    }

    private Message ReadAt(Cursor cursor, int action, Deadline deadline, TransactionArgument transaction)
    {
        using (transaction)
        {
            return Fetch(Reader, new Read(action, deadline, cursor, transaction: transaction.Pointer));
        }
    }

    private Message Look(int verb, MessageLookupAction action, long lookupId, TransactionArgument transaction)
    {
        using (transaction)
        {
            try
            {
                long from = action is MessageLookupAction.First or MessageLookupAction.Last ? 0 : lookupId;
                return Fetch(new Read(verb | (int)action, default, null, from, transaction.Pointer));
            }
            catch (MessageQueueException error)
                when (error.MessageQueueErrorCode == MessageQueueErrorCode.MessageNotFound)
            {
                throw new InvalidOperationException(error.Message, error);
            }
        }
    }
}
