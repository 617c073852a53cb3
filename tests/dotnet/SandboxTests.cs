using System.Messaging;
using System.Runtime.InteropServices;
using Mqport.Testing;

namespace Mqport.Tests;

static class SandboxTests
{
    const string Local = @".\private$\sandboxed";
    const string Far = @"DIRECT=TCP:10.0.0.7\private$\sandboxed";
    static readonly DateTimeOffset Start = new(2030, 1, 1, 0, 0, 0, TimeSpan.Zero);

    static void AddFar(Sandbox sandbox)
    {
        sandbox.AddComputer("far");
        sandbox.AddAlias("far", "10.0.0.7");
        using (sandbox.ActAs("far"))
        {
            MessageQueue.Create(Local, transactional: true).Dispose();
        }
    }

    static void SendFar()
    {
        using var queue = new MessageQueue("FormatName:" + Far);
        queue.Send("order", MessageQueueTransactionType.Single);
    }

    static void Fails(MessageQueueErrorCode code, Action action) =>
        Check.Equal(code, Check.Throws<MessageQueueException>(action).MessageQueueErrorCode);

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct ManagementProperties
    {
        public int Count;
        public int* Ids;
        public long* Values;
        public int* Statuses;
    }

    [DllImport("mqrt.dll", CharSet = CharSet.Unicode)]
    static extern int MQMgmtGetInfo(string? computer, string name, ref ManagementProperties properties);

    [DllImport("mqrt.dll")]
    static extern void MQFreeMemory(nint memory);

    /// <summary>The SeqNo of PROPID_MGMT_QUEUE_EOD_FIRST_NON_ACK, or 0 if nothing waits.</summary>
    static unsafe int FirstNonAck()
    {
        int id = 16;
        long* value = stackalloc long[] { (long)VarEnum.VT_NULL, 0, 0 };
        var properties = new ManagementProperties { Count = 1, Ids = &id, Values = value };
        Check.Equal(0, MQMgmtGetInfo(null, "QUEUE=" + Far, ref properties));
        Check.Equal(VarEnum.VT_BLOB, (VarEnum)(ushort)value[0]);
        int number = Marshal.ReadInt32((nint)value[2], sizeof(long));
        MQFreeMemory((nint)value[2]);
        return number;
    }

    [Test]
    static void EodFirstNonAckFollowsTheAcknowledgments()
    {
        using var sandbox = new Sandbox();
        AddFar(sandbox);
        sandbox.WithholdOrderAcks("far");
        SendFar();
        SendFar();
        SendFar();
        Check.Equal(1, FirstNonAck());
        Check.Equal(2, sandbox.ReleaseOrderAcks("far", 2));
        Check.Equal(3, FirstNonAck());
        sandbox.DropOrderAcks("far");
        Check.Equal(0, sandbox.ReleaseOrderAcks("far"));
        sandbox.RestoreOrderAcks("far");
        sandbox.Advance(TimeSpan.FromMinutes(1));
        Check.Equal(0, FirstNonAck());

        sandbox.DelayOrderAcks();
        SendFar();
        Check.True(FirstNonAck() > 0);
        sandbox.Advance(TimeSpan.FromSeconds(1));
        Check.Equal(0, FirstNonAck());
    }

    [Test]
    static void ACutLinkKeepsMessagesAtTheSender()
    {
        using var sandbox = new Sandbox();
        AddFar(sandbox);
        sandbox.CutLink("localmachine", "far");
        SendFar();
        using var role = sandbox.ActAs("far");
        using var queue = new MessageQueue(Local);
        Check.Equal(0, queue.GetAllMessages().Length);
        sandbox.RestoreLink("localmachine", "far");
        Check.Equal(1, queue.GetAllMessages().Length);
    }

    [Test]
    static async Task ActingNestsAndFollowsAwaits()
    {
        using var sandbox = await Sandbox.StartAsync();
        AddFar(sandbox);
        using (sandbox.ActAs("far"))
        {
            await Task.Yield();
            Check.True(MessageQueue.Exists(Local) && await Task.Run(() => MessageQueue.Exists(Local)));
            using (sandbox.ActAs("localmachine"))
            {
                Check.True(!MessageQueue.Exists(Local));
            }
            Check.Contains("nobody", Check.Throws<ArgumentException>(() => sandbox.ActAs("nobody")).Message);
            Check.True(MessageQueue.Exists(Local));
        }
        Check.True(!MessageQueue.Exists(Local) && !await Task.Run(() => MessageQueue.Exists(Local)));
    }

    [Test]
    static void TheClockMovesByAdvanceAndByTimedReads()
    {
        using var sandbox = new Sandbox();
        using var queue = MessageQueue.Create(Local);
        sandbox.Advance(new TimeSpan(400, 0, 0, 0, 1));
        Fails(MessageQueueErrorCode.IOTimeout, () => queue.Receive(TimeSpan.FromHours(1)));
        Check.Equal(Start + new TimeSpan(400, 1, 0, 0, 1), sandbox.Now);
        Check.Throws<ArgumentException>(() => sandbox.Advance(TimeSpan.FromSeconds(-1)));
    }

    [Test]
    static void ABlockedReadWaitsForTheClock()
    {
        using var sandbox = new Sandbox();
        using var queue = MessageQueue.Create(Local);
        Check.Throws<InvalidOperationException>(() => sandbox.AwaitBlockedReads(1, TimeSpan.FromMilliseconds(1)));
        sandbox.AdvanceOnTimedWait(false);
        var read = Task.Run(() => Fails(MessageQueueErrorCode.IOTimeout, () => queue.Receive(TimeSpan.FromSeconds(5))));
        sandbox.AwaitBlockedReads();
        Check.Equal(Start, sandbox.Now);
        sandbox.Advance(TimeSpan.FromSeconds(5));
        read.Wait();
    }

