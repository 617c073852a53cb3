using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>
/// The C API. Queue and cursor handles go in as numbers: a SafeHandle argument would put off the close that is
/// meant to cancel a blocked read. The library refuses a closed number, so that is safe.
/// </summary>
internal static unsafe class Native
{
    private const string Library = "mqrt.dll";

    public static void Check(int result)
    {
        if (result < 0)
        {
            throw new MessageQueueException(result);
        }
    }

    /// <summary>Takes the sentence about this thread's last failure.</summary>
    public static string? LastErrorText()
    {
        nint text = MQPortGetErrorText();
        try
        {
            return Marshal.PtrToStringUni(text);
        }
        finally
        {
            MQFreeMemory(text);
        }
    }

    /// <summary>C would end the name at a null character, and so might take it for another queue's.</summary>
    public static string Name(string name) =>
        name.Contains('\0') ? throw new ArgumentException("The text contains a null character.") : name;

    [DllImport(Library)]
    private static extern nint MQPortGetErrorText();

    [DllImport(Library)]
    private static extern void MQFreeMemory(nint memory);

    [DllImport(Library)]
    public static extern int MQCreateQueue(nint security, nint properties, nint formatName, nint length);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQDeleteQueue(string formatName);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQPathNameToFormatName(string pathName, char* formatName, ref int length);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQGetQueueProperties(string formatName, nint properties);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQSetQueueProperties(string formatName, nint properties);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQGetQueueSecurity(
        string formatName, int parts, byte[]? descriptor, int length, out int needed);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQSetQueueSecurity(string formatName, int parts, byte[]? descriptor);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQGetMachineProperties(string? computer, nint computerId, nint properties);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQMgmtGetInfo(string? computer, string subject, nint properties);

    [DllImport(Library)]
    public static extern int MQLocateBegin(
        nint context, in CountedArray restrictions, in CountedArray columns, nint sort, out nint query);

    [DllImport(Library)]
    public static extern int MQLocateNext(QueryHandle query, ref int count, PropVariant* values);

    [DllImport(Library)]
    public static extern int MQLocateEnd(nint query);

    [DllImport(Library, CharSet = CharSet.Unicode)]
    public static extern int MQOpenQueue(string formatName, int access, int shareMode, out nint queue);

    [DllImport(Library)]
    public static extern int MQCloseQueue(nint queue);

    [DllImport(Library)]
    public static extern int MQPurgeQueue(nint queue);

    [DllImport(Library)]
    public static extern int MQCreateCursor(nint queue, out nint cursor);

    [DllImport(Library)]
    public static extern int MQCloseCursor(nint cursor);

    [DllImport(Library)]
    public static extern int MQSendMessage(nint queue, nint properties, nint transaction);

    [DllImport(Library)]
    public static extern int MQReceiveMessage(
        nint queue, uint timeout, int action, nint properties, nint overlapped,
        delegate* unmanaged<int, nint, uint, int, nint, nint, nint, void> callback, nint cursor, nint transaction);

    [DllImport(Library)]
    public static extern int MQReceiveMessageByLookupId(
        nint queue, long lookupId, int action, nint properties, nint overlapped, nint callback, nint transaction);

    [DllImport(Library)]
    public static extern int MQBeginTransaction(out nint transaction);

    /// <summary>An MQRESTRICTION or an MQCOLUMNSET.</summary>
    public readonly struct CountedArray(int count, void* elements)
    {
        public readonly int Count = count;
        public readonly void* Elements = elements;
    }

    /// <summary>An MQPROPERTYRESTRICTION.</summary>
    public readonly struct Restriction(int relation, int property, PropVariant value)
    {
        public readonly int Relation = relation;
        public readonly int Property = property;
        public readonly PropVariant Value = value;
    }
}
