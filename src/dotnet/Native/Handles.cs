using System.Runtime.InteropServices;

namespace System.Messaging;

internal abstract class LibraryHandle : SafeHandle
{
    protected LibraryHandle(nint value) : base(0, ownsHandle: true) => SetHandle(value);

    public override bool IsInvalid => handle == 0;

    /// <summary>Keep this object alive for as long as the library uses the value.</summary>
    public nint Value => handle;
}

internal sealed class QueueHandle(nint value) : LibraryHandle(value)
{
    private readonly CancellationTokenSource closing = new();

    public CancellationToken Closing => closing.Token;

    /// <summary>It was closed to be replaced, and not by the user.</summary>
    public bool IsStale { get; set; }

    public static QueueHandle Open(string formatName, QueueAccessMode access, bool denyReceive = false)
    {
        Native.Check(Native.MQOpenQueue(formatName, (int)access, denyReceive ? 1 : 0, out nint queue));
        return new QueueHandle(queue);
    }

    /// <summary>A call that starts just after another thread's Close ends as one that started just before.</summary>
    public MessageQueueException Failure(int result) =>
        IsClosed && result == (int)MessageQueueErrorCode.InvalidHandle
            ? new(MessageQueueErrorCode.OperationCanceled, "The queue was closed during the call.")
            : new(result);

    public void Check(int result)
    {
        if (result < 0)
        {
            throw Failure(result);
        }
        GC.KeepAlive(this);
    }

    protected override void Dispose(bool disposing)
    {
        base.Dispose(disposing);
        if (disposing)
        {
            closing.Cancel();
        }
    }

    protected override bool ReleaseHandle() => Native.MQCloseQueue(handle) >= 0;
}

internal sealed class CursorHandle(nint value) : LibraryHandle(value)
{
    protected override bool ReleaseHandle() => Native.MQCloseCursor(handle) >= 0;
}

internal sealed class QueryHandle(nint value) : LibraryHandle(value)
{
    protected override bool ReleaseHandle() => Native.MQLocateEnd(handle) >= 0;
}

/// <summary>An ITransaction. Its last release aborts it, if it is still open.</summary>
internal sealed unsafe class TransactionHandle(nint value) : LibraryHandle(value)
{
    private const int CommitSlot = 3;
    private const int AbortSlot = 4;

    private void** Methods => *(void***)handle;

    public static TransactionHandle Begin()
    {
        Native.Check(Native.MQBeginTransaction(out nint transaction));
        return new TransactionHandle(transaction);
    }

    public int Commit() => ((delegate* unmanaged<nint, int, uint, uint, int>)Methods[CommitSlot])(handle, 0, 0, 0);

    public int Abort() => ((delegate* unmanaged<nint, nint, int, int, int>)Methods[AbortSlot])(handle, 0, 0, 0);

    protected override bool ReleaseHandle() => Marshal.Release(handle) >= 0;
}
