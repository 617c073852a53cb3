using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Mqport.Tests;

sealed class CheckFailedException(string message, Exception? cause = null) : Exception(message, cause);

static class Check
{
    public static void True([DoesNotReturnIf(false)] bool condition,
        [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new CheckFailedException($"Not true: {what}");
        }
    }

    /// <summary>Arrays and other sequences are compared item by item.</summary>
    public static void Equal<T>(T expected, T actual, [CallerArgumentExpression(nameof(actual))] string what = "")
    {
        if (!Same(expected, actual))
        {
            throw new CheckFailedException($"{what} is {Show(actual)}, not {Show(expected)}");
        }
    }

    public static void Contains(string part, string text, [CallerArgumentExpression(nameof(text))] string what = "") =>
        True(text.Contains(part, StringComparison.Ordinal), $"{what}, which is {Show(text)}, contains {Show(part)}");

    /// <summary>The exception must be of exactly this type.</summary>
    public static T Throws<T>(Action action, [CallerArgumentExpression(nameof(action))] string what = "")
        where T : Exception
    {
        try
        {
            action();
        }
        catch (Exception error)
        {
            return error.GetType() == typeof(T)
                ? (T)error
                : throw new CheckFailedException($"{what} threw {error.GetType().Name}, not {typeof(T).Name}", error);
        }
        throw new CheckFailedException($"{what} did not throw {typeof(T).Name}");
    }

    static bool Same(object? left, object? right) =>
        Items(left) is { } lefts && Items(right) is { } rights
            ? lefts.Count == rights.Count && lefts.Zip(rights, Same).All(same => same)
            : Equals(left, right);

    static string Show(object? value) =>
        Items(value) is { } items ? $"[{string.Join(", ", items.Take(50).Select(Show))}]"
        : value is string ? $"\"{value}\""
        : value?.ToString() ?? "null";

    static List<object?>? Items(object? value) =>
        value is IEnumerable items and not string ? items.Cast<object?>().ToList() : null;
}
