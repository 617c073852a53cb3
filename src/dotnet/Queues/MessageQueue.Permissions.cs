namespace System.Messaging;

// Permissions, which the library keeps and does not enforce. It refuses a denial.
public partial class MessageQueue
{
    private const int DaclPart = 4; // DACL_SECURITY_INFORMATION

    public static SecurityContext GetSecurityContext() => throw new MessageQueueException(
        MessageQueueErrorCode.NoInternalUserCertificate, "GetSecurityContext is for signing, which is not supported.");

    public void ResetPermissions() => Change(name => Native.MQSetQueueSecurity(name, DaclPart, null));

    public void SetPermissions(string user, MessageQueueAccessRights rights) =>
        SetPermissions(user, rights, AccessControlEntryType.Allow);

    public void SetPermissions(string user, MessageQueueAccessRights rights, AccessControlEntryType entryType)
    {
        ArgumentNullException.ThrowIfNull(user);
        SetPermissions(new MessageQueueAccessControlEntry(new Trustee(user), rights, entryType));
    }

    public void SetPermissions(MessageQueueAccessControlEntry ace)
    {
        ArgumentNullException.ThrowIfNull(ace);
        SetPermissions(new AccessControlList { ace });
    }

    public void SetPermissions(AccessControlList dacl)
    {
        ArgumentNullException.ThrowIfNull(dacl);
        Change(name => Native.MQSetQueueSecurity(name, DaclPart, dacl.ToDescriptor(DescriptorOf(name))));
    }

    private static byte[] DescriptorOf(string formatName)
    {
        for (int length = 256; ;)
        {
            byte[] descriptor = new byte[length];
            int result = Native.MQGetQueueSecurity(formatName, DaclPart, descriptor, descriptor.Length, out length);
            if (result != (int)MessageQueueErrorCode.SecurityDescriptorBufferTooSmall)
            {
                Native.Check(result);
                return descriptor;
            }
        }
    }
}
