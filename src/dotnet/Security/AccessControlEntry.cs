using System.Diagnostics.CodeAnalysis;

namespace System.Messaging;

/// <summary>Rights, and what to do with them for one trustee.</summary>
public class AccessControlEntry
{
    private const int CustomBits = 0xFFFF;
    private const int StandardBits = (int)StandardAccessRights.All;
    private const int GenericBits = unchecked((int)0xF0000000);

    private Trustee? trustee;
    private AccessControlEntryType entryType = AccessControlEntryType.Allow;

    public AccessControlEntry() { }

    public AccessControlEntry(Trustee trustee) => Trustee = trustee;

    public AccessControlEntry(
        Trustee trustee, GenericAccessRights genericAccessRights, StandardAccessRights standardAccessRights,
        AccessControlEntryType entryType) : this(trustee) =>
        (GenericAccessRights, StandardAccessRights, EntryType) = (genericAccessRights, standardAccessRights, entryType);

    public AccessControlEntryType EntryType { get => entryType; set => entryType = EnumArgument.Defined(value); }

    public GenericAccessRights GenericAccessRights
    {
        get => (GenericAccessRights)(Mask & GenericBits);
        set => Mask = Mask & ~GenericBits | (int)EnumArgument.Within(value, GenericBits);
    }

    public StandardAccessRights StandardAccessRights
    {
        get => (StandardAccessRights)(Mask & StandardBits);
        set => Mask = Mask & ~StandardBits | (int)EnumArgument.Within(value, StandardBits);
    }

    [DisallowNull]
    public Trustee? Trustee
    {
        get => trustee;
        set => trustee = value ?? throw new ArgumentNullException(nameof(value));
    }

    /// <summary>The ACCESS_MASK, which has every kind of right.</summary>
    internal int Mask { get; set; }

    protected int CustomAccessRights
    {
        get => Mask & CustomBits;
        set => Mask = Mask & ~CustomBits | (int)EnumArgument.Within((MessageQueueAccessRights)value, CustomBits);
    }
}

/// <summary>An entry with the rights that are particular to a queue.</summary>
public class MessageQueueAccessControlEntry : AccessControlEntry
{
    public MessageQueueAccessControlEntry(Trustee trustee, MessageQueueAccessRights rights)
        : this(trustee, rights, AccessControlEntryType.Allow) { }

    public MessageQueueAccessControlEntry(
        Trustee trustee, MessageQueueAccessRights rights, AccessControlEntryType entryType)
        : base(trustee) => (MessageQueueAccessRights, EntryType) = (rights, entryType);

    public MessageQueueAccessRights MessageQueueAccessRights
    {
        get => (MessageQueueAccessRights)Mask;
        set => Mask = (int)value;
    }
}
