namespace System.Messaging;

// Creating, deleting and finding queues.
public partial class MessageQueue
{
    private const int MachineIdProperty = 202; // PROPID_QM_MACHINE_ID
    private const int MachineNameProperty = 203; // PROPID_QM_PATHNAME
    private const int PrivateQueuesProperty = 2; // PROPID_MGMT_MSMQ_PRIVATEQ

    public static MessageQueue Create(string path) => Create(path, false);

    public static MessageQueue Create(string path, bool transactional)
    {
        using var properties = new PropertySet();
        properties.AddString(QueueProperty.PathName, QueuePath.Checked(path));
        properties.AddByte(QueueProperty.Transaction, Convert.ToByte(transactional));
        Native.Check(Native.MQCreateQueue(0, properties.Pointer, 0, 0));
        return new MessageQueue(path);
    }

    public static void Delete(string path) =>
        Native.Check(Native.MQDeleteQueue(QueuePath.ToFormatName(QueuePath.Checked(path))));

    public static bool Exists(string path)
    {
        if (QueuePath.After(QueuePath.LabelPrefix, QueuePath.Checked(path)) is { } label)
        {
            return QueuePath.WithLabel(label) is not null;
        }
        if (!QueuePath.IsPathName(path))
        {
            throw new InvalidOperationException(
                $"Whether \"{path}\" exists cannot be told from a format name. Pass a path name.");
        }
        try
        {
            return QueuePath.ToFormatName(path).Length > 0;
        }
        catch (MessageQueueException error) when (error.MessageQueueErrorCode == MessageQueueErrorCode.QueueNotFound)
        {
            return false;
        }
    }

    public static Guid GetMachineId(string machineName) =>
        OfMachine(machineName, MachineIdProperty, value => value.Guid);

    public static MessageQueue[] GetPrivateQueuesByMachine(string machineName)
    {
        using var properties = new PropertySet();
        properties.Request(PrivateQueuesProperty);
        Native.Check(Native.MQMgmtGetInfo(QueuePath.Computer(machineName), "MACHINE", properties.Pointer));
        return [.. properties.GetStrings(PrivateQueuesProperty).Select(name => Listed("DIRECT=OS:" + name, name))];
    }

    public static MessageQueue[] GetPublicQueues() => GetPublicQueues(new MessageQueueCriteria());

    public static MessageQueue[] GetPublicQueues(MessageQueueCriteria criteria)
    {
        using var enumerator = GetMessageQueueEnumerator(criteria);
        var queues = new List<MessageQueue>();
        while (enumerator.MoveNext())
        {
            queues.Add(enumerator.Current);
        }
        return [.. queues];
    }

    public static MessageQueue[] GetPublicQueuesByCategory(Guid category) =>
        GetPublicQueues(new() { Category = category });

    public static MessageQueue[] GetPublicQueuesByLabel(string label) => GetPublicQueues(new() { Label = label });

    public static MessageQueue[] GetPublicQueuesByMachine(string machineName) =>
        GetPublicQueues(new() { MachineName = machineName });

    public static MessageQueueEnumerator GetMessageQueueEnumerator() => new(new MessageQueueCriteria());

    public static MessageQueueEnumerator GetMessageQueueEnumerator(MessageQueueCriteria criteria) =>
        new(criteria ?? throw new ArgumentNullException(nameof(criteria)));

    /// <summary>The name that a computer has in its queues' paths, given that or any other.</summary>
    internal static string? CanonicalMachineName(string machineName) =>
        OfMachine(machineName, MachineNameProperty, value => value.Text);

    private static T OfMachine<T>(string machineName, int id, Func<PropVariant, T> convert)
    {
        using var properties = new PropertySet();
        properties.Request(id);
        Native.Check(Native.MQGetMachineProperties(QueuePath.Computer(machineName), 0, properties.Pointer));
        return convert(properties[id]);
    }
}
