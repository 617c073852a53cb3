namespace System.Messaging;

/// <summary>A place in a queue. It lasts until it or its queue is closed.</summary>
public sealed class Cursor : IDisposable
{
    private readonly CursorHandle handle;

    internal Cursor(QueueHandle queue)
    {
        queue.Check(Native.MQCreateCursor(queue.Value, out nint cursor));
        handle = new CursorHandle(cursor);
        Queue = queue;
    }

    internal QueueHandle Queue { get; }

    internal nint Value => handle.IsClosed ? throw new ObjectDisposedException(nameof(Cursor)) : handle.Value;

    public void Close() => handle.Dispose();

    public void Dispose() => Close();
}
