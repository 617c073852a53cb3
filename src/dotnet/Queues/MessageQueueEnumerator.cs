using System.Collections;
using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>Goes through the public queues that meet some criteria.</summary>
public class MessageQueueEnumerator : MarshalByRefObject, IEnumerator, IDisposable
{
    private const int Less = 0; // PRLT
    private const int Greater = 2; // PRGT
    private const int Equal = 4; // PREQ

    // A query cannot ask for a computer, so MoveNext picks by that.
    private static readonly (string Name, int Property, int Relation)[] Restrictions =
    [
        (nameof(MessageQueueCriteria.Category), QueueProperty.Type, Equal),
        (nameof(MessageQueueCriteria.Label), QueueProperty.Label, Equal),
        (nameof(MessageQueueCriteria.CreatedAfter), QueueProperty.CreateTime, Greater),
        (nameof(MessageQueueCriteria.CreatedBefore), QueueProperty.CreateTime, Less),
        (nameof(MessageQueueCriteria.ModifiedAfter), QueueProperty.ModifyTime, Greater),
        (nameof(MessageQueueCriteria.ModifiedBefore), QueueProperty.ModifyTime, Less),
    ];

    private readonly MessageQueueCriteria criteria;
    private QueryHandle? query;
    private string? machine;
    private MessageQueue? current;
    private bool disposed;

    internal MessageQueueEnumerator(MessageQueueCriteria criteria) => this.criteria = criteria;

    public MessageQueue Current =>
        current ?? throw new InvalidOperationException("The enumerator is not on a queue. Call MoveNext first.");

    object IEnumerator.Current => Current;

    public IntPtr LocatorHandle => Query.Value;

    private QueryHandle Query
    {
        get
        {
            ObjectDisposedException.ThrowIf(disposed, this);
            return query ??= Locate();
        }
    }

    public bool MoveNext()
    {
        do
        {
            current = NextRow();
        }
        while (machine is not null &&
            current?.MachineName.Equals(machine, StringComparison.OrdinalIgnoreCase) == false);
        return current is not null;
    }

    public void Reset() => Close();

    public void Close()
    {
        query?.Dispose();
        (query, current) = (null, null);
    }

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    protected virtual void Dispose(bool disposing)
    {
        Close();
        disposed = true;
    }

    /// <summary>Starts a query whose rows are a queue's GUID and its path name.</summary>
    private unsafe QueryHandle Locate()
    {
        machine = criteria.Find(nameof(criteria.MachineName)) is string given
            ? MessageQueue.CanonicalMachineName(given)
            : null;
        // The set only owns the values' memory, so their ids are their places.
        using var values = new PropertySet();
        var restrictions = stackalloc Native.Restriction[Restrictions.Length];
        int count = 0;
        foreach (var (name, property, relation) in Restrictions)
        {
            switch (criteria.Find(name))
            {
                case Guid guid:
                    values.AddGuid(count, guid);
                    break;
                case string text:
                    values.AddString(count, Native.Name(text));
                    break;
                case DateTime time:
                    long seconds = new DateTimeOffset(time).ToUnixTimeSeconds();
                    values.AddNumber(count, VarEnum.VT_I4, Math.Clamp(seconds, 0, int.MaxValue));
                    break;
                default:
                    continue;
            }
            restrictions[count] = new(relation, property, values[count]);
            count++;
        }
        int* columns = stackalloc int[] { QueueProperty.Instance, QueueProperty.PathName };
        Native.Check(Native.MQLocateBegin(0, new(count, restrictions), new(2, columns), 0, out nint handle));
        return new QueryHandle(handle);
    }

    private unsafe MessageQueue? NextRow()
    {
        int count = 2;
        PropVariant* row = stackalloc PropVariant[count];
        Native.Check(Native.MQLocateNext(Query, ref count, row));
        if (count == 0)
        {
            return null;
        }
        var queue = MessageQueue.Listed($"PUBLIC={row[0].Guid}", row[1].Text ?? "");
        row[0].Free();
        row[1].Free();
        return queue;
    }
}
