using System.Collections.Concurrent;
using System.ComponentModel;
using System.Runtime.InteropServices;

namespace System.Messaging;

// The properties that the queue itself has. Each is read once, until Refresh, and written at once.
public partial class MessageQueue
{
    private ConcurrentDictionary<int, object>? knownProperties;

    public bool Authenticate
    {
        get => GetNumber(QueueProperty.Authenticate) != 0;
        set => SetNumber(QueueProperty.Authenticate, VarEnum.VT_UI1, value ? 1 : 0);
    }

    public short BasePriority
    {
        get => (short)GetNumber(QueueProperty.BasePriority);
        set => SetNumber(QueueProperty.BasePriority, VarEnum.VT_I2, value);
    }

    public Guid Category
    {
        get => Get(QueueProperty.Type, value => value.Guid);
        set => Set(QueueProperty.Type, (properties, id) => properties.AddGuid(id, value));
    }

    public DateTime CreateTime => GetTime(QueueProperty.CreateTime);

    public EncryptionRequired EncryptionRequired
    {
        get => (EncryptionRequired)GetNumber(QueueProperty.PrivacyLevel);
        set => SetNumber(QueueProperty.PrivacyLevel, VarEnum.VT_UI4, (long)Defined(value, nameof(value)));
    }

    public Guid Id => Get(QueueProperty.Instance, value => value.Guid);

    public string Label
    {
        get => Get(QueueProperty.Label, value => value.Text ?? "");
        set => SetText(QueueProperty.Label, value);
    }

    public DateTime LastModifyTime => GetTime(QueueProperty.ModifyTime);

    public long MaximumJournalSize
    {
        get => GetNumber(QueueProperty.JournalQuota);
        set => SetKilobytes(QueueProperty.JournalQuota, value);
    }

    public long MaximumQueueSize
    {
        get => GetNumber(QueueProperty.Quota);
        set => SetKilobytes(QueueProperty.Quota, value);
    }

    [DefaultValue("")]
    public string MulticastAddress
    {
        get => Get(QueueProperty.MulticastAddress, value => value.Text ?? "");
        set => SetText(QueueProperty.MulticastAddress, value);
    }

    public bool Transactional => GetNumber(QueueProperty.Transaction) != 0;

    public bool UseJournalQueue
    {
        get => GetNumber(QueueProperty.Journal) != 0;
        set => SetNumber(QueueProperty.Journal, VarEnum.VT_UI1, value ? 1 : 0);
    }

    public void Refresh() => knownProperties = null;

    private T Get<T>(int id, Func<PropVariant, T> convert) where T : notnull =>
        (T)(knownProperties ??= new()).GetOrAdd(id, _ => Named(name =>
        {
            using var properties = new PropertySet();
            properties.Request(id);
            Native.Check(Native.MQGetQueueProperties(name, properties.Pointer));
            return convert(properties[id]);
        }));

    private long GetNumber(int id) => Get(id, value => value.Number);

    private DateTime GetTime(int id) => DateTime.UnixEpoch.AddSeconds((uint)GetNumber(id)).ToLocalTime();

    private void Set(int id, Action<PropertySet, int> add)
    {
        using var properties = new PropertySet();
        add(properties, id);
        Change(name => Native.MQSetQueueProperties(name, properties.Pointer));
        Refresh();
    }

    private void Change(Func<string, int> call) => Named(name =>
    {
        Native.Check(call(name));
        return name;
    });

    private void SetNumber(int id, VarEnum type, long value) =>
        Set(id, (properties, _) => properties.AddNumber(id, type, value));

    private void SetText(int id, string value)
    {
        ArgumentNullException.ThrowIfNull(value);
        Set(id, (properties, _) => properties.AddString(id, Native.Name(value)));
    }

    private void SetKilobytes(int id, long value)
    {
        if (value < 0 || value > InfiniteQueueSize)
        {
            throw new ArgumentException($"{value} kilobytes is not between 0 and InfiniteQueueSize.", nameof(value));
        }
        SetNumber(id, VarEnum.VT_UI4, value);
    }
}
