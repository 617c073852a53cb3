using System.Collections.Concurrent;
using System.Transactions;

namespace System.Messaging;

/// <summary>
/// An internal transaction as the one durable resource of a System.Transactions transaction, which asks it to
/// commit last, in one phase. It enlists as promotable so that a second resource hears the reason for its refusal.
/// </summary>
internal sealed class AmbientTransaction : IPromotableSinglePhaseNotification
{
    private const string OneResource =
        "A TransactionScope can hold Message Queuing or another durable resource, such as a database, but not both: " +
        "there is no distributed transaction coordinator. The transaction has been rolled back. Put one of them in " +
        "a scope of its own, with TransactionScopeOption.RequiresNew or Suppress.";

    // A transaction's clones are equal to it.
    private static readonly ConcurrentDictionary<Transaction, AmbientTransaction> Joined = new();

    private readonly Transaction ambient;
    private readonly MessageQueueTransaction inner = new();
    private readonly Lazy<bool> enlisted;

    private AmbientTransaction(Transaction ambient)
    {
        this.ambient = ambient;
        enlisted = new(() => ambient.EnlistPromotableSinglePhase(this));
    }

    /// <summary>Outside any scope, there is no transaction.</summary>
    public static TransactionArgument Join()
    {
        if (Transaction.Current is not { } current)
        {
            return default;
        }
        var joined = Joined.GetOrAdd(current, each => new AmbientTransaction(each));
        try
        {
            if (joined.enlisted.Value)
            {
                return joined.inner.Lend();
            }
            var refusal = new MessageQueueException(MessageQueueErrorCode.TransactionEnlist, OneResource);
            // Or a caller that catches the refusal could commit the other resource alone.
            current.Rollback(refusal);
            throw refusal;
        }
        catch
        {
            joined.Forget();
            throw;
        }
    }

    public void Initialize() => inner.Begin();

    public byte[] Promote() => throw new TransactionPromotionException(OneResource);

    public void SinglePhaseCommit(SinglePhaseEnlistment enlistment)
    {
        MessageQueueException? failure = null;
        try
        {
            inner.Commit();
        }
        catch (MessageQueueException error)
        {
            failure = error;
        }
        Forget();
        if (failure is null)
        {
            enlistment.Committed();
        }
        else if (failure.MessageQueueErrorCode == MessageQueueErrorCode.MessageStorageFailed)
        {
            // The store could not say whether the commit stands.
            enlistment.InDoubt(failure);
        }
        else
        {
            enlistment.Aborted(failure);
        }
    }

    /// <summary>On a timeout, this comes on a timer's thread.</summary>
    public void Rollback(SinglePhaseEnlistment enlistment)
    {
        Forget();
        enlistment.Aborted();
    }

    private void Forget()
    {
        inner.Dispose();
        Joined.TryRemove(KeyValuePair.Create(ambient, this));
    }
}
