using System.ComponentModel;
using System.Messaging;
using System.Runtime.CompilerServices;
using System.Transactions;
using Mqport.Testing;
using static System.Messaging.MessageQueueErrorCode;
using static System.Messaging.MessageQueueTransactionType;
using static Mqport.Tests.QueueFixture;

namespace Mqport.Tests;

static class TransactionTests
{
    [Test]
    static void ATransactionIsAllOrNothingAndCanBeUsedAgain()
    {
        using MessageQueue input = NewQueue(true, "a"), output = NewQueue(true);
        using var transaction = new MessageQueueTransaction();
        Check.Throws<InvalidOperationException>(transaction.Commit);
        foreach (var (end, status, expected) in new (Action, MessageQueueTransactionStatus, string)[]
        {
            (transaction.Abort, MessageQueueTransactionStatus.Aborted, "a|"),
            (transaction.Commit, MessageQueueTransactionStatus.Committed, "|a"),
        })
        {
            transaction.Begin();
            Check.Throws<InvalidOperationException>(transaction.Begin);
            output.Send(input.Receive(Now, transaction), transaction);
            Check.Equal("|", $"{Labels(input)}|{Labels(output)}");
            end();
            Check.Equal((status, expected), (transaction.Status, $"{Labels(input)}|{Labels(output)}"));
            Check.Throws<InvalidOperationException>(transaction.Abort);
            Fails(TransactionSequence, () => output.Send("", transaction));
        }
        Check.Throws<InvalidEnumArgumentException>(() => output.Send("", (MessageQueueTransactionType)2));
    }

    [Test]
    static void OneThatWasNotBegunServesOnlyAQueueThatNeedsNone()
    {
        using MessageQueue plain = NewQueue(), transactional = NewQueue(true);
        using var transaction = new MessageQueueTransaction();
        plain.Send("", "a", transaction);
        Check.Equal("a", plain.Receive(Now, transaction).Label);
        Check.Contains("Begin", Fails(TransactionUsage, () => transactional.Send("", transaction)).Message);
    }

    [Test]
    static void OneThatIsDisposedOfOrDroppedAborts()
    {
        using var queue = NewQueue(true, "a");
        Take(queue).Dispose();
        Check.Equal("a", Labels(queue));
        TakeAndDrop(queue);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check.Equal("a", Labels(queue));
    }

    [Test]
    static async Task AutomaticJoinsTheScopeAcrossAwaits()
    {
        using MessageQueue input = NewQueue(true, "a"), output = NewQueue(true);
        foreach (bool completes in new[] { false, true })
        {
            using (var scope = new TransactionScope(TransactionScopeAsyncFlowOption.Enabled))
            {
                Message message = input.Receive(Now, Automatic);
                await Task.Run(() =>
                {
                    using var nested = new TransactionScope();
                    output.Send(message, Automatic);
                    nested.Complete();
                });
                Check.Equal("|", $"{Labels(input)}|{Labels(output)}");
                if (completes)
                {
                    scope.Complete();
                }
            }
            Check.Equal(completes ? "|a" : "a|", $"{Labels(input)}|{Labels(output)}");
        }
    }

    [Test]
    static void OtherScopesAndOtherTypesStayApart()
    {
        using MessageQueue queue = NewQueue(true), plain = NewQueue();
        using (new TransactionScope())
        {
            queue.Send("", "outer", Automatic);
            queue.Send("", "single", MessageQueueTransactionType.Single);
            using (new TransactionScope(TransactionScopeOption.Suppress))
            {
                plain.Send("", "suppressed", Automatic);
            }
            using var inner = new TransactionScope(TransactionScopeOption.RequiresNew);
            queue.Send("", "inner", Automatic);
            inner.Complete();
        }
        Check.Equal(("single inner", "suppressed"), (Labels(queue), Labels(plain)));
    }

