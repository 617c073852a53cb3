// Times a send and receive of 1 KiB from .NET and from C, by turns. The arguments are from_c and a store for it.
using System.Diagnostics;
using System.Globalization;
using System.Messaging;

const int WarmUpRounds = 10, Rounds = 15;

using var fromC = Process.Start(new ProcessStartInfo(args[0])
{
    RedirectStandardInput = true,
    RedirectStandardOutput = true,
    Environment = { ["MQPORT_STORE"] = args[1] },
})!;
using var queue = MessageQueue.Create(@".\private$\bench");
byte[] sent = new byte[1024], received = new byte[1024];
new Random(1).NextBytes(sent);

Console.WriteLine("| Delivery | From C | From .NET | Ratio | Range of the ratio |\n|---|--:|--:|--:|--:|");
foreach (var (name, recoverable, count) in new[] { ("Express", false, 5000), ("Recoverable", true, 200) })
{
    var rounds = Enumerable.Range(0, WarmUpRounds + Rounds)
        .Select(_ => (C: TimeC(recoverable, count), Dotnet: TimeDotnet(recoverable, count)))
        .ToList()[WarmUpRounds..];
    var ratios = rounds.ConvertAll(round => round.Dotnet / round.C);
    Console.WriteLine($"| {name} | {Median(rounds.Select(round => round.C)):F1} µs " +
        $"| {Median(rounds.Select(round => round.Dotnet)):F1} µs " +
        $"| {Median(ratios):F2} | {ratios.Min():F2} to {ratios.Max():F2} |");
}
fromC.StandardInput.Close();
fromC.WaitForExit();

static double Median(IEnumerable<double> values) => values.Order().ElementAt(Rounds / 2);

double TimeC(bool recoverable, int count)
{
    fromC.StandardInput.WriteLine($"{(recoverable ? 1 : 0)} {count}");
    string answer = fromC.StandardOutput.ReadLine() ?? throw new IOException("The C program has ended.");
    return double.Parse(answer, CultureInfo.InvariantCulture) / count;
}

// With the default property filter, which reads more than the C program does.
double TimeDotnet(bool recoverable, int count)
{
    var watch = Stopwatch.StartNew();
    for (int i = 0; i < count; i++)
    {
        using var outgoing = new Message { BodyStream = new MemoryStream(sent), Recoverable = recoverable };
        queue.Send(outgoing);
        using var incoming = queue.Receive(TimeSpan.Zero);
        incoming.BodyStream.ReadExactly(received);
        if (!received.AsSpan().SequenceEqual(sent))
        {
            throw new InvalidDataException("What was received is not what was sent.");
        }
    }
    return watch.Elapsed.TotalMicroseconds / count;
}
