using System.Messaging;

namespace Mqport.Tests;

static class QueueFixture
{
    public static readonly TimeSpan Long = TimeSpan.FromSeconds(20);
    public static readonly TimeSpan Now = TimeSpan.Zero;

    public static string NewPath() => $@".\private$\q{Guid.NewGuid():N}";

    public static MessageQueue NewQueue(bool transactional = false, params string[] labels)
    {
        var queue = MessageQueue.Create(NewPath(), transactional);
        queue.Formatter = new XmlMessageFormatter([typeof(string)]);
        var type = transactional ? MessageQueueTransactionType.Single : MessageQueueTransactionType.None;
        foreach (string label in labels)
        {
            queue.Send(label, label, type);
        }
        return queue;
    }

    public static string Labels(MessageQueue queue) =>
        string.Join(' ', queue.GetAllMessages().Select(each => each.Label));

    public static MessageQueueException Fails(MessageQueueErrorCode code, Action action)
    {
        var error = Check.Throws<MessageQueueException>(action);
        Check.Equal(code, error.MessageQueueErrorCode, $"the code of \"{error.Message}\"");
        return error;
    }

    /// <summary>Starts a call on a thread of its own, and returns once Linux shows that thread asleep.</summary>
    public static Task<T> Blocked<T>(Func<T> call)
    {
        var status = new TaskCompletionSource<string>();
        var task = Task.Factory.StartNew(() =>
        {
            status.SetResult($"/proc/{new FileInfo("/proc/thread-self").LinkTarget}/stat");
            return call();
        }, TaskCreationOptions.LongRunning);
        for (int asleep = 0; asleep < 10; Thread.Sleep(2))
        {
            Check.True(!task.IsCompleted, $"the call blocks ({task.Exception?.InnerException})");
            asleep = File.ReadAllText(status.Task.Result).Contains(") S ") ? asleep + 1 : 0;
        }
        return task;
    }

    public static T Outcome<T>(this Task<T> task) => task.WaitAsync(Long).GetAwaiter().GetResult();
}
