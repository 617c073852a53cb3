using System.ComponentModel;

namespace System.Messaging;

/// <summary>The ITransaction* of one send or receive. It outlives a commit or abort on another thread.</summary>
internal readonly struct TransactionArgument : IDisposable
{
    private readonly TransactionHandle? handle;

    public TransactionArgument(TransactionHandle transaction)
    {
        bool added = false;
        transaction.DangerousAddRef(ref added);
        handle = transaction;
        Pointer = transaction.Value;
    }

    private TransactionArgument(nint constant) => Pointer = constant;

    public nint Pointer { get; }

    public static TransactionArgument Of(MessageQueueTransactionType transactionType) => transactionType switch
    {
        MessageQueueTransactionType.None or MessageQueueTransactionType.Single => new((nint)transactionType),
        MessageQueueTransactionType.Automatic => AmbientTransaction.Join(),
        _ => throw new InvalidEnumArgumentException(
            nameof(transactionType), (int)transactionType, typeof(MessageQueueTransactionType)),
    };

    public void Dispose() => handle?.DangerousRelease();
}
