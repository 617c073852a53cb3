using System.Collections;

namespace System.Messaging;

// Going through the messages.
public partial class MessageQueue
{
    private const string UseEnumerator2 = "Its RemoveCurrent does not move on. Use GetMessageEnumerator2.";

    public Message[] GetAllMessages()
    {
        using MessageEnumerator enumerator = GetMessageEnumerator2();
        var messages = new List<Message>();
        while (enumerator.MoveNext())
        {
            messages.Add(enumerator.Current);
        }
        return [.. messages];
    }

    [Obsolete(UseEnumerator2)]
    public IEnumerator GetEnumerator() => GetMessageEnumerator();

    [Obsolete(UseEnumerator2)]
    public MessageEnumerator GetMessageEnumerator() => new(this, removalMovesOn: false);

    public MessageEnumerator GetMessageEnumerator2() => new(this, removalMovesOn: true);
}
