using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Text;
using System.Xml;
using System.Xml.Serialization;

namespace System.Messaging;

/// <summary>Bodies as XmlSerializer writes them. It reads its target types, and those it has written.</summary>
public class XmlMessageFormatter : IMessageFormatter
{
    private static readonly ConcurrentDictionary<Type, XmlSerializer> Serializers = new();
    private static readonly ConcurrentDictionary<string, Type> TypesByName = new();

    private string[] targetTypeNames = [];
    private Type[] targetTypes = [];
    private ImmutableHashSet<Type> writtenTypes = [];

    public XmlMessageFormatter() { }

    public XmlMessageFormatter(string[] targetTypeNames) =>
        this.targetTypeNames = targetTypeNames ?? throw new ArgumentNullException(nameof(targetTypeNames));

    public XmlMessageFormatter(Type[] targetTypes) =>
        this.targetTypes = targetTypes ?? throw new ArgumentNullException(nameof(targetTypes));

    public string[] TargetTypeNames
    {
        get => targetTypeNames;
        set => targetTypeNames = value ?? throw new ArgumentNullException(nameof(value));
    }

    public Type[] TargetTypes
    {
        get => targetTypes;
        set => targetTypes = value ?? throw new ArgumentNullException(nameof(value));
    }

    public bool CanRead(Message message)
    {
        ArgumentNullException.ThrowIfNull(message);
        try
        {
            return SerializerFor(new BodyReader(Rewound(message))) is not null;
        }
        catch (XmlException)
        {
            return false;
        }
        finally
        {
            Rewound(message);
        }
    }

    public object Read(Message message)
    {
        ArgumentNullException.ThrowIfNull(message);
        try
        {
            // Not disposed, since that would close the message's stream.
            var reader = new BodyReader(Rewound(message));
            XmlSerializer serializer = SerializerFor(reader) ?? throw new InvalidOperationException(
                $"The body's root element is <{reader.LocalName}> in the namespace '{reader.NamespaceURI}', "
                + $"which is none of the formatter's target types: {string.Join(", ", ReadableTypes())}.");
            return serializer.Deserialize(reader)!;
        }
        finally
        {
            Rewound(message);
        }
    }

    public void Write(Message message, object obj)
    {
        ArgumentNullException.ThrowIfNull(message);
        ArgumentNullException.ThrowIfNull(obj);
        var stream = new MemoryStream();
        using (var writer = new XmlTextWriter(new WindowsText(stream)) { Formatting = Formatting.Indented })
        {
            SerializerOf(obj.GetType()).Serialize(writer, obj);
        }
        ImmutableInterlocked.Update(ref writtenTypes, static (types, type) => types.Add(type), obj.GetType());
        stream.Position = 0;
        message.BodyStream = stream;
        message.BodyType = 0;
    }

    public object Clone() => MemberwiseClone();

    private static XmlSerializer SerializerOf(Type type) =>
        Serializers.GetOrAdd(type, static key => new XmlSerializer(key));

    private static Stream Rewound(Message message)
    {
        Stream stream = message.BodyStream;
        if (stream.CanSeek)
        {
            stream.Position = 0;
        }
        return stream;
    }

    private IEnumerable<Type> ReadableTypes() => targetTypeNames
        .Select(name => TypesByName.GetOrAdd(name, static key => Type.GetType(key, throwOnError: true)!))
        .Concat(targetTypes).Concat(writtenTypes);

    private XmlSerializer? SerializerFor(XmlReader reader) => ReadableTypes().Any()
        ? ReadableTypes().Select(SerializerOf).FirstOrDefault(serializer => serializer.CanDeserialize(reader))
        : throw new InvalidOperationException(
            "The XmlMessageFormatter has no type to read the body as. Set its TargetTypes or TargetTypeNames.");

    /// <summary>UTF-8 as .NET Framework writes it: with CRLF, no BOM and no declared encoding.</summary>
    private sealed class WindowsText : StreamWriter
    {
        public WindowsText(Stream stream) : base(stream, leaveOpen: true) => NewLine = "\r\n";

        public override Encoding Encoding => null!;
    }

    /// <summary>Unlike XmlReader.Create's readers, this keeps the CRLFs and control characters in a string.</summary>
    private sealed class BodyReader : XmlTextReader
    {
        // XmlSerializer recurses, and a stack overflow would end the process at each attempt to read the message.
        private const int MaxDepth = 1000;

        public BodyReader(Stream stream) : base(stream)
        {
            DtdProcessing = DtdProcessing.Prohibit;
            XmlResolver = null;
            WhitespaceHandling = WhitespaceHandling.Significant;
        }

        public override bool Read() => Depth <= MaxDepth
            ? base.Read()
            : throw new XmlException($"The body's elements are nested more than {MaxDepth} deep.");
    }
}
