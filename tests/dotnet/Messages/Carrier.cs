using System.Messaging;

namespace Mqport.Tests;

/// <summary>A new queue that retrieves every property, and is deleted afterwards.</summary>
sealed class Carrier : IDisposable
{
    public Carrier(bool transactional = false)
    {
        Queue = MessageQueue.Create($@".\private$\carrier-{Guid.NewGuid():N}", transactional);
        Queue.MessageReadPropertyFilter.SetAll();
    }

    public MessageQueue Queue { get; }

    public Message Take() => Queue.Receive(TimeSpan.FromSeconds(10));

    /// <summary>Sends a message or a body, and receives it.</summary>
    public Message Carry(object message)
    {
        Queue.Send(
            message, Queue.Transactional ? MessageQueueTransactionType.Single : MessageQueueTransactionType.None);
        return Take();
    }

    public static byte[] BytesOf(Message message) => ((MemoryStream)message.BodyStream).ToArray();

    public void Dispose()
    {
        MessageQueue.Delete(Queue.Path);
        Queue.Dispose();
    }
}
