using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>
/// An asynchronous read. No thread waits for it: the library calls back, and all that its thread does here is to
/// pass the result to the thread pool.
/// </summary>
internal sealed class PendingRead : IThreadPoolWorkItem
{
    private readonly TaskCompletionSource<Message> completion;
    private readonly Reception reception;
    private readonly IMessageFormatter formatter;
    private readonly Func<QueueHandle, MessageQueueException, QueueHandle?>? replaceIfStale;
    private QueueHandle queue;
    private Read read;
    private bool wasReplaced;
    private int result;
    private string? errorText;

    public PendingRead(MessageQueue owner, Read read, TaskCompletionSource<Message> completion,
        Func<QueueHandle, MessageQueueException, QueueHandle?>? replaceIfStale)
    {
        queue = owner.Reader;
        formatter = owner.CopyFormatter();
        reception = new Reception(owner.MessageReadPropertyFilter);
        (this.read, this.completion, this.replaceIfStale) = (read, completion, replaceIfStale);
    }

    /// <summary>It needs no queue, so a message that was taken can be had even after Dispose.</summary>
    public static Message End(IAsyncResult asyncResult)
    {
        ArgumentNullException.ThrowIfNull(asyncResult);
        return asyncResult is Task<Message> task
            ? task.GetAwaiter().GetResult()
            : throw new ArgumentException("This is not a result of BeginPeek or BeginReceive.", nameof(asyncResult));
    }

    /// <summary>If this throws, the read is over. Otherwise the library will call back, once.</summary>
    public unsafe void Start()
    {
        GCHandle root = GCHandle.Alloc(this);
        try
        {
            // With a callback, the library hands the OVERLAPPED pointer back untouched.
            QueueHandle handle = queue;
            handle.Check(read.Call(handle, reception, GCHandle.ToIntPtr(root), &OnEnded));
        }
        catch
        {
            root.Free();
            reception.Dispose();
            throw;
        }
    }

    void IThreadPoolWorkItem.Execute()
    {
        Message message;
        try
        {
            if (result < 0)
            {
                PrepareRetry();
                Start();
                return;
            }
            message = reception.ToMessage(formatter);
        }
        catch (Exception error)
        {
            reception.Dispose();
            completion.SetException(error);
            return;
        }
        reception.Dispose();
        completion.SetResult(message);
    }

    [UnmanagedCallersOnly]
    private static void OnEnded(
        int result, nint queue, uint timeout, int action, nint properties, nint context, nint cursor)
    {
        GCHandle root = GCHandle.FromIntPtr(context);
        var pending = (PendingRead)root.Target!;
        root.Free();
        pending.result = result;
        pending.errorText = result < 0 ? Native.LastErrorText() : null;
        ThreadPool.UnsafeQueueUserWorkItem(pending, preferLocal: false);
    }

    /// <summary>Throws the failure, if another call would not mend it.</summary>
    private void PrepareRetry()
    {
        if (read.RetriesAfter(result, reception))
        {
            return;
        }
        var error = new MessageQueueException(result, errorText);
        queue = (wasReplaced ? null : replaceIfStale?.Invoke(queue, error)) ?? throw error;
        wasReplaced = true;
    }
}
