using System.Diagnostics;
using System.Reflection;

namespace Mqport.Tests;

/// <summary>Marks a test: a static method with no parameters, which may return a Task.</summary>
[AttributeUsage(AttributeTargets.Method)]
sealed class TestAttribute : Attribute;

/// <summary>Runs, one at a time, the tests whose "Class.Method" contains the argument.</summary>
static class Program
{
    const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
    static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    static int Main(string[] arguments)
    {
        if (arguments is [Child.Option, var type, var method, .. var rest])
        {
            Call(Type.GetType(type, throwOnError: true)!.GetMethod(method, AnyStatic)!, rest);
            return Environment.ExitCode;
        }
        if (Environment.GetEnvironmentVariable("MQPORT_STORE") is null)
        {
            Console.Error.WriteLine("MQPORT_STORE is not set. Start these tests with tests/dotnet/run.");
            return 2;
        }

        var tests = typeof(Program).Assembly.GetTypes()
            .SelectMany(each => each.GetMethods(AnyStatic | BindingFlags.Instance | BindingFlags.DeclaredOnly))
            .Where(each => each.IsDefined(typeof(TestAttribute)))
            .Where(each => NameOf(each).Contains(arguments.FirstOrDefault(""), StringComparison.OrdinalIgnoreCase))
            .OrderBy(NameOf, StringComparer.Ordinal)
            .ToList();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

    static void Call(MethodInfo method, object[] arguments) =>
        (method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null) as Task)
            ?.GetAwaiter().GetResult();

    static bool Passes(MethodInfo test)
    {
        Exception? failure = null;
        var watch = Stopwatch.StartNew();
        // A thread of its own, so that a test can be given up on, and leaves no ambient transaction to the next.
        var thread = new Thread(() =>
        {
            try
            {
                Call(test, []);
            }
            catch (Exception error)
            {
                failure = error;
            }
        });
        thread.IsBackground = true;
        thread.Start();
        if (!thread.Join(Patience))
        {
            failure = new TimeoutException($"The test was still running after {Patience.TotalSeconds} s.");
        }
        Console.WriteLine($"{(failure is null ? "ok    " : "FAILED")} {NameOf(test)} ({watch.ElapsedMilliseconds} ms)");
        if (failure is not null)
        {
            Console.WriteLine(failure);
        }
        return failure is null;
    }
}
