using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;

namespace System.Messaging;

// Sending.
public partial class MessageQueue
{
    private DefaultPropertiesToSend? defaultPropertiesToSend;
    private IMessageFormatter? formatter;

    [AllowNull]
    public DefaultPropertiesToSend DefaultPropertiesToSend
    {
        get => defaultPropertiesToSend ??= new DefaultPropertiesToSend();
        set => defaultPropertiesToSend = value;
    }

    [AllowNull, DefaultValue(null)]
    public IMessageFormatter Formatter
    {
        get => formatter ??= new XmlMessageFormatter();
        set => formatter = value;
    }

    public void Send(object obj) => Send(obj, MessageQueueTransactionType.None);

    public void Send(object obj, MessageQueueTransaction transaction) => SendIn(obj, null, Lend(transaction));

    public void Send(object obj, MessageQueueTransactionType transactionType) =>
        SendIn(obj, null, TransactionArgument.Of(transactionType));

    public void Send(object obj, string label) => Send(obj, label, MessageQueueTransactionType.None);

    public void Send(object obj, string label, MessageQueueTransaction transaction) =>
        SendIn(obj, label ?? throw new ArgumentNullException(nameof(label)), Lend(transaction));

    public void Send(object obj, string label, MessageQueueTransactionType transactionType) =>
        SendIn(obj, label ?? throw new ArgumentNullException(nameof(label)), TransactionArgument.Of(transactionType));

    /// <summary>Code for both kinds of queue often begins its transaction only for a transactional one.</summary>
    internal TransactionArgument Lend(MessageQueueTransaction transaction)
    {
        ArgumentNullException.ThrowIfNull(transaction);
        return transaction.Status == MessageQueueTransactionStatus.Initialized && !Transactional
            ? default
            : transaction.Lend();
    }

    private void SendIn(object obj, string? label, TransactionArgument transaction)
    {
        using (transaction)
        {
            Message message = obj as Message ?? DefaultPropertiesToSend.NewMessage(obj);
            if (label is not null)
            {
                message.Label = label;
            }
            message.WriteBody(Formatter);
            using PropertySet properties = message.ToProperties();
            message.TakeSentProperties(WithHandle(forSending: true, (properties, transaction), static (queue, call) =>
            {
                queue.Check(Native.MQSendMessage(queue.Value, call.properties.Pointer, call.transaction.Pointer));
                return call.properties;
            }));
        }
    }
}