    [Test]
    static void AScopesTimeoutAbortsAndEndsABlockedRead()
    {
        using MessageQueue queue = NewQueue(true, "a"), empty = NewQueue(true);
        var scope = new TransactionScope(TransactionScopeOption.Required, TimeSpan.FromMilliseconds(500));
        queue.Receive(Now, Automatic);
        Fails(TransactionSequence, () => empty.Receive(Long, Automatic));
        Check.Equal("a", queue.Peek(Long).Label);
        Check.Throws<TransactionException>(() => queue.Send("", "late", Automatic));
        scope.Complete();
        Check.True(Check.Throws<TransactionAbortedException>(scope.Dispose).InnerException is TimeoutException);
        Check.Equal("a", Labels(queue));
    }

    [Test]
    static void ASecondDurableResourceIsRefusedInEitherOrder()
    {
        using var queue = NewQueue(true);
        foreach (bool queueIsFirst in new[] { true, false })
        {
            foreach (bool promotable in new[] { true, false })
            {
                var database = new Resource();
                Action send = () => queue.Send("", Automatic), enlist = () => database.Enlist(promotable);
                var scope = new TransactionScope();
                (queueIsFirst ? send : enlist)();
                Exception refusal =
                    queueIsFirst ? Check.Throws<TransactionException>(enlist) : Fails(TransactionEnlist, send);
                Check.Contains("another durable resource", refusal.ToString());
                scope.Complete();
                Check.Throws<TransactionAbortedException>(scope.Dispose);
                Check.Equal((false, 0), (database.HasCommitted, queue.GetAllMessages().Length));
            }
        }
    }

    [Test]
    static void AVolatileResourceSharesTheOutcome()
    {
        using var queue = NewQueue(true);
        foreach (bool agrees in new[] { false, true })
        {
            var cache = new Resource { Agrees = agrees };
            var scope = new TransactionScope();
            queue.Send("", "a", Automatic);
            Transaction.Current!.EnlistVolatile(cache, EnlistmentOptions.None);
            scope.Complete();
            (agrees ? (Action)scope.Dispose : () => Check.Throws<TransactionAbortedException>(scope.Dispose))();
            Check.Equal((agrees, agrees ? "a" : ""), (cache.HasCommitted, Labels(queue)));
        }
    }

    [Test]
    static void ACommitThatFailsLosesNothing()
    {
        using var sandbox = new Sandbox();
        using var queue = NewQueue(true, "a");
        using var transaction = Take(queue);
        sandbox.FailNext(QueueCall.Commit, InsufficientResources);
        Fails(InsufficientResources, transaction.Commit);
        transaction.Abort();

        var scope = new TransactionScope();
        queue.Receive(Now, Automatic);
        sandbox.FailNext(QueueCall.Commit, InsufficientResources);
        scope.Complete();
        Check.Throws<TransactionAbortedException>(scope.Dispose);
        Check.Equal("a", Labels(queue));
    }

    static MessageQueueTransaction Take(MessageQueue queue)
    {
        var transaction = new MessageQueueTransaction();
        transaction.Begin();
        queue.Receive(Now, transaction);
        Check.Equal("", Labels(queue));
        return transaction;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void TakeAndDrop(MessageQueue queue) => Take(queue);

    sealed class Resource : ISinglePhaseNotification, IPromotableSinglePhaseNotification
    {
        public bool Agrees { get; init; } = true;

        public bool HasCommitted { get; private set; }

        /// <summary>A database's driver tries to be promotable, and otherwise enlists as durable.</summary>
        public void Enlist(bool promotable)
        {
            if (!promotable || !Transaction.Current!.EnlistPromotableSinglePhase(this))
            {
                Transaction.Current!.EnlistDurable(Guid.NewGuid(), this, EnlistmentOptions.None);
            }
        }

        public void Initialize() { }

        public byte[] Promote() => throw new TransactionPromotionException();

        public void Prepare(PreparingEnlistment enlistment) =>
            (Agrees ? (Action)enlistment.Prepared : enlistment.ForceRollback)();

        public void Commit(Enlistment enlistment)
        {
            HasCommitted = true;
            enlistment.Done();
        }

        public void SinglePhaseCommit(SinglePhaseEnlistment enlistment) => Commit(enlistment);

        public void Rollback(Enlistment enlistment) => enlistment.Done();

        public void Rollback(SinglePhaseEnlistment enlistment) => enlistment.Aborted();

        public void InDoubt(Enlistment enlistment) => enlistment.Done();
    }
}
