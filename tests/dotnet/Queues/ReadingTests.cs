using System.Messaging;
using static System.Messaging.MessageQueueErrorCode;
using static Mqport.Tests.QueueFixture;

namespace Mqport.Tests;

static class ReadingTests
{
    const string RequestId = @"7e57ab1e-0000-4000-8000-000000000001\17";

    [Test]
    static void PeekLeavesAndReceiveTakes()
    {
        using var queue = NewQueue();
        queue.DefaultPropertiesToSend.Label = "default";
        queue.Send("one");
        queue.Send(new Message("two"), "given");
        Check.Equal("one", queue.Peek().Body);
        Check.Equal("default", queue.Receive().Label);
        Check.Equal("given", queue.Receive(Long).Label);
        Fails(IOTimeout, () => queue.Receive(TimeSpan.FromMilliseconds(5)));
        Fails(IOTimeout, () => queue.Peek(Now));
        Check.Throws<ArgumentException>(() => queue.Receive(TimeSpan.FromMilliseconds(-1)));
        Check.Throws<ArgumentException>(() => queue.Peek(TimeSpan.MaxValue));
        Check.Throws<ArgumentNullException>(() => queue.Send("", (string)null!));
        Check.Throws<ArgumentNullException>(() => queue.Receive(null!));
    }

    [Test]
    static void ACursorSkipsNothingWhenBuffersGrow()
    {
        using var queue = NewQueue();
        string[] bodies = [new('a', 5000), new('b', 9000), "c", new('d', 70000)];
        Array.ForEach(bodies, queue.Send);
        using var cursor = queue.CreateCursor();
        Check.Equal(bodies[0], queue.Peek(Now, cursor, PeekAction.Current).Body);
        Check.Equal(bodies[1], queue.Peek(Now, cursor, PeekAction.Next).Body);
        Check.Equal(bodies[1], queue.Receive(Now, cursor).Body);
        Check.Equal(bodies[2], queue.Peek(Now, cursor, PeekAction.Current).Body);
        Check.Equal(bodies[3], queue.EndPeek(queue.BeginPeek(Now, cursor, PeekAction.Next, null, null)).Body);
        Check.Equal(bodies[3], queue.EndReceive(queue.BeginReceive(Now, cursor, null, null)).Body);
        Check.Equal([bodies[0], bodies[2]], queue.GetAllMessages().Select(each => each.Body));
        Check.Throws<ArgumentOutOfRangeException>(() => queue.Peek(Now, cursor, 0));
        cursor.Close();
        Check.Throws<ObjectDisposedException>(() => queue.Receive(Now, cursor));
    }

    [Test]
    static void LookupIdsNameMessagesAndTheirNeighbours()
    {
        using var queue = NewQueue(true, "a", "b", "c");
        queue.MessageReadPropertyFilter.LookupId = true;
        long first = queue.PeekByLookupId(MessageLookupAction.First, 0).LookupId;
        Check.Equal("c", queue.PeekByLookupId(MessageLookupAction.Last, 0).Label);
        Check.Equal("b",
            queue.ReceiveByLookupId(MessageLookupAction.Next, first, MessageQueueTransactionType.Single).Label);
        Check.Equal("a", queue.ReceiveByLookupId(first).Label);
        Check.Throws<InvalidOperationException>(() => queue.PeekByLookupId(first));
    }

    [Test]
    static void IdsPickOneMessage()
    {
        using var queue = NewQueue(false, "before");
        var reply = new Message("") { Label = "reply", CorrelationId = RequestId };
        queue.Send(reply);
        queue.Send("", "after");
        Check.Equal("reply", queue.PeekById(reply.Id.ToUpperInvariant()).Label);
        Check.Equal("reply", queue.PeekByCorrelationId(RequestId, Long).Label);
        Check.Equal("reply", queue.ReceiveByCorrelationId(RequestId).Label);
        Check.Throws<InvalidOperationException>(() => queue.ReceiveById(reply.Id));
        Fails(IOTimeout, () => queue.ReceiveById(reply.Id, Now));
        Fails(IOTimeout, () => queue.ReceiveByCorrelationId(RequestId, TimeSpan.FromMilliseconds(20)));
        Check.Equal("before after", Labels(queue));
    }

    [Test]
    static void AWaitForAnIdSeesWhatComesInBehindItsCursor()
    {
        using var queue = NewQueue(false, "other");
        foreach (var priority in new[] { MessagePriority.Normal, MessagePriority.Highest })
        {
            var waiting = Blocked(() => queue.ReceiveByCorrelationId(RequestId, MessageQueue.InfiniteTimeout));
            queue.Send(new Message("") { Label = "reply", CorrelationId = RequestId, Priority = priority });
            Check.Equal("reply", waiting.Outcome().Label);
        }

        using var held = NewQueue(true, "held", "other");
        using var transaction = new MessageQueueTransaction();
        transaction.Begin();
        string id = held.Receive(transaction).Id;
        var returned = Blocked(() => held.ReceiveById(id, MessageQueue.InfiniteTimeout));
        transaction.Abort();
        Check.Equal("held", returned.Outcome().Label);
    }

