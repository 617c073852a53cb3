// A transactional worker with retries. It turns each order, a number of teas, into an invoice.
// Taking the order and sending the invoice commit together, so it can be killed at any moment.
// To run it, make it the Program.cs of a project that has the package: see docs/dotnet.md.
using System.Messaging;

const int MostAttempts = 3;

using var orders = Open(@".\private$\orders");
using var invoices = Open(@".\private$\invoices");
using var poison = Open(@".\private$\poison");
orders.MessageReadPropertyFilter.AppSpecific = true;
Console.WriteLine("Waiting for orders. Ctrl-C stops.");

while (true)
{
    using var transaction = new MessageQueueTransaction();
    transaction.Begin();
    using var order = orders.Receive(transaction);
    int attempt = order.AppSpecific + 1;
    Console.WriteLine($"{order.Label}: attempt {attempt}");
    try
    {
        invoices.Send(Invoice((string)order.Body, attempt), order.Label, transaction);
    }
    catch (Exception error) when (error is not MessageQueueException)
    {
        // The count of attempts travels in the message, so it outlives this process.
        Console.WriteLine($"{order.Label}: {error.Message}");
        order.AppSpecific = attempt;
        (attempt < MostAttempts ? orders : poison).Send(order, transaction);
    }
    transaction.Commit();
}

static MessageQueue Open(string path)
{
    var queue = MessageQueue.Exists(path) ? new MessageQueue(path) : MessageQueue.Create(path, transactional: true);
    // C++ and scripts read and write this form of body.
    queue.Formatter = new ActiveXMessageFormatter();
    return queue;
}

// Stands for a call to a service that takes a while, and sometimes fails.
static string Invoice(string order, int attempt)
{
    Thread.Sleep(2);
    int teas = int.Parse(order);
    return teas % 5 == 0 && attempt == 1 ? throw new TimeoutException("The till is busy.") : $"{teas * 3} euros";
}
