using System.Collections;
using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;

namespace System.Messaging;

/// <summary>A queue, which is opened when it is first used. This file has its names and its handles.</summary>
[DefaultEvent(nameof(ReceiveCompleted))]
public partial class MessageQueue : Component, IEnumerable
{
    public static readonly TimeSpan InfiniteTimeout = TimeSpan.FromMilliseconds(uint.MaxValue);
    public static readonly long InfiniteQueueSize = uint.MaxValue;

    private readonly object gate = new();
    private string path = "";
    private string? formatName;
    // The path name of a queue that a listing found, and whose Path is a format name.
    private string? listedPathName;
    private bool denySharedReceive;
    private bool disposed;
    private volatile QueueHandle? reader;
    private volatile QueueHandle? writer;

    public MessageQueue() { }

    public MessageQueue(string path) : this(path, false) { }

    public MessageQueue(string path, QueueAccessMode accessMode) : this(path, false, false, accessMode) { }

    public MessageQueue(string path, bool sharedModeDenyReceive) : this(path, sharedModeDenyReceive, false) { }

    public MessageQueue(string path, bool sharedModeDenyReceive, bool enableCache)
        : this(path, sharedModeDenyReceive, enableCache, QueueAccessMode.SendAndReceive) { }

    public MessageQueue(string path, bool sharedModeDenyReceive, bool enableCache, QueueAccessMode accessMode)
    {
        this.path = path ?? "";
        denySharedReceive = sharedModeDenyReceive;
        AccessMode = Defined(accessMode, nameof(accessMode));
    }

    /// <summary>It has no effect: opening a queue is cheap, so each object has its own handles.</summary>
    public static bool EnableConnectionCache { get; set; }

    public QueueAccessMode AccessMode { get; } = QueueAccessMode.SendAndReceive;

    public bool CanRead => AccessMode != QueueAccessMode.Send && CanOpen(() => Reader);

    public bool CanWrite => MaySend && CanOpen(() => Writer);

    public IntPtr ReadHandle => Reader.Value;

    public IntPtr WriteHandle => Writer.Value;

    [DefaultValue(false)]
    public bool DenySharedReceive
    {
        get => denySharedReceive;
        set
        {
            if (value != denySharedReceive)
            {
                denySharedReceive = value;
                Close();
            }
        }
    }

    [AllowNull, DefaultValue("")]
    public string Path
    {
        get => path;
        set => Rename(string.IsNullOrEmpty(value) ? "" : QueuePath.Checked(value));
    }

    public string FormatName => formatName ??= path.Length > 0
        ? QueuePath.ToFormatName(path)
        : throw new MessageQueueException(MessageQueueErrorCode.IllegalQueuePathName, "The Path has not been set.");

    public string MachineName
    {
        get => PathName.Split('\\')[0];
        set
        {
            _ = QueuePath.Computer(value);
            Rename($@"{value}\{QueueName}");
        }
    }