    [Test]
    static void AWaitForAnIdGoesByTheSandboxsClock()
    {
        using var sandbox = new Mqport.Testing.Sandbox();
        using var queue = NewQueue(false, "other");
        DateTimeOffset start = sandbox.Now;
        Fails(IOTimeout, () => queue.ReceiveByCorrelationId(RequestId, TimeSpan.FromHours(1)));
        Check.Equal(60, Math.Round((sandbox.Now - start).TotalMinutes));
    }

    [Test]
    static void RivalsForAnIdNeverTakeAnotherMessage()
    {
        using var queue = NewQueue(false, [.. Enumerable.Range(0, 60).Select(number => $"{number}")]);
        string[] ids = [.. queue.GetAllMessages().Select(each => each.Id)];
        int taken = 0;
        Parallel.For(0, 4, _ =>
        {
            foreach (string id in ids.Where((_, index) => index % 2 == 0))
            {
                try
                {
                    Check.Equal(id, queue.ReceiveById(id).Id);
                    Interlocked.Increment(ref taken);
                }
                catch (InvalidOperationException)
                {
                    // A rival has it.
                }
            }
        });
        Check.Equal(30, taken);
        Check.Equal(ids.Where((_, index) => index % 2 == 1), queue.GetAllMessages().Select(each => each.Id));
    }

    [Test]
    static void TheSecondEnumeratorMovesOnWhenItRemoves()
    {
        using var queue = NewQueue(false, "a", "b", "c", "d");
        using var enumerator = queue.GetMessageEnumerator2();
        Check.Throws<InvalidOperationException>(() => _ = enumerator.Current);
        Check.True(enumerator.MoveNext());
        Check.Equal(("a", "b"), (enumerator.RemoveCurrent().Label, enumerator.Current.Label));
        Check.Equal("b", enumerator.RemoveCurrent().Label);
        Check.True(enumerator.MoveNext());
        Check.Equal("d", enumerator.Current.Label);

        var waiting = Blocked(() => enumerator.MoveNext(Long));
        queue.Send("", "e");
        Check.Equal((true, "e"), (waiting.Outcome(), enumerator.Current.Label));
        enumerator.Reset();
        Check.True(enumerator.MoveNext());
        Check.Equal("c", queue.Receive(Now).Label);
        Fails(MessageAlreadyReceived, () => enumerator.RemoveCurrent());
        Check.Equal((true, "d"), (enumerator.MoveNext(), enumerator.Current.Label));
    }

    [Test]
    static void APumpsEnumeratorStartsAgainAfterTheEndOrAFailure()
    {
        using var queue = NewQueue(true, "a");
        using var pump = queue.GetMessageEnumerator2();
        Check.True(pump.MoveNext());
        using (var aborted = new MessageQueueTransaction())
        {
            aborted.Begin();
            queue.Receive(Now, aborted);
        }
        Check.True(!pump.MoveNext(TimeSpan.FromMilliseconds(1)));
        Check.True(pump.MoveNext());
        Check.Equal("a", pump.Current.Label);

        MessageQueue.Delete(queue.Path);
        MessageQueue.Create(queue.Path).Send("", "new");
        Fails(QueueDeleted, () => pump.MoveNext());
        Check.True(pump.MoveNext());
        Check.Equal("new", pump.Current.Label);
    }

    [Test]
    static void EnumeratingPassesOverWhatARivalTakesWhileABufferGrows()
    {
        using var queue = NewQueue();
        for (int i = 0; i < 3000; i++)
        {
            queue.Send(new Message { BodyStream = new MemoryStream(new byte[5000]) });
        }
        var rival = Task.Run(() => Enumerable.Range(0, 3000).Sum(_ => queue.Receive(Now).BodyStream.Length));
        while (!rival.IsCompleted)
        {
            using var enumerator = queue.GetMessageEnumerator2();
            Check.True(!enumerator.MoveNext() || enumerator.Current.BodyStream.Length == 5000);
        }
        Check.Equal(3000 * 5000, rival.Outcome());
    }

    [Test, Obsolete("It tests obsolete members.")]
    static void TheFirstEnumeratorMovesOnlyByMoveNext()
    {
        using var queue = NewQueue(false, "a", "b", "c");
        Check.Equal(["a", "b", "c"], queue.Cast<Message>().Select(each => each.Label));
        using var enumerator = queue.GetMessageEnumerator();
        string removed = "";
        while (enumerator.MoveNext())
        {
            removed += enumerator.RemoveCurrent().Label;
        }
        Check.Equal("abc", removed);
    }

    [Test]
    static void CloseAndDisposeEndBlockedAndPendingReads()
    {
        foreach (var end in new Action<MessageQueue>[] { each => each.Close(), each => each.Dispose() })
        {
            using var queue = NewQueue();
            Task<Message>[] reads =
            [
                Blocked(queue.Receive),
                Blocked(queue.Peek),
                Blocked(() => queue.ReceiveById(RequestId, MessageQueue.InfiniteTimeout)),
                Task.Factory.FromAsync(queue.BeginReceive(), queue.EndReceive),
            ];
            end(queue);
            Array.ForEach(reads, read => Fails(OperationCanceled, () => read.Outcome()));
        }
    }
}
