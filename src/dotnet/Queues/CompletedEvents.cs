namespace System.Messaging;

public delegate void PeekCompletedEventHandler(object sender, PeekCompletedEventArgs e);

public class PeekCompletedEventArgs : EventArgs
{
    internal PeekCompletedEventArgs(IAsyncResult asyncResult) => AsyncResult = asyncResult;

    public IAsyncResult AsyncResult { get; set; }

    /// <summary>Throws the read's error, as EndPeek does.</summary>
    public Message Message => PendingRead.End(AsyncResult);
}

public delegate void ReceiveCompletedEventHandler(object sender, ReceiveCompletedEventArgs e);

public class ReceiveCompletedEventArgs : EventArgs
{
    internal ReceiveCompletedEventArgs(IAsyncResult asyncResult) => AsyncResult = asyncResult;

    public IAsyncResult AsyncResult { get; set; }

    /// <summary>Throws the read's error, as EndReceive does.</summary>
    public Message Message => PendingRead.End(AsyncResult);
}
