namespace System.Messaging;

/// <summary>An internal transaction. One that is disposed of, or dropped, while it is pending aborts.</summary>
public class MessageQueueTransaction : IDisposable
{
    private readonly object gate = new();
    private TransactionHandle? pending;
    private bool disposed;

    ~MessageQueueTransaction() => Dispose(false);

    public MessageQueueTransactionStatus Status { get; private set; } = MessageQueueTransactionStatus.Initialized;

    private TransactionHandle Pending =>
        pending ?? throw new InvalidOperationException($"The transaction's status is {Status}. Call Begin first.");

    public void Begin()
    {
        lock (gate)
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            if (pending is not null)
            {
                throw new InvalidOperationException("The transaction has already begun. Commit or abort it first.");
            }
            pending = TransactionHandle.Begin();
            Status = MessageQueueTransactionStatus.Pending;
        }
    }

    /// <summary>After a failure the transaction is still pending, so that a catch block can abort it.</summary>
    public void Commit()
    {
        lock (gate)
        {
            Native.Check(Pending.Commit());
            End(MessageQueueTransactionStatus.Committed);
        }
    }

    public void Abort()
    {
        lock (gate)
        {
            Native.Check(Pending.Abort());
            End(MessageQueueTransactionStatus.Aborted);
        }
    }

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    protected virtual void Dispose(bool disposing)
    {
        if (!disposing)
        {
            return; // The handle's own finalizer aborts.
        }
        lock (gate)
        {
            disposed = true;
            if (pending is not null)
            {
                // A blocked read may hold a reference, so releasing is not enough. If this fails, releasing aborts.
                _ = pending.Abort();
                End(MessageQueueTransactionStatus.Aborted);
            }
        }
    }

    /// <summary>Lends the transaction to one call.</summary>
    internal TransactionArgument Lend()
    {
        lock (gate)
        {
            return pending is not null
                ? new TransactionArgument(pending)
                : throw new MessageQueueException(
                    Status == MessageQueueTransactionStatus.Initialized
                        ? MessageQueueErrorCode.TransactionUsage
                        : MessageQueueErrorCode.TransactionSequence,
                    $"The transaction's status is {Status}. Call Begin before using it.");
        }
    }

    private void End(MessageQueueTransactionStatus status)
    {
        Pending.Dispose();
        pending = null;
        Status = status;
    }
}
