namespace System.Messaging;

/// <summary>What a sender signs with. Signing is not supported, so none is ever given out.</summary>
public sealed class SecurityContext : IDisposable
{
    private SecurityContext() { }

    public void Dispose() { }
}
