using System.ComponentModel;
using System.Messaging;
using static System.Messaging.MessageQueueErrorCode;
using static Mqport.Tests.QueueFixture;

namespace Mqport.Tests;

static class CatalogTests
{
    [Test]
    static void AQueueIsCreatedListedAndDeleted()
    {
        string path = NewPath();
        Check.True(!MessageQueue.Exists(path));
        using var queue = MessageQueue.Create(path, transactional: true);
        Check.True(MessageQueue.Exists(path.ToUpperInvariant()) && queue.Transactional);
        Check.Equal((path, ".", path[2..]), (queue.Path, queue.MachineName, queue.QueueName));
        Check.True(MessageQueue.Exists(Environment.MachineName + path[1..]));
        Fails(QueueExists, () => MessageQueue.Create(path));

        using var listed = MessageQueue.GetPrivateQueuesByMachine(".").Single(each => each.QueueName == path[2..]);
        Check.Equal("FormatName:" + queue.FormatName, listed.Path);
        Check.True(listed.Transactional);
        Check.Equal(path[2..], new MessageQueue(listed.Path).QueueName);
        Check.Equal(MessageQueue.GetMachineId("."), MessageQueue.GetMachineId(listed.MachineName));

        MessageQueue.Delete(listed.Path);
        Check.True(!MessageQueue.Exists(path));
        Check.Contains(path[11..], Fails(QueueNotFound, () => MessageQueue.Delete(path)).Message);
    }

    [Test]
    static void BadPathsAreRefused()
    {
        Check.Throws<ArgumentNullException>(() => MessageQueue.Exists(null!));
        Check.Throws<InvalidOperationException>(() => MessageQueue.Exists(@"FormatName:DIRECT=OS:.\private$\q"));
        Check.Throws<InvalidOperationException>(() => new MessageQueue("Label:nobody's").Send(""));
        Check.Throws<ArgumentException>(() => new MessageQueue().Send(""));
        Check.Throws<ArgumentException>(() => MessageQueue.GetPrivateQueuesByMachine(""));
        Check.Throws<InvalidEnumArgumentException>(() => _ = new MessageQueue(NewPath(), (QueueAccessMode)7));
        foreach (string path in new[] { "", "orders", ".\\private$\\a\0b" })
        {
            Check.Throws<ArgumentException>(() => MessageQueue.Create(path));
            Check.Throws<ArgumentException>(() => MessageQueue.Delete(path));
        }
        Fails(IllegalFormatName, () => new MessageQueue("FormatName:nonsense").Send(""));
        Fails(QueueNotFound, () => new MessageQueue(NewPath()).Receive(Now));
    }

    [Test]
    static void JournalsAndDeadLetterQueuesHavePaths()
    {
        using var queue = NewQueue();
        queue.UseJournalQueue = true;
        var received = new Message("") { Label = "received" };
        queue.Send(received);
        queue.Receive(Now);
        Check.Equal("received", Labels(new MessageQueue(queue.Path + @"\Journal$")));
        Check.Equal("received", Labels(new MessageQueue(queue.Path + ";Journal")));
        Check.Equal("received", Labels(new MessageQueue($"formatname:DIRECT=OS:{queue.Path};journal")));

        foreach (var (path, type) in new[]
        {
            (@".\Deadletter$", MessageQueueTransactionType.None),
            (@".\XACTDeadletter$", MessageQueueTransactionType.Single),
        })
        {
            using var purged = NewQueue(transactional: type == MessageQueueTransactionType.Single);
            var message = new Message("") { Label = path, UseDeadLetterQueue = true };
            purged.Send(message, type);
            purged.Purge();
            Check.Equal("", Labels(purged));
            Check.Equal(path, new MessageQueue(path).ReceiveById(message.Id).Label);
        }
        using var journal = new MessageQueue(@".\Journal$");
        Check.Equal($"MACHINE={MessageQueue.GetMachineId(".")};JOURNAL", journal.FormatName);
        Check.True(journal.CanRead && !journal.CanWrite);
    }

    [Test]
    static void PublicQueuesAreFoundByEachCriterion()
    {
        var category = Guid.NewGuid();
        string label = $"label {category}";
        using var queue = MessageQueue.Create($@".\{category}");
        (queue.Label, queue.Category) = (label, category);
        bool Finds(MessageQueueCriteria criteria) =>
            MessageQueue.GetPublicQueues(criteria).Any(each => each.Id == queue.Id);

        Check.Equal(queue.Id, MessageQueue.GetPublicQueuesByCategory(category).Single().Id);
        Check.Equal($"{category}", MessageQueue.GetPublicQueuesByLabel(label).Single().QueueName);
        Check.True(Finds(new() { MachineName = "." }) && Finds(new()));
        Check.True(Finds(new() { CreatedAfter = queue.CreateTime.AddSeconds(-1) }));
        Check.True(Finds(new() { ModifiedBefore = DateTime.Now.AddHours(1) }));
        Check.True(!Finds(new() { CreatedBefore = queue.CreateTime }));
        Check.True(!Finds(new() { ModifiedAfter = queue.LastModifyTime }));
        Check.True(MessageQueue.Exists("Label:" + label));
        new MessageQueue("LABEL:" + label).Send("", "by label");
        Check.Equal("by label", Labels(queue));

        using var twin = MessageQueue.Create($@".\twin{category}");
        twin.Label = label;
        Check.Throws<InvalidOperationException>(() => new MessageQueue("Label:" + label).Send(""));
        using var enumerator = MessageQueue.GetMessageQueueEnumerator(new() { Label = label });
        Check.Throws<InvalidOperationException>(() => _ = enumerator.Current);
        Check.True(enumerator.MoveNext() && enumerator.MoveNext() && !enumerator.MoveNext());
        enumerator.Reset();
        Check.True(enumerator.MoveNext());
    }

