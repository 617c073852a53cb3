using System.Runtime.Serialization.Formatters;

// The two styles are obsolete in .NET 8, but part of the API.
#pragma warning disable SYSLIB0050

namespace System.Messaging;

/// <summary>Lets a program compile, and refuses to read or write.</summary>
public class BinaryMessageFormatter(FormatterAssemblyStyle topObjectFormat, FormatterTypeStyle typeFormat)
    : IMessageFormatter
{
    public BinaryMessageFormatter() : this(FormatterAssemblyStyle.Simple, FormatterTypeStyle.TypesWhenNeeded) { }

    public FormatterAssemblyStyle TopObjectFormat { get; set; } = topObjectFormat;

    public FormatterTypeStyle TypeFormat { get; set; } = typeFormat;

    public bool CanRead(Message message) => throw Refusal();

    public object Read(Message message) => throw Refusal();

    public void Write(Message message, object obj) => throw Refusal();

    public object Clone() => new BinaryMessageFormatter(TopObjectFormat, TypeFormat);

    private static NotSupportedException Refusal() => new(
        "BinaryMessageFormatter is not supported, because .NET has withdrawn BinaryFormatter as unsafe. "
        + "Use XmlMessageFormatter, an IMessageFormatter of your own, or BodyStream.");
}
