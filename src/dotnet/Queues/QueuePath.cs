namespace System.Messaging;

/// <summary>Turns the forms of a Path that only .NET has into format names. The library parses the rest.</summary>
internal static class QueuePath
{
    public const string FormatNamePrefix = "FormatName:";
    public const string LabelPrefix = "Label:";
    private const string Journal = ";JOURNAL";

    public static bool IsPathName(string path) =>
        After(FormatNamePrefix, path) is null && After(LabelPrefix, path) is null;

    /// <summary>The rest of the path, or null if it does not start with the prefix.</summary>
    public static string? After(string prefix, string path)
    {
        string trimmed = path.TrimStart();
        return trimmed.StartsWith(prefix, StringComparison.OrdinalIgnoreCase) ? trimmed[prefix.Length..] : null;
    }

    public static string Checked(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        if (IsPathName(Native.Name(path)) && path.AsSpan().Count('\\') is < 1 or > 3)
        {
            throw new ArgumentException(
                $@"""{path}"" is not a queue's path. Write computer\private$\name, computer\name, FormatName:... " +
                "or Label:...", nameof(path));
        }
        return path;
    }

    public static string ToFormatName(string path)
    {
        if (After(FormatNamePrefix, Native.Name(path)) is { } formatName)
        {
            return formatName;
        }
        if (After(LabelPrefix, path) is { } label)
        {
            return WithLabel(label)?.FormatName
                ?? throw new InvalidOperationException($"No public queue has the label \"{label}\".");
        }
        if (path.TrimEnd().EndsWith(Journal, StringComparison.OrdinalIgnoreCase))
        {
            return Resolve(path.TrimEnd()[..^Journal.Length]) + Journal;
        }
        int last = path.LastIndexOf('\\');
        string parent = path[..Math.Max(last, 0)];
        bool parentIsComputer = !parent.Contains('\\');
        return path[(last + 1)..].TrimEnd().ToUpperInvariant() switch
        {
            "JOURNAL$" when !parentIsComputer => Resolve(parent) + Journal,
            "JOURNAL$" => SystemQueue(parent, "JOURNAL"),
            "DEADLETTER$" when parentIsComputer => SystemQueue(parent, "DEADLETTER"),
            "XACTDEADLETTER$" when parentIsComputer => SystemQueue(parent, "DEADXACT"),
            _ => Resolve(path),
        };
    }

    public static MessageQueue? WithLabel(string label) => MessageQueue.GetPublicQueuesByLabel(label) switch
    {
        [] => null,
        [var queue] => queue,
        var queues => throw new InvalidOperationException(
            $"{queues.Length} public queues have the label \"{label}\". Name one by its path."),
    };

    /// <summary>A computer's name as the C API takes it, where null is this one.</summary>
    public static string? Computer(string machineName)
    {
        if (string.IsNullOrWhiteSpace(machineName) || machineName.Contains('\\'))
        {
            throw new ArgumentException($"\"{machineName}\" is not a computer's name.", nameof(machineName));
        }
        return machineName.Trim() == "." ? null : Native.Name(machineName);
    }

    private static string SystemQueue(string computer, string suffix) =>
        $"MACHINE={MessageQueue.GetMachineId(computer)};{suffix}";

    private static unsafe string Resolve(string pathName)
    {
        for (int length = 256; ;)
        {
            fixed (char* buffer = new char[length])
            {
                int result = Native.MQPathNameToFormatName(pathName, buffer, ref length);
                if (result != (int)MessageQueueErrorCode.FormatNameBufferTooSmall)
                {
                    Native.Check(result);
                    return new string(buffer);
                }
            }
        }
    }
}