    [Test]
    static void PropertiesAreWrittenAtOnceAndReadUntilRefresh()
    {
        static object Settings(MessageQueue q) => (q.Authenticate, q.BasePriority, q.EncryptionRequired, q.Label,
            q.MaximumJournalSize, q.MaximumQueueSize, q.MulticastAddress, q.UseJournalQueue).ToString();
        using var queue = NewQueue();
        using var other = new MessageQueue(queue.Path);
        const string Defaults = "(False, 0, Optional, , 4294967295, 4294967295, , False)";
        Check.Equal(Defaults, Settings(other));

        (queue.Authenticate, queue.BasePriority, queue.EncryptionRequired) = (true, -3, EncryptionRequired.None);
        (queue.Label, queue.MaximumJournalSize, queue.MaximumQueueSize) = ("é😀", 5, 3_000_000_000);
        (queue.MulticastAddress, queue.UseJournalQueue) = ("234.1.1.1:8001", true);
        Check.Equal(Defaults, Settings(other));
        other.Refresh();
        Check.Equal($"(True, {-3}, None, é😀, 5, 3000000000, 234.1.1.1:8001, True)", Settings(other));

        queue.MulticastAddress = "";
        Check.Equal("", queue.MulticastAddress);
        Check.True((DateTime.Now - queue.CreateTime).Duration() < TimeSpan.FromMinutes(5));
        Check.Throws<ArgumentException>(() => queue.MaximumQueueSize = -1);
        Check.Throws<ArgumentNullException>(() => queue.Label = null!);
    }

    [Test]
    static void ANewPathOrQueueNameMovesTheObject()
    {
        using MessageQueue first = NewQueue(false, "first"), second = NewQueue(false, "second");
        using var queue = new MessageQueue { Path = first.Path };
        Check.Equal("first", queue.Peek(Now).Label);
        queue.QueueName = second.QueueName;
        Check.Equal((second.Path, "second"), (queue.Path, queue.Peek(Now).Label));
    }

    [Test]
    static void AccessAndShareModesHold()
    {
        using var queue = NewQueue(false, "a");
        using var sender = new MessageQueue(queue.Path, false, true, QueueAccessMode.Send);
        using var peeker = new MessageQueue(queue.Path, QueueAccessMode.Peek);
        Check.Equal((false, true, true, false), (sender.CanRead, sender.CanWrite, peeker.CanRead, peeker.CanWrite));
        Fails(AccessDenied, () => sender.Peek(Now));
        Fails(AccessDenied, () => peeker.Send(""));
        Fails(AccessDenied, () => peeker.Receive(Now));

        using var exclusive = new MessageQueue(queue.Path, sharedModeDenyReceive: true);
        Check.True(exclusive.CanRead && !queue.CanRead);
        Fails(SharingViolation, () => queue.Receive(Now));
        exclusive.Close();
        MessageQueue.ClearConnectionCache();
        Check.Equal("a", queue.Receive(Now).Label);
        queue.Dispose();
        Check.Throws<ObjectDisposedException>(() => queue.Send(""));
    }

    [Test]
    static void ThreadsThatEachCloseASharedObjectSendEachMessageOnce()
    {
        using var queue = NewQueue();
        Parallel.For(0, 8000, _ =>
        {
            queue.Send(new Message());
            queue.Close();
        });
        Check.Equal(8000, queue.GetAllMessages().Length);
    }

    [Test]
    static void AStaleHandleFollowsThePathToTheNewQueue()
    {
        foreach (string path in new[] { NewPath(), $@".\public{Guid.NewGuid()}" })
        {
            using var queue = MessageQueue.Create(path);
            Action[] reads =
            [
                () => Check.Equal("new", queue.Receive(Now).Label),
                () => Check.Equal("new", queue.EndReceive(queue.BeginReceive(Long)).Label),
                () => Check.Equal("new", Labels(queue)),
            ];
            foreach (Action read in reads)
            {
                Check.True(queue.CanRead && queue.CanWrite);
                MessageQueue.Delete(path);
                MessageQueue.Create(path);
                queue.Send("", "new");
                read();
            }
            queue.Purge();
            var waiting = Blocked(queue.Receive);
            MessageQueue.Delete(path);
            Fails(QueueDeleted, () => waiting.Outcome());
            Fails(QueueDeleted, () => queue.Send(""));
            Fails(QueueNotFound, () => queue.Send(""));
        }
    }

    [Test]
    static void GrantsAreKeptAndDenialsRefused()
    {
        using var queue = NewQueue();
        int[] Masks()
        {
            byte[] descriptor = new byte[1024];
            Check.Equal(0, Native.MQGetQueueSecurity(queue.FormatName, 4, descriptor, descriptor.Length, out _));
            return [.. SecurityDescriptor.ReadDacl(descriptor).Select(ace => ace.Mask)];
        }
        const int Full = (int)MessageQueueAccessRights.FullControl;
        queue.SetPermissions("Everyone", MessageQueueAccessRights.FullControl);
        queue.SetPermissions("ANONYMOUS LOGON", MessageQueueAccessRights.WriteMessage, AccessControlEntryType.Allow);
        queue.SetPermissions(@"CORP\orders-service", MessageQueueAccessRights.ReceiveMessage);
        Fails(UnsupportedOperation,
            () => queue.SetPermissions("Everyone", MessageQueueAccessRights.DeleteQueue, AccessControlEntryType.Deny));
        Check.Equal([Full, 4, 3], Masks());
        queue.ResetPermissions();
        Check.Equal([Full], Masks());
    }
}
