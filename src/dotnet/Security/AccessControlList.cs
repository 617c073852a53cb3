using System.Collections;

namespace System.Messaging;

/// <summary>Changes to a queue's permissions, which are made in order.</summary>
public class AccessControlList : CollectionBase
{
    public int Add(AccessControlEntry entry) => List.Add(entry);

    public bool Contains(AccessControlEntry entry) => List.Contains(entry);

    public void CopyTo(AccessControlEntry[] array, int index) => List.CopyTo(array, index);

    public int IndexOf(AccessControlEntry entry) => List.IndexOf(entry);

    public void Insert(int index, AccessControlEntry entry) => List.Insert(index, entry);

    public void Remove(AccessControlEntry entry) => List.Remove(entry);

    /// <summary>
    /// A descriptor for MQSetQueueSecurity with DACL_SECURITY_INFORMATION: the DACL of <paramref name="current"/>,
    /// which MQGetQueueSecurity gave, with these entries applied as SetEntriesInAcl applies them.
    /// </summary>
    internal byte[] ToDescriptor(ReadOnlySpan<byte> current = default)
    {
        List<Ace> aces = SecurityDescriptor.ReadDacl(current);
        foreach (AccessControlEntry entry in List)
        {
            byte[] sid = Account.SidOf(entry.Trustee?.Name);
            bool IsTrustees(Ace ace) => ace.Sid.AsSpan().SequenceEqual(sid);
            switch (entry.EntryType)
            {
                case AccessControlEntryType.Deny:
                    aces.Insert(0, new Ace(Ace.Denies, 0, entry.Mask, sid));
                    break;
                case AccessControlEntryType.Revoke:
                    aces.RemoveAll(ace => IsTrustees(ace) && ace.Type == Ace.Grants);
                    break;
                case AccessControlEntryType.Set:
                    aces.RemoveAll(IsTrustees);
                    aces.Add(new Ace(Ace.Grants, 0, entry.Mask, sid));
                    break;
                default:
                    // One entry for each trustee, so that an installer that runs at each start does not grow the list.
                    int index = aces.FindIndex(ace => IsTrustees(ace) && ace is { Type: Ace.Grants, Flags: 0 });
                    if (index < 0)
                    {
                        aces.Add(new Ace(Ace.Grants, 0, entry.Mask, sid));
                    }
                    else
                    {
                        aces[index] = aces[index] with { Mask = aces[index].Mask | entry.Mask };
                    }
                    break;
            }
        }
        return SecurityDescriptor.WithDacl(aces);
    }
}
