namespace System.Messaging;

/// <summary>Chooses among public queues. A criterion cannot be read until it is set.</summary>
public class MessageQueueCriteria
{
    private static readonly DateTime Earliest = new(1970, 1, 1);
    private static readonly DateTime Latest = new(2038, 1, 19);

    private readonly Dictionary<string, object> given = [];

    public Guid Category { get => Get<Guid>(nameof(Category)); set => given[nameof(Category)] = value; }

    public DateTime CreatedAfter
    {
        get => Get<DateTime>(nameof(CreatedAfter));
        set => SetTime(nameof(CreatedAfter), value);
    }

    public DateTime CreatedBefore
    {
        get => Get<DateTime>(nameof(CreatedBefore));
        set => SetTime(nameof(CreatedBefore), value);
    }

    public DateTime ModifiedAfter
    {
        get => Get<DateTime>(nameof(ModifiedAfter));
        set => SetTime(nameof(ModifiedAfter), value);
    }

    public DateTime ModifiedBefore
    {
        get => Get<DateTime>(nameof(ModifiedBefore));
        set => SetTime(nameof(ModifiedBefore), value);
    }

    public string Label
    {
        get => Get<string>(nameof(Label));
        set => given[nameof(Label)] = value ?? throw new ArgumentNullException(nameof(value));
    }

    public string MachineName
    {
        get => Get<string>(nameof(MachineName));
        set => given[nameof(MachineName)] = !string.IsNullOrWhiteSpace(value) && !value.Contains('\\')
            ? value
            : throw new ArgumentException($"'{value}' is not a computer's name.", nameof(value));
    }

    public void ClearAll() => given.Clear();

    /// <summary>The value of the criterion with this name, or null if it was not set.</summary>
    internal object? Find(string name) => given.GetValueOrDefault(name);

    private T Get<T>(string name) =>
        (T)(Find(name) ?? throw new InvalidOperationException($"The criterion {name} has not been set."));

    private void SetTime(string name, DateTime value) => given[name] = value >= Earliest && value <= Latest
        ? value
        : throw new ArgumentException($"{name} must be from 1 January 1970 to 19 January 2038.", nameof(value));
}
