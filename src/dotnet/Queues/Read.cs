namespace System.Messaging;

/// <summary>One peek or receive, which takes more than one call of the library when a buffer is short.</summary>
internal struct Read(int action, Deadline deadline, Cursor? cursor = null, long lookupId = 0, nint transaction = 0)
{
    public const int Receive = 0; // MQ_ACTION_RECEIVE
    public const int PeekCurrent = (int)PeekAction.Current;
    public const int PeekNext = (int)PeekAction.Next;
    // A MessageLookupAction is added to these.
    public const int LookupPeek = 0x40000010;
    public const int LookupReceive = 0x40000020;

    private const int LookupBit = 0x40000000;

    private uint timeout = deadline.Milliseconds;

    /// <summary>A peek that passes over a message which another reader takes from under the cursor.</summary>
    public bool MovesOn { get; init; } = action == PeekNext;

    /// <summary>Gives the library's result, or MQ_INFORMATION_OPERATION_PENDING if there is a callback.</summary>
    public readonly unsafe int Call(QueueHandle queue, Reception reception, nint context,
        delegate* unmanaged<int, nint, uint, int, nint, nint, nint, void> callback)
    {
        int result = (action & LookupBit) != 0
            ? Native.MQReceiveMessageByLookupId(queue.Value, lookupId, action, reception.Pointer, 0, 0, transaction)
            : Native.MQReceiveMessage(
                queue.Value, timeout, action, reception.Pointer, context, callback, cursor?.Value ?? 0, transaction);
        GC.KeepAlive(cursor);
        GC.KeepAlive(queue);
        return result;
    }

    /// <summary>Prepares another call, if the failure is one that the user should not see.</summary>
    public bool RetriesAfter(int result, Reception reception)
    {
        if (reception.GrowAfter(result))
        {
            // The cursor has moved already, onto the message that did not fit.
            action = MovesOn ? PeekCurrent : action;
        }
        else if (MovesOn && result == (int)MessageQueueErrorCode.MessageAlreadyReceived)
        {
            action = PeekNext;
        }
        else
        {
            return false;
        }
        timeout = deadline.MillisecondsLeft;
        return true;
    }

    /// <summary>Reads into the reception, and gives the last result, whose sentence the thread still has.</summary>
    public unsafe int Run(QueueHandle queue, Reception reception)
    {
        int result;
        do
        {
            result = Call(queue, reception, 0, null);
        }
        while (result < 0 && RetriesAfter(result, reception));
        return result;
    }
}
