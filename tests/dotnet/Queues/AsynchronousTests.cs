using System.Collections.Concurrent;
using System.ComponentModel;
using System.Messaging;
using static System.Messaging.MessageQueueErrorCode;
using static Mqport.Tests.QueueFixture;

namespace Mqport.Tests;

static class AsynchronousTests
{
    [Test]
    static void AHandlerThatBeginsAgainGetsEachMessageOnThePool()
    {
        using var queue = NewQueue();
        var seen = new BlockingCollection<(object, object, bool)>();
        queue.ReceiveCompleted += (sender, e) =>
        {
            seen.Add((sender, queue.EndReceive(e.AsyncResult).Body, Thread.CurrentThread.IsThreadPoolThread));
            if (!e.Message.Body.Equals("last"))
            {
                queue.BeginReceive();
            }
        };
        queue.BeginReceive();
        foreach (string body in new[] { "first", new('x', 100_000), "last" })
        {
            queue.Send(body);
            Check.Equal((queue, body, true), seen.Take());
        }
    }

    [Test]
    static void ACallbackGetsItsStateInPlaceOfTheEvent()
    {
        using var queue = NewQueue();
        var events = new BlockingCollection<PeekCompletedEventArgs>();
        queue.PeekCompleted += (_, e) => events.Add(e);
        var called = new TaskCompletionSource<IAsyncResult>();
        IAsyncResult result = queue.BeginPeek(Long, "state", called.SetResult);
        Check.True(!result.IsCompleted);
        queue.Send("", "a");
        Check.True(called.Task.Outcome() == result && result.AsyncWaitHandle.WaitOne(Long));
        Check.Equal(("state", "a"), (result.AsyncState, queue.EndPeek(result).Label));

        Check.Equal("a", queue.Receive(Now).Label);
        IAsyncResult late = queue.BeginPeek(TimeSpan.FromMilliseconds(5));
        PeekCompletedEventArgs raised = events.Take();
        Check.True(raised.AsyncResult == late);
        Check.Contains("timeout", Fails(IOTimeout, () => _ = raised.Message).Message);
        Check.Throws<ArgumentException>(() => queue.EndPeek(Task.Delay(1)));
        Fails(AccessDenied, () => new MessageQueue(queue.Path, QueueAccessMode.Peek).BeginReceive());
    }

    [Test]
    static async Task ManyReadsWaitWithoutThreads()
    {
        using var queue = NewQueue();
        int threads = Directory.GetDirectories("/proc/self/task").Length;
        var reads = Enumerable.Range(0, 500)
            .Select(_ => Task.Factory.FromAsync(
                (callback, state) => queue.BeginReceive(Long, state, callback), queue.EndReceive, null)).ToList();
        Check.Equal(42, await Task.Run(() => 42));
        Check.True(Directory.GetDirectories("/proc/self/task").Length < threads + 20);
        var sent = Enumerable.Range(0, reads.Count).Select(number => $"{number:000}").ToList();
        sent.ForEach(label => queue.Send(new string('x', 2000), label));
        Check.Equal(sent.Order(), (await Task.WhenAll(reads)).Select(each => each.Label).Order());
    }

    [Test]
    static void AMessageIsDeliveredOrLeftWhenDisposeRacesWithIt()
    {
        using var queue = NewQueue();
        for (int round = 0; round < 200; round++)
        {
            var reader = new MessageQueue(queue.Path);
            var ended = new TaskCompletionSource<IAsyncResult>();
            reader.ReceiveCompleted += (_, e) => ended.SetResult(e.AsyncResult);
            reader.BeginReceive();
            queue.Send(new string('x', round % 2 * 5000), "raced");
            Thread.SpinWait(round * 20);
            reader.Dispose();
            try
            {
                Check.Equal("raced", reader.EndReceive(ended.Task.Outcome()).Label);
            }
            catch (MessageQueueException error) when (error.MessageQueueErrorCode == OperationCanceled)
            {
                Check.Equal("raced", queue.Receive(Now).Label);
            }
        }
        Check.Equal("", Labels(queue));
    }

    [Test]
    static void EventsGoToTheSynchronizingObjectWhileItLives()
    {
        using var queue = NewQueue(false, "a", "b");
        var loop = new MessageLoop();
        var seen = new BlockingCollection<(string, Thread)>();
        queue.SynchronizingObject = loop;
        queue.ReceiveCompleted += (_, e) => seen.Add((e.Message.Label, Thread.CurrentThread));
        queue.BeginReceive();
        loop.Posted.Take().DynamicInvoke();
        Check.Equal(("a", Thread.CurrentThread), seen.Take());

        loop.Posted.CompleteAdding();
        queue.BeginReceive();
        Check.Equal("b", seen.Take().Item1);
    }

    [Test]
    static void AProcessExitsWithReadsPending()
    {
        using var queue = NewQueue(false, "a");
        Check.Equal("a", Child.Run(LeaveReadsPending, queue.Path));
        queue.Send("", "b");
        Check.Equal("b", Labels(queue));
    }

    [Test]
    static void AHandlerThatThrowsIsReportedAndDoesNotEndTheProcess()
    {
        using var queue = NewQueue();
        string report = Child.Run(ThrowFromHandlers, queue.Path);
        Check.Contains(queue.Path, report);
        Check.Contains("No message came before the timeout", report);
        Check.Equal(1, report.Split(nameof(MessageQueueException)).Length - 1);
    }

    static void ThrowFromHandlers(string path)
    {
        Console.SetError(Console.Out);
        // With one thread, the pool finishes each handler before it runs anything else.
        Check.True(ThreadPool.SetMinThreads(1, 1) && ThreadPool.SetMaxThreads(1, 1));
        var queue = new MessageQueue(path);
        var entered = new SemaphoreSlim(0);
        queue.ReceiveCompleted += (_, e) =>
        {
            entered.Release();
            queue.EndReceive(e.AsyncResult);
        };
        foreach (Action? end in new Action?[] { null, queue.Close, queue.Dispose })
        {
            queue.BeginReceive(end is null ? Now : Long);
            end?.Invoke();
            Check.True(entered.Wait(Long));
            Task.Run(() => 0).Outcome();
        }
    }

    static void LeaveReadsPending(string path)
    {
        var queue = new MessageQueue(path);
        Console.WriteLine(queue.EndReceive(queue.BeginReceive()).Label);
        queue.BeginReceive();
        queue.BeginPeek();
        Blocked(queue.Receive);
    }

    sealed class MessageLoop : ISynchronizeInvoke
    {
        public BlockingCollection<Delegate> Posted { get; } = [];

        public bool InvokeRequired => true;

        public IAsyncResult BeginInvoke(Delegate method, object?[]? args)
        {
            Posted.Add(method);
            return Task.CompletedTask;
        }

        public object EndInvoke(IAsyncResult result) => throw new NotSupportedException();

        public object Invoke(Delegate method, object?[]? args) => throw new NotSupportedException();
    }
}
