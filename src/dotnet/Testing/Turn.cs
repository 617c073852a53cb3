namespace Mqport.Testing;

/// <summary>A process has one sandbox at a time, so tests that run in parallel take turns.</summary>
sealed class Turn
{
    static readonly TimeSpan Patience = TimeSpan.FromMinutes(5);
    static readonly SemaphoreSlim Gate = new(1);
    static readonly AsyncLocal<Turn?> Own = new();

    volatile bool isOver;

    /// <summary>Call this outside any async method, whose caller would not see the change to Own.</summary>
    public Turn()
    {
        if (Own.Value is { isOver: false })
        {
            throw new InvalidOperationException("This test already has a sandbox. Dispose of that one first.");
        }
        Own.Value = this;
    }

    public void Wait() => Begin(Gate.Wait(Patience));

    public async Task WaitAsync() => Begin(await Gate.WaitAsync(Patience).ConfigureAwait(false));

    public void End()
    {
        isOver = true;
        Gate.Release();
    }

    void Begin(bool hasCome)
    {
        if (!hasCome)
        {
            isOver = true;
            throw new TimeoutException(
                $"No turn came in {Patience.TotalMinutes} minutes. Another test may not have disposed of its sandbox.");
        }
    }
}
