using System.Messaging;

namespace Mqport.Testing;

/// <summary>A kind of call that <see cref="Sandbox.FailNext"/> can make fail.</summary>
public enum QueueCall
{
    CreateQueue, DeleteQueue, QueueProperties, OpenQueue, Send, Receive, Peek, Purge,
    BeginTransaction, Commit, Abort, Manage,
}

/// <summary>How many messages one queue has discarded for one cause.</summary>
public sealed record Discard(string Queue, Acknowledgment Cause, int Count);

/// <summary>
/// Private computers, a manual clock and a network that the test controls. Until it is disposed of, every MSMQ call
/// in the process goes to its computers. The first is "localmachine".
/// </summary>
public sealed class Sandbox : IDisposable
{
    const string FirstComputer = "localmachine";

    // A new thread of the pool looks busy to the library until it retires, which it does after 20 s without work.
    static readonly TimeSpan DefaultPatience = TimeSpan.FromSeconds(30);

    // The library knows only threads, so it is told whenever one takes up or leaves code that is inside ActAs.
    static readonly AsyncLocal<Role?> Acting = new(change =>
    {
        change.PreviousValue?.Sandbox.TryActOnThread("");
        change.CurrentValue?.Sandbox.TryActOnThread(change.CurrentValue.Computer);
    });

    // Also keeps a forgotten sandbox from the collector, which would send its test to the real store.
    static Sandbox? live;

    readonly Turn turn;
    readonly Dispatch kit;

    /// <summary>Starts a sandbox, once any other test's has ended.</summary>
    public Sandbox() : this(Waited(new Turn()))
    {
    }

    Sandbox(Turn turn)
    {
        this.turn = turn;
        try
        {
            kit = Dispatch.Create("MQPort.Sandbox")
                ?? throw new InvalidOperationException("No sandbox could be started. Native code may have one.");
        }
        catch
        {
            turn.End();
            throw;
        }
        live = this;
    }

    /// <summary>The clock that all the computers share. It starts at 2030-01-01 00:00 UTC.</summary>
    public DateTimeOffset Now => DateTimeOffset.FromUnixTimeMilliseconds((long)Call("UnixMilliseconds")!);

    /// <summary>As the constructor, but holds no thread while it waits for its turn.</summary>
    public static Task<Sandbox> StartAsync()
    {
        return Start(new Turn());

        static async Task<Sandbox> Start(Turn turn)
        {
            await turn.WaitAsync().ConfigureAwait(false);
            return new Sandbox(turn);
        }
    }

    /// <summary>Gives the process its own store back. The sandbox's open queues and blocked reads then fail.</summary>
    public void Dispose()
    {
        if (Interlocked.CompareExchange(ref live, null, this) != this)
        {
            return;
        }
        kit.Call("Close");
        kit.Dispose();
        turn.End();
    }

    /// <summary>Makes every queue operation fail, but still keeps the process from its own store.</summary>
    public void StopComputers() => Call("StopComputers");

    /// <summary>Adds a computer, linked to all the others. The store is as in MQPORT_STORE.</summary>
    public void AddComputer(string computer, string store = ":memory:") => Call("AddComputer", computer, store);

    /// <summary>Gives a computer another name, or an address for DIRECT=TCP: names.</summary>
    public void AddAlias(string computer, string alias) => Call("AddAlias", computer, alias);

    /// <summary>Limits what all of a computer's queues may hold. Null lifts the limit.</summary>
    public void SetQuota(string computer, int? kilobytes) => Call("SetQuota", computer, kilobytes ?? -1L);

    /// <summary>Makes a local Send fail if the computer would discard the message.</summary>
    public void SetStrict(string computer, bool strict = true) => Call("SetStrict", computer, strict);

    /// <summary>What a computer has discarded so far, ordered by queue and cause.</summary>
    public IReadOnlyList<Discard> Discards(string computer = FirstComputer) =>
        Array.ConvertAll((object[])Call("Discards", computer)!, each =>
        {
            using var row = (Dispatch)each;
            object Item(string key) => row.Call("Item", key)!;
            return new Discard((string)Item("Queue"), (Acknowledgment)Item("Cause"), (int)Item("Count"));
        });