    public string QueueName
    {
        get => PathName[(PathName.IndexOf('\\') + 1)..];
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            Rename($@"{(path.Length > 0 ? MachineName : ".")}\{value}");
        }
    }

    internal QueueHandle Reader => reader ?? Open(forSending: false);

    private QueueHandle Writer => writer ?? Open(forSending: true);

    private bool MaySend => AccessMode is QueueAccessMode.Send or QueueAccessMode.SendAndReceive;

    private string PathName =>
        QueuePath.IsPathName(path) ? path : listedPathName ?? Get(QueueProperty.PathName, value => value.Text ?? "");

    /// <summary>There is no cache to clear. See <see cref="EnableConnectionCache"/>.</summary>
    public static void ClearConnectionCache() { }

    /// <summary>Ends this object's reads, on any thread, with OperationCanceled. The next use opens it again.</summary>
    public void Close()
    {
        lock (gate)
        {
            var (oldReader, oldWriter) = (reader, writer);
            (reader, writer, formatName) = (null, null, null);
            oldReader?.Dispose();
            oldWriter?.Dispose();
        }
        Refresh();
    }

    internal static MessageQueue Listed(string formatName, string pathName) =>
        new(QueuePath.FormatNamePrefix + formatName) { listedPathName = pathName };

    protected override void Dispose(bool disposing)
    {
        if (disposing)
        {
            disposed = true;
            Close();
        }
        base.Dispose(disposing);
    }

    private static T Defined<T>(T value, string name) where T : struct, Enum =>
        Enum.IsDefined(value) ? value : throw new InvalidEnumArgumentException(name, Convert.ToInt32(value), typeof(T));

    private static bool IsStale(MessageQueueException error) =>
        error.MessageQueueErrorCode is MessageQueueErrorCode.QueueDeleted or MessageQueueErrorCode.StaleHandle;

    private void Rename(string newPath)
    {
        if (!string.Equals(newPath, path, StringComparison.OrdinalIgnoreCase))
        {
            (path, listedPathName) = (newPath, null);
            Close();
        }
    }

    private bool CanOpen(Func<QueueHandle> open)
    {
        _ = FormatName; // A path that names nothing is an error, and not a lack of access.
        try
        {
            return !open().IsInvalid;
        }
        catch (MessageQueueException)
        {
            return false;
        }
    }

    private QueueHandle Open(bool forSending)
    {
        lock (gate)
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            if (path.Length == 0)
            {
                throw new ArgumentException("The Path has not been set.");
            }
            if (forSending ? !MaySend : AccessMode == QueueAccessMode.Send)
            {
                throw new MessageQueueException(MessageQueueErrorCode.AccessDenied,
                    $"The AccessMode {AccessMode} forbids {(forSending ? "sending to" : "reading")} \"{path}\".");
            }
            var readAccess = AccessMode == QueueAccessMode.SendAndReceive ? QueueAccessMode.Receive : AccessMode;
            return Named(name => forSending
                ? writer ??= QueueHandle.Open(name, QueueAccessMode.Send)
                : reader ??= QueueHandle.Open(name, readAccess, denySharedReceive));
        }
    }

    /// <summary>A public queue that is made again has a new format name, so a failed one is found afresh.</summary>
    private T Named<T>(Func<string, T> call)
    {
        if (formatName is { } known)
        {
            try
            {
                return call(known);
            }
            catch (MessageQueueException error)
                when (error.MessageQueueErrorCode == MessageQueueErrorCode.QueueNotFound)
            {
                formatName = null;
            }
        }
        return call(FormatName);
    }

    /// <summary>Makes a call. If its handle is stale, makes it once more on the queue that has the path now.</summary>
    private TResult WithHandle<TState, TResult>(bool forSending, TState state, Func<QueueHandle, TState, TResult> call)
    {
        QueueHandle handle = forSending ? Writer : Reader;
        try
        {
            return call(handle, state);
        }
        catch (MessageQueueException error) when (forSending && handle != writer
            && error.MessageQueueErrorCode == MessageQueueErrorCode.OperationCanceled)
        {
            // Threads that share an object often each call Close after Send. That is meant to end only reads.
            return WithHandle(forSending, state, call);
        }
        catch (MessageQueueException error) when (IsStale(error) || WasReplaced(handle, error))
        {
            if (Reopen(handle, forSending) is not { } fresh)
            {
                throw;
            }
            return call(fresh, state);
        }
    }

    /// <summary>Whether a call was cancelled only because another thread found its handle stale first.</summary>
    private static bool WasReplaced(QueueHandle handle, MessageQueueException error) =>
        handle.IsStale && error.MessageQueueErrorCode == MessageQueueErrorCode.OperationCanceled;

    /// <summary>Gives null if there is no such queue now, or the user has closed this object.</summary>
    private QueueHandle? Reopen(QueueHandle stale, bool forSending)
    {
        lock (gate)
        {
            if (disposed || (stale.IsClosed && !stale.IsStale))
            {
                return null;
            }
            reader = reader == stale ? null : reader;
            writer = writer == stale ? null : writer;
            stale.IsStale = true;
            stale.Dispose();
            Refresh();
            try
            {
                return Open(forSending);
            }
            catch (MessageQueueException error)
                when (error.MessageQueueErrorCode == MessageQueueErrorCode.QueueNotFound)
            {
                return null;
            }
        }
    }
}
