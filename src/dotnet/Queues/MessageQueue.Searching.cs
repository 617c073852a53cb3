using System.Diagnostics;

namespace System.Messaging;

// Reading by id and by correlation id. A cursor finds the message, and its lookup id then names that one alone.
public partial class MessageQueue
{
    private const MessageQueueErrorCode LockedUnderTransaction = (MessageQueueErrorCode)unchecked((int)0xC00E009C);
    private static readonly TimeSpan ShortestWatch = TimeSpan.FromMilliseconds(200);

    public Message PeekById(string id) => Find(Wanted.Id(id), Read.LookupPeek, null, default);

    public Message PeekById(string id, TimeSpan timeout) => Find(Wanted.Id(id), Read.LookupPeek, new(timeout), default);

    public Message PeekByCorrelationId(string correlationId) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupPeek, null, default);

    public Message PeekByCorrelationId(string correlationId, TimeSpan timeout) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupPeek, new(timeout), default);

    public Message ReceiveById(string id) => Find(Wanted.Id(id), Read.LookupReceive, null, default);

    public Message ReceiveById(string id, MessageQueueTransaction transaction) =>
        Find(Wanted.Id(id), Read.LookupReceive, null, Lend(transaction));

    public Message ReceiveById(string id, MessageQueueTransactionType transactionType) =>
        Find(Wanted.Id(id), Read.LookupReceive, null, TransactionArgument.Of(transactionType));

    public Message ReceiveById(string id, TimeSpan timeout) =>
        Find(Wanted.Id(id), Read.LookupReceive, new(timeout), default);

    public Message ReceiveById(string id, TimeSpan timeout, MessageQueueTransaction transaction) =>
        Find(Wanted.Id(id), Read.LookupReceive, new(timeout), Lend(transaction));

    public Message ReceiveById(string id, TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        Find(Wanted.Id(id), Read.LookupReceive, new(timeout), TransactionArgument.Of(transactionType));

    public Message ReceiveByCorrelationId(string correlationId) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, null, default);

    public Message ReceiveByCorrelationId(string correlationId, MessageQueueTransaction transaction) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, null, Lend(transaction));

    public Message ReceiveByCorrelationId(string correlationId, MessageQueueTransactionType transactionType) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, null, TransactionArgument.Of(transactionType));

    public Message ReceiveByCorrelationId(string correlationId, TimeSpan timeout) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, new(timeout), default);

    public Message ReceiveByCorrelationId(
        string correlationId, TimeSpan timeout, MessageQueueTransaction transaction) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, new(timeout), Lend(transaction));

    public Message ReceiveByCorrelationId(
        string correlationId, TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        Find(Wanted.CorrelationId(correlationId), Read.LookupReceive, new(timeout),
            TransactionArgument.Of(transactionType));

    private Message Find(Wanted wanted, int verb, Deadline? deadline, TransactionArgument transaction)
    {
        using (transaction)
        {
            var search = new Search(wanted, verb, transaction.Pointer);
            return WithHandle(forSending: false, deadline ?? default, (queue, time) => Await(queue, search, time))
                ?? throw (deadline is null
                    ? new InvalidOperationException($"The queue has no message with {wanted}.")
                    : new MessageQueueException(
                        MessageQueueErrorCode.IOTimeout, $"No message with {wanted} came before the timeout."));
        }
    }

    /// <summary>
    /// A cursor that waits at the end misses what comes in behind it: a message of higher priority, or one that an
    /// abort returns. So it waits on a handle of its own, which is closed now and then to start the search again.
    /// </summary>
    private Message? Await(QueueHandle queue, Search search, Deadline deadline)
    {
        for (bool isLast = deadline.Milliseconds == 0; ;)
        {
            long start = Stopwatch.GetTimestamp();
            Message? message = Scan(queue, queue, search, default);
            if (message is not null || isLast)
            {
                return message;
            }
            bool isAdmin = AccessMode is QueueAccessMode.PeekAndAdmin or QueueAccessMode.ReceiveAndAdmin;
            var access = isAdmin ? QueueAccessMode.PeekAndAdmin : QueueAccessMode.Peek;
            using var watch = QueueHandle.Open(FormatName, access);
            using var stop = CancellationTokenSource.CreateLinkedTokenSource(queue.Closing);
            using var closer = stop.Token.Register(watch.Dispose);
            // However long the queue is, most of the time goes on waiting.
            stop.CancelAfter(ShortestWatch + (10 * Stopwatch.GetElapsedTime(start)));
            try
            {
                if (Scan(watch, queue, search, deadline) is { } arrived)
                {
                    return arrived;
                }
                isLast = true;
            }
            catch (MessageQueueException error)
                when (error.MessageQueueErrorCode == MessageQueueErrorCode.OperationCanceled)
            {
                isLast = deadline.MillisecondsLeft == 0;
            }
        }
    }

    private Message? Scan(QueueHandle scanned, QueueHandle queue, Search search, Deadline deadline)
    {
        using var cursor = new Cursor(scanned);
        using var reception = new Reception(Wanted.Filter);
        for (int action = Read.PeekCurrent; ; action = Read.PeekNext)
        {
            var left = new Deadline(TimeSpan.FromMilliseconds(deadline.MillisecondsLeft));
            int result = new Read(action, left, cursor).Run(scanned, reception);
            if (result == (int)MessageQueueErrorCode.IOTimeout)
            {
                return null;
            }
            scanned.Check(result);
            Message seen = reception.ToMessage(null);
            if (!search.Wanted.Matches(seen))
            {
                continue;
            }
            try
            {
                return Fetch(queue, new Read(search.Verb, default, null, seen.LookupId, search.Transaction));
            }
            catch (MessageQueueException error)
                when (error.MessageQueueErrorCode is MessageQueueErrorCode.MessageNotFound or LockedUnderTransaction)
            {
                // Another reader was quicker.
            }
        }
    }

    private readonly record struct Search(Wanted Wanted, int Verb, nint Transaction);

    private readonly record struct Wanted(string Value, bool IsCorrelationId)
    {
        public static readonly MessagePropertyFilter Filter = IdsOnly();

        public static Wanted Id(string id) => new(id ?? throw new ArgumentNullException(nameof(id)), false);

        public static Wanted CorrelationId(string correlationId) =>
            new(correlationId ?? throw new ArgumentNullException(nameof(correlationId)), true);

        public bool Matches(Message message) =>
            Value.Equals(IsCorrelationId ? message.CorrelationId : message.Id, StringComparison.OrdinalIgnoreCase);

        public override string ToString() => $"the {(IsCorrelationId ? "correlation id" : "id")} \"{Value}\"";

        private static MessagePropertyFilter IdsOnly()
        {
            var filter = new MessagePropertyFilter();
            filter.ClearAll();
            filter.Id = filter.CorrelationId = filter.LookupId = true;
            return filter;
        }
    }
}
