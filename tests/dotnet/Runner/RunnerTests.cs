namespace Mqport.Tests;

static class RunnerTests
{
    [Test]
    static void ChecksCanFail()
    {
        Check.Throws<CheckFailedException>(() => Check.Equal<int[]>([1, 2], [1, 3]));
        Check.Throws<CheckFailedException>(() => Check.Equal<int[]>([1, 2], [1]));
        Check.Throws<CheckFailedException>(() => Check.Throws<ArgumentException>(() => { }));
        Check.Throws<CheckFailedException>(() => Check.Throws<Exception>(() => throw new FormatException()));
    }

    static void PrintVariable(string name) => Console.WriteLine(Environment.GetEnvironmentVariable(name));

    [Test]
    static void AChildHasTheSameStore() =>
        Check.Equal(Environment.GetEnvironmentVariable("MQPORT_STORE"), Child.Run(PrintVariable, "MQPORT_STORE"));
}
