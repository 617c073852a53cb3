using System.Diagnostics;

namespace Mqport.Tests;

/// <summary>Another process of this program, on the same store. It runs one static method, and ends.</summary>
sealed class Child : IDisposable
{
    public const string Option = "--child";

    Child(Process process) => Process = process;

    /// <summary>Its standard input and output are pipes.</summary>
    public Process Process { get; }

    /// <summary>The method is not a lambda, and its parameters are strings.</summary>
    public static Child Start(Delegate method, params string[] arguments)
    {
        string[] command =
            [typeof(Child).Assembly.Location, Option, method.Method.DeclaringType!.FullName!, method.Method.Name];
        return new Child(Process.Start(new ProcessStartInfo(Environment.ProcessPath!, command.Concat(arguments))
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
        })!);
    }

    /// <summary>Runs the method to its end, and gives what it printed.</summary>
    public static string Run(Delegate method, params string[] arguments)
    {
        using var child = Start(method, arguments);
        return child.Finish();
    }

    /// <summary>Checks that the process ends with status 0, and gives the rest of what it printed.</summary>
    public string Finish()
    {
        var output = Process.StandardOutput.ReadToEndAsync();
        Check.True(Process.WaitForExit(TimeSpan.FromSeconds(30)), "the child process ended");
        Check.Equal(0, Process.ExitCode);
        return output.Result.TrimEnd();
    }

    /// <summary>Ends the process with SIGKILL, if it is still running.</summary>
    public void Dispose()
    {
        Process.Kill();
        Process.WaitForExit();
        Process.Dispose();
    }
}