    [Test]
    static void APollingWorkerLeavesAHeldClockAlone()
    {
        using var sandbox = new Sandbox();
        using var queue = MessageQueue.Create(Local);
        using var stop = new CancellationTokenSource();
        int handled = 0;
        Task worker;
        using (sandbox.HoldClock())
        {
            worker = Task.Factory.StartNew(Work, TaskCreationOptions.LongRunning);
            for (int sent = 1; sent <= 10; sent++)
            {
                queue.Send("order");
                sandbox.AwaitIdle();
                Check.Equal((sent, Start), (Volatile.Read(ref handled), sandbox.Now));
            }
            stop.Cancel();
        }
        worker.Wait();

        void Work()
        {
            using var own = new MessageQueue(Local);
            while (!stop.IsCancellationRequested)
            {
                try
                {
                    own.Receive(TimeSpan.FromSeconds(1));
                    Interlocked.Increment(ref handled);
                }
                catch (MessageQueueException error)
                {
                    Check.Equal(MessageQueueErrorCode.IOTimeout, error.MessageQueueErrorCode);
                }
            }
        }
    }

    [Test]
    static async Task AnAsynchronousReadKeepsToTheClock()
    {
        using var sandbox = await Sandbox.StartAsync();
        using var queue = MessageQueue.Create(Local);
        sandbox.AdvanceOnTimedWait(false);
        var read = Task.Factory.FromAsync(queue.BeginReceive(TimeSpan.FromHours(1)), queue.EndReceive);
        sandbox.Advance(TimeSpan.FromMinutes(59));
        queue.Send("order", "in time");
        Check.Equal("in time", (await read).Label);

        var late = queue.BeginReceive(TimeSpan.FromHours(1));
        sandbox.Advance(TimeSpan.FromHours(1));
        Fails(MessageQueueErrorCode.IOTimeout, () => queue.EndReceive(late));
    }

    [Test]
    static void DiscardsStrictnessQuotaAndFaults()
    {
        using var sandbox = new Sandbox();
        using var queue = MessageQueue.Create(Local);
        Check.Equal([], sandbox.Discards());
        queue.Send("order", MessageQueueTransactionType.Single);
        const string name = @"DIRECT=OS:localmachine\private$\sandboxed";
        Check.Equal([new Discard(name, Acknowledgment.NotTransactionalQueue, 1)], sandbox.Discards());
        sandbox.SetStrict("localmachine");
        Fails(MessageQueueErrorCode.TransactionUsage, () => queue.Send("order", MessageQueueTransactionType.Single));
        sandbox.SetQuota("localmachine", 1);
        Fails(MessageQueueErrorCode.InsufficientResources, () => queue.Send(new string('x', 2000)));
        sandbox.SetQuota("localmachine", null);
        sandbox.FailNext(QueueCall.Send, MessageQueueErrorCode.AccessDenied);
        Fails(MessageQueueErrorCode.AccessDenied, () => queue.Send("order"));
        queue.Send(new string('x', 2000));
        Check.Equal(1, queue.GetAllMessages().Length);
        Array.ForEach(Enum.GetValues<QueueCall>(), call => sandbox.FailNext(call, MessageQueueErrorCode.Generic));
    }

    [Test]
    static void NothingCachedPassesBetweenSandboxesComputersAndTheStore()
    {
        static void SendAndCount(string machine)
        {
            MessageQueue.Create(Local).Dispose();
            using var queue = new MessageQueue(Local, sharedModeDenyReceive: false, enableCache: true);
            queue.Send(machine);
            Check.Equal(1, queue.GetAllMessages().Length);
        }

        SendAndCount("the store");
        for (int i = 0; i < 2; i++)
        {
            using var sandbox = new Sandbox();
            SendAndCount("localmachine");
            sandbox.AddComputer("far");
            using var role = sandbox.ActAs("far");
            SendAndCount("far");
        }
        Check.Equal(1, new MessageQueue(Local, false, enableCache: true).GetAllMessages().Length);
        MessageQueue.Delete(Local);
    }

    [Test]
    static void AQueueThatOutlivesItsSandboxFailsUntilItIsClosed()
    {
        using var kept = new MessageQueue(Local);
        using (new Sandbox())
        {
            MessageQueue.Create(Local).Dispose();
            kept.Send("first");
        }
        using var second = new Sandbox();
        MessageQueue.Create(Local).Dispose();
        Fails(MessageQueueErrorCode.ServiceNotAvailable, () => kept.Send("second"));
        kept.Close();
        kept.Send("second");
        Check.Equal(1, kept.GetAllMessages().Length);
    }

    [Test]
    static void AnEndedSandboxRefusesAndASecondIsNotWaitedFor()
    {
        using var sandbox = new Sandbox();
        Check.Contains("already has", Check.Throws<InvalidOperationException>(() => _ = new Sandbox()).Message);
        sandbox.StopComputers();
        Fails(MessageQueueErrorCode.ServiceNotAvailable, () => MessageQueue.Create(Local));
        sandbox.Dispose();
        Check.Throws<ObjectDisposedException>(() => sandbox.AddComputer("far"));
        Check.True(!MessageQueue.Exists(Local));
    }

    [Test]
    static Task ParallelTestsTakeTurns() => Task.WhenAll(Enumerable.Range(0, 8).Select(i => Task.Run(async () =>
    {
        using var sandbox = i % 4 == 0 ? new Sandbox() : await Sandbox.StartAsync();
        using var queue = MessageQueue.Create(Local);
        await Task.Yield();
        queue.Send(i);
        Check.Equal(1, queue.GetAllMessages().Length);
    })));
}
