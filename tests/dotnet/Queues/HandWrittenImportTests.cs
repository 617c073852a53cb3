using System.Messaging;
using System.Runtime.InteropServices;
using static Mqport.Tests.QueueFixture;

namespace Mqport.Tests;

/// <summary>What programs declare for themselves, as System.Messaging can neither count nor move messages.</summary>
static class HandWrittenImportTests
{
    [Test]
    static void MessagesAreCounted()
    {
        using var queue = NewQueue(false, "a", "b", "c");
        var properties = new MQMGMTPROPS
        {
            cProp = 1,
            aPropID = Marshal.AllocHGlobal(sizeof(int)),
            aPropVar = Marshal.AllocHGlobal(Marshal.SizeOf<MQPROPVARIANT>() + sizeof(long)),
        };
        Marshal.WriteInt32(properties.aPropID, 7); // PROPID_MGMT_QUEUE_MESSAGE_COUNT
        Marshal.StructureToPtr(new MQPROPVARIANT { vt = (ushort)VarEnum.VT_NULL }, properties.aPropVar, false);
        Marshal.WriteInt64(properties.aPropVar, Marshal.SizeOf<MQPROPVARIANT>(), -1);
        Check.Equal(0, MQMgmtGetInfo(null, "queue=Direct=OS:" + queue.Path, ref properties));
        var count = Marshal.PtrToStructure<MQPROPVARIANT>(properties.aPropVar);
        Check.Equal(((ushort)VarEnum.VT_UI4, 3u), (count.vt, count.ulVal));
        Check.Equal(-1, Marshal.ReadInt64(properties.aPropVar, Marshal.SizeOf<MQPROPVARIANT>()));
        Marshal.FreeHGlobal(properties.aPropID);
        Marshal.FreeHGlobal(properties.aPropVar);
    }

    [Test]
    static void AMessageMovesToASubqueueAndBackByReadHandle()
    {
        const int MoveAccess = 4;
        const nint SingleMessage = 3;
        static void MoveFirst(MessageQueue from, MessageQueue to)
        {
            from.MessageReadPropertyFilter.LookupId = true;
            Check.Equal(0, MQOpenQueue(to.FormatName, MoveAccess, 0, out IntPtr target));
            Check.Equal(0, MQMoveMessage(from.ReadHandle, target, from.Peek(Now).LookupId, SingleMessage));
            Check.Equal(0, MQCloseQueue(target));
        }
        using var queue = NewQueue(true, "poison", "good");
        using var subqueue = new MessageQueue(queue.Path + ";retry");
        MoveFirst(queue, subqueue);
        Check.Equal(("good", "poison"), (Labels(queue), Labels(subqueue)));
        Check.Equal("poison", Labels(new MessageQueue($"FormatName:DIRECT=OS:{queue.Path};retry")));
        MoveFirst(subqueue, queue);
        Check.Equal(("poison good", ""), (Labels(queue), Labels(subqueue)));
    }

    [DllImport("mqrt.dll", CharSet = CharSet.Unicode)]
    static extern int MQMgmtGetInfo(string? computerName, string objectName, ref MQMGMTPROPS properties);

    [DllImport("mqrt.dll", CharSet = CharSet.Unicode)]
    static extern int MQOpenQueue(string formatName, int access, int shareMode, out IntPtr queue);

    [DllImport("mqrt.dll")]
    static extern int MQMoveMessage(IntPtr source, IntPtr target, long lookupId, IntPtr transaction);

    [DllImport("mqrt.dll")]
    static extern int MQCloseQueue(IntPtr queue);

    [StructLayout(LayoutKind.Sequential)]
    struct MQMGMTPROPS
    {
        public uint cProp;
        public IntPtr aPropID;
        public IntPtr aPropVar;
        public IntPtr aStatus;
    }

    // Shorter than the real one, as it is often declared, so nothing may be written after it.
    [StructLayout(LayoutKind.Explicit, Size = 16)]
    struct MQPROPVARIANT
    {
        [FieldOffset(0)] public ushort vt;
        [FieldOffset(8)] public uint ulVal;
    }
}
