using System.Collections;

namespace System.Messaging;

/// <summary>Goes through a queue's messages with a cursor, and sees those that arrive ahead of it.</summary>
public class MessageEnumerator : MarshalByRefObject, IEnumerator, IDisposable
{
    private readonly MessageQueue owner;
    private readonly bool removalMovesOn;
    private Cursor? cursor;
    // What the cursor is on. It is read as the cursor moves, so that another reader cannot take it from under Current.
    private Message? current;
    // A removal has made the following message current, but that has not been read yet.
    private bool followerIsCurrent;
    private bool disposed;

    internal MessageEnumerator(MessageQueue owner, bool removalMovesOn) =>
        (this.owner, this.removalMovesOn) = (owner, removalMovesOn);

    public Message Current
    {
        get
        {
            if (followerIsCurrent)
            {
                current = owner.Peek(TimeSpan.Zero, Cursor, PeekAction.Current);
                followerIsCurrent = false;
            }
            return current ?? throw NotOnMessage();
        }
    }

    object IEnumerator.Current => Current;

    public IntPtr CursorHandle => Cursor.Value;

    private Cursor Cursor
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return cursor ??= owner.CreateCursor();
        }
    }

    private Cursor CursorOnMessage => current is not null || followerIsCurrent ? Cursor : throw NotOnMessage();

    public bool MoveNext() => MoveNext(TimeSpan.Zero);

    /// <summary>
    /// After the end or a failure, it starts again from the head. Service buses keep one enumerator for good, and
    /// rely on that to see a message that an abort has put back.
    /// </summary>
    public bool MoveNext(TimeSpan timeout)
    {
        var deadline = new Deadline(timeout);
        Message? next = null;
        try
        {
            Message? from = followerIsCurrent ? owner.TryPeek(Cursor, Read.PeekCurrent, default) : current;
            next = owner.TryPeek(Cursor, from is null ? Read.PeekCurrent : Read.PeekNext, deadline);
        }
        finally
        {
            (current, followerIsCurrent) = (next, false);
            if (next is null)
            {
                Reset();
            }
        }
        return next is not null;
    }

    public Message RemoveCurrent() => RemoveCurrent(TimeSpan.Zero);

    public Message RemoveCurrent(MessageQueueTransaction transaction) => RemoveCurrent(TimeSpan.Zero, transaction);

    public Message RemoveCurrent(MessageQueueTransactionType transactionType) =>
        RemoveCurrent(TimeSpan.Zero, transactionType);

    public Message RemoveCurrent(TimeSpan timeout) => Removed(owner.Receive(timeout, CursorOnMessage));

    public Message RemoveCurrent(TimeSpan timeout, MessageQueueTransaction transaction) =>
        Removed(owner.Receive(timeout, CursorOnMessage, transaction));

    public Message RemoveCurrent(TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        Removed(owner.Receive(timeout, CursorOnMessage, transactionType));

    public void Reset() => Close();

    public void Close()
    {
        cursor?.Dispose();
        (cursor, current, followerIsCurrent) = (null, null, false);
    }

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    protected virtual void Dispose(bool disposing)
    {
        Close();
        disposed = true;
    }

    private static InvalidOperationException NotOnMessage() =>
        new("The enumerator is not on a message. Call MoveNext first.");

    private Message Removed(Message message)
    {
        (current, followerIsCurrent) = (null, removalMovesOn);
        return message;
    }
}
