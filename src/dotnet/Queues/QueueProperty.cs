namespace System.Messaging;

/// <summary>The PROPID_Q_ values.</summary>
internal static class QueueProperty
{
    public const int Instance = 101;
    public const int Type = 102;
    public const int PathName = 103;
    public const int Journal = 104;
    public const int Quota = 105;
    public const int BasePriority = 106;
    public const int JournalQuota = 107;
    public const int Label = 108;
    public const int CreateTime = 109;
    public const int ModifyTime = 110;
    public const int Authenticate = 111;
    public const int PrivacyLevel = 112;
    public const int Transaction = 113;
    public const int MulticastAddress = 125;
}
