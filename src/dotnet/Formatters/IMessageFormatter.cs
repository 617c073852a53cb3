namespace System.Messaging;

/// <summary>Turns an object into a message's BodyStream and BodyType, and back.</summary>
public interface IMessageFormatter : ICloneable
{
    bool CanRead(Message message);

    object? Read(Message message);

    void Write(Message message, object obj);
}
