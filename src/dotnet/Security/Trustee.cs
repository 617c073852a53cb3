using System.Diagnostics.CodeAnalysis;

namespace System.Messaging;

/// <summary>The account that an entry gives rights to.</summary>
public class Trustee
{
    private string? name;
    private TrusteeType trusteeType;

    public Trustee() { }

    public Trustee(string name) : this(name, null) { }

    public Trustee(string name, string? systemName) : this(name, systemName, TrusteeType.Unknown) { }

    public Trustee(string name, string? systemName, TrusteeType trusteeType)
    {
        ArgumentNullException.ThrowIfNull(name);
        (Name, SystemName, TrusteeType) = (name, systemName, trusteeType);
    }

    [DisallowNull]
    public string? Name { get => name; set => name = value ?? throw new ArgumentNullException(nameof(value)); }

    public string? SystemName { get; set; }

    public TrusteeType TrusteeType { get => trusteeType; set => trusteeType = EnumArgument.Defined(value); }
}
