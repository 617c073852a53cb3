using System.ComponentModel;
using System.Messaging;
using System.Runtime.InteropServices;

namespace Mqport.Tests;

static class AccessControlTests
{
    const string Everyone = "010100000000000100000000";
    const string Anonymous = "010100000000000507000000";
    const MessageQueueAccessRights Write = MessageQueueAccessRights.WriteMessage;
    const MessageQueueAccessRights Peek = MessageQueueAccessRights.PeekMessage;

    [DllImport("mqrt.dll", CharSet = CharSet.Unicode)]
    static extern int MQGetQueueSecurity(
        string formatName, int parts, [Out] byte[] descriptor, int size, out int needed);

    static Dictionary<string, MessageQueueAccessRights> Grants(MessageQueue queue)
    {
        const int Dacl = 4;
        byte[] descriptor = new byte[1024];
        Check.Equal(0, MQGetQueueSecurity(queue.FormatName, Dacl, descriptor, descriptor.Length, out _));
        return SecurityDescriptor.ReadDacl(descriptor)
            .ToDictionary(ace => Convert.ToHexString(ace.Sid), ace => (MessageQueueAccessRights)ace.Mask);
    }

    [Test]
    static void AnInstallersGrantsAddUp()
    {
        using var carrier = new Carrier();
        string[] accounts = ["Everyone", @"NT AUTHORITY\ANONYMOUS LOGON", @"DOMAIN\svc-orders", @"IIS APPPOOL\shop"];
        foreach (string account in accounts)
        {
            carrier.Queue.SetPermissions(account, Write);
            carrier.Queue.SetPermissions(account.ToLowerInvariant(), Peek, AccessControlEntryType.Allow);
        }
        var grants = Grants(carrier.Queue);
        Check.Equal((MessageQueueAccessRights.FullControl, Write | Peek), (grants[Everyone], grants[Anonymous]));
        Check.Equal((4, 3), (grants.Count, grants.Values.Count(rights => rights == (Write | Peek))));
    }

    [Test]
    static void SetReplacesAndRevokeRemoves()
    {
        using var carrier = new Carrier();
        carrier.Queue.SetPermissions(@"DOMAIN\svc-orders", Write);
        carrier.Queue.SetPermissions(new AccessControlList
        {
            new MessageQueueAccessControlEntry(new Trustee("Everyone"), Peek, AccessControlEntryType.Set),
            new AccessControlEntry(new Trustee(@"domain\SVC-orders")) { EntryType = AccessControlEntryType.Revoke },
        });
        Check.Equal(new() { [Everyone] = Peek }, Grants(carrier.Queue));
    }

    [Test]
    static void ADenialIsRefusedAndChangesNothing()
    {
        using var carrier = new Carrier();
        var before = Grants(carrier.Queue);
        var error = Check.Throws<MessageQueueException>(
            () => carrier.Queue.SetPermissions(@"DOMAIN\guest", Write, AccessControlEntryType.Deny));
        Check.Equal(MessageQueueErrorCode.UnsupportedOperation, error.MessageQueueErrorCode);
        Check.Contains("den", error.Message);
        Check.Equal(before, Grants(carrier.Queue));
    }

    [Test]
    static void AnEntryChecksItsParts()
    {
        var entry = new MessageQueueAccessControlEntry(new Trustee("a"), Write);
        entry.GenericAccessRights = GenericAccessRights.Read;
        Check.Equal(0x80000004, (uint)entry.MessageQueueAccessRights);
        Check.Throws<InvalidEnumArgumentException>(() => entry.EntryType = 0);
        Check.Throws<InvalidEnumArgumentException>(() => entry.StandardAccessRights = (StandardAccessRights)1);
        Check.Throws<ArgumentNullException>(() => new Trustee(null!));
        Check.Throws<InvalidOperationException>(
            () => new AccessControlList { new AccessControlEntry() }.ToDescriptor());
    }
}
