using System.Diagnostics;

namespace System.Messaging;

/// <summary>A timeout that several calls of the library share.</summary>
internal readonly struct Deadline
{
    private readonly long start;

    public Deadline(TimeSpan timeout)
    {
        if (timeout < TimeSpan.Zero || timeout > MessageQueue.InfiniteTimeout)
        {
            throw new ArgumentException(
                $"The timeout {timeout} is not between zero and MessageQueue.InfiniteTimeout.", nameof(timeout));
        }
        Milliseconds = (uint)(timeout.Ticks / TimeSpan.TicksPerMillisecond);
        start = Stopwatch.GetTimestamp();
    }

    public uint Milliseconds { get; }

    public uint MillisecondsLeft => Milliseconds is 0 or uint.MaxValue
        ? Milliseconds
        : (uint)Math.Max(0, Milliseconds - (long)Stopwatch.GetElapsedTime(start).TotalMilliseconds);
}
