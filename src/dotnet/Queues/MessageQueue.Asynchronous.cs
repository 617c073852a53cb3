using System.ComponentModel;

namespace System.Messaging;

// The Begin and End calls. A read with a callback calls that; one without raises its event.
public partial class MessageQueue
{
    public event PeekCompletedEventHandler? PeekCompleted;

    public event ReceiveCompletedEventHandler? ReceiveCompleted;

    /// <summary>Where the events are raised. With none, that is the thread pool.</summary>
    [DefaultValue(null)]
    public ISynchronizeInvoke? SynchronizingObject { get; set; }

    public IAsyncResult BeginPeek() => BeginPeek(InfiniteTimeout);

    public IAsyncResult BeginPeek(TimeSpan timeout) => BeginPeek(timeout, null);

    public IAsyncResult BeginPeek(TimeSpan timeout, object? stateObject) => BeginPeek(timeout, stateObject, null);

    public IAsyncResult BeginPeek(TimeSpan timeout, object? stateObject, AsyncCallback? callback) =>
        Begin(Read.PeekCurrent, timeout, null, stateObject, callback ?? RaisePeekCompleted);

    public IAsyncResult BeginPeek(
        TimeSpan timeout, Cursor cursor, PeekAction action, object? state, AsyncCallback? callback) =>
        Begin(ActionOf(action), timeout, Given(cursor), state, callback ?? RaisePeekCompleted);

    public IAsyncResult BeginReceive() => BeginReceive(InfiniteTimeout);

    public IAsyncResult BeginReceive(TimeSpan timeout) => BeginReceive(timeout, null);

    public IAsyncResult BeginReceive(TimeSpan timeout, object? stateObject) => BeginReceive(timeout, stateObject, null);

    public IAsyncResult BeginReceive(TimeSpan timeout, object? stateObject, AsyncCallback? callback) =>
        Begin(Read.Receive, timeout, null, stateObject, callback ?? RaiseReceiveCompleted);

    public IAsyncResult BeginReceive(TimeSpan timeout, Cursor cursor, object? state, AsyncCallback? callback) =>
        Begin(Read.Receive, timeout, Given(cursor), state, callback ?? RaiseReceiveCompleted);

    public Message EndPeek(IAsyncResult asyncResult) => PendingRead.End(asyncResult);

    public Message EndReceive(IAsyncResult asyncResult) => PendingRead.End(asyncResult);

    private Task<Message> Begin(int action, TimeSpan timeout, Cursor? cursor, object? state, AsyncCallback callback)
    {
        var read = new Read(action, new Deadline(timeout), cursor);
        var completion = new TaskCompletionSource<Message>(state);
        Task<Message> task = completion.Task;
        task.ConfigureAwait(false).GetAwaiter().OnCompleted(() => Notify(callback, task));
        new PendingRead(this, read, completion, cursor is null ? ReplaceIfStale : null).Start();
        return task;
    }

    /// <summary>Many handlers call EndReceive with no catch. A timeout or Close must not end the process.</summary>
    private void Notify(AsyncCallback callback, Task<Message> read)
    {
        // Reading this also keeps a timeout that nobody asks about from being an unobserved failure.
        bool wasClosed = read.Exception?.InnerException
            is MessageQueueException { MessageQueueErrorCode: MessageQueueErrorCode.OperationCanceled };
        try
        {
            callback(read);
        }
        catch (Exception error)
        {
            if (!wasClosed && !(disposed && error is ObjectDisposedException))
            {
                Console.Error.WriteLine($"The handler of an asynchronous read of \"{path}\" threw {error}");
            }
        }
    }

    private QueueHandle? ReplaceIfStale(QueueHandle handle, MessageQueueException error) =>
        IsStale(error) || WasReplaced(handle, error) ? Reopen(handle, forSending: false) : null;

    private void RaisePeekCompleted(IAsyncResult result) =>
        Raise(() => PeekCompleted?.Invoke(this, new PeekCompletedEventArgs(result)));

    private void RaiseReceiveCompleted(IAsyncResult result) =>
        Raise(() => ReceiveCompleted?.Invoke(this, new ReceiveCompletedEventArgs(result)));

    private void Raise(Action raise)
    {
        if (SynchronizingObject is { InvokeRequired: true } target)
        {
            try
            {
                target.BeginInvoke(raise, null);
                return;
            }
            catch (InvalidOperationException)
            {
                // Its thread has gone, and the message has left the queue: the handler must still get it.
            }
        }
        raise();
    }
}