    /// <summary>
    /// Until the result is disposed of, this code runs on that computer, across awaits. So do the tasks and threads
    /// that it starts. A MessageQueue belongs to the computer that opens it, which happens at its first use.
    /// </summary>
    public IDisposable ActAs(string computer)
    {
        ArgumentException.ThrowIfNullOrEmpty(computer);
        // Here an unknown name can be refused.
        Call("ActAsOnThread", computer);
        Role? previous = Acting.Value;
        Acting.Value = new Role(this, computer);
        return new Scope(() => Acting.Value = previous);
    }

    /// <summary>Moves the clock on, to the nearest millisecond. Each timer on the way fires at its own time.</summary>
    public void Advance(TimeSpan duration) => Call("Advance", Milliseconds(duration));

    /// <summary>On by default: a read with a timeout moves the clock. When off, it waits for another thread.</summary>
    public void AdvanceOnTimedWait(bool enabled) => Call("AdvanceOnTimedWait", enabled);

    /// <summary>Returns once that many reads wait for a message. Fails after the patience, in real time.</summary>
    public void AwaitBlockedReads(int count = 1, TimeSpan? patience = null) =>
        Call("AwaitBlockedReads", (long)count, Milliseconds(patience ?? DefaultPatience));

    /// <summary>
    /// Until the result is disposed of, only this thread moves the clock, so do not await meanwhile. Start workers
    /// inside the block, and join them after it.
    /// </summary>
    public IDisposable HoldClock(TimeSpan? patience = null)
    {
        Call("HoldClock", Milliseconds(patience ?? DefaultPatience));
        return new Scope(() =>
        {
            if (live == this)
            {
                Call("ReleaseClock");
            }
        });
    }

    /// <summary>
    /// Inside HoldClock, returns once no other thread has anything left to do. It is for workers that have threads of
    /// their own. For work on the thread pool, await its task instead.
    /// </summary>
    public void AwaitIdle() => Call("AwaitIdle");

    /// <summary>Stops traffic both ways between two computers.</summary>
    public void CutLink(string one, string other) => Call("CutLink", one, other);

    /// <summary>Delivers what was waiting.</summary>
    public void RestoreLink(string one, string other) => Call("RestoreLink", one, other);

    /// <summary>Holds back the order acknowledgments that a computer sends for transactional messages.</summary>
    public void WithholdOrderAcks(string receiver) => Call("WithholdOrderAcks", receiver);

    /// <summary>Delivers the oldest withheld acknowledgments, and returns how many there were.</summary>
    public int ReleaseOrderAcks(string receiver, int count = 1) =>
        (int)Call("ReleaseOrderAcks", receiver, (long)count)!;

    /// <summary>Loses the order acknowledgments that a computer sends, those withheld so far included.</summary>
    public void DropOrderAcks(string receiver) => Call("DropOrderAcks", receiver);

    /// <summary>Delivers any that are withheld, and lets later ones through.</summary>
    public void RestoreOrderAcks(string receiver) => Call("RestoreOrderAcks", receiver);

    /// <summary>Makes receivers acknowledge as on a real network: after 500 ms of quiet, or 10 s at most.</summary>
    public void DelayOrderAcks(bool enabled = true) => Call("DelayOrderAcks", enabled);

    /// <summary>Makes the next call of this kind do nothing, and fail with this code.</summary>
    public void FailNext(QueueCall call, MessageQueueErrorCode error) => Call("FailNext", call.ToString(), (long)error);

    static Turn Waited(Turn turn)
    {
        turn.Wait();
        return turn;
    }

    static long Milliseconds(TimeSpan duration) => (long)Math.Round(duration.TotalMilliseconds);

    object? Call(string member, params object[] arguments)
    {
        ObjectDisposedException.ThrowIf(live != this, this);
        return kit.Call(member, arguments);
    }

    void TryActOnThread(string computer)
    {
        try
        {
            if (live == this)
            {
                kit.Call("ActAsOnThread", computer);
            }
        }
        catch (InvalidOperationException)
        {
            // The sandbox has just ended. An exception from AsyncLocal's handler would end the process.
        }
    }

    sealed record Role(Sandbox Sandbox, string Computer);

    sealed class Scope(Action end) : IDisposable
    {
        Action? pending = end;

        public void Dispose() => Interlocked.Exchange(ref pending, null)?.Invoke();
    }
}
