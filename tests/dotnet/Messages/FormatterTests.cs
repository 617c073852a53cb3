using System.Diagnostics;
using System.Messaging;
using System.Text;
using System.Text.Json;
using System.Xml;

namespace Mqport.Tests;

public record Parcel
{
    public int Weight { get; set; }
    public Parcel? Inner { get; set; }
}

static class FormatterTests
{
    static Message WithBytes(byte[] bytes, IMessageFormatter formatter, int type = 0) =>
        new() { BodyStream = new MemoryStream(bytes), Formatter = formatter, BodyType = type };

    static Message WithXml(string xml) =>
        WithBytes(Encoding.UTF8.GetBytes(xml), new XmlMessageFormatter([typeof(Parcel), typeof(string)]));

    [Test]
    static void XmlIsTheDefaultAndHasWindowsLineEnds()
    {
        using var carrier = new Carrier();
        string Text(object body) => Encoding.UTF8.GetString(Carrier.BytesOf(carrier.Carry(body)));
        Check.Equal("<?xml version=\"1.0\"?>\r\n<string>caf\u00e9 &lt;</string>", Text("caf\u00e9 <"));
        Check.Contains("\">\r\n  <Weight>3</Weight>\r\n</Parcel>", Text(new Parcel { Weight = 3 }));
    }

    [Test]
    static void XmlReadsItsTargetTypes()
    {
        using var carrier = new Carrier();
        var formatter = new XmlMessageFormatter(["System.String,mscorlib", "System.Int32, mscorlib"])
        {
            TargetTypes = [typeof(Parcel)],
        };
        foreach (object body in new object[] { "a\r\nb\n\u0001\U0001F600", "", 7, new Parcel { Inner = new() } })
        {
            Message got = carrier.Carry(new Message(body));
            got.Formatter = formatter;
            Check.True(formatter.CanRead(got));
            Check.Equal(body, got.Body);
        }
        foreach (Encoding encoding in new[] { Encoding.UTF8, Encoding.Unicode })
        {
            byte[] marked = [.. encoding.Preamble, .. encoding.GetBytes("<string>\u00e9</string>")];
            Check.Equal("\u00e9", WithBytes(marked, formatter).Body);
        }
    }

    [Test]
    static void AChangedBodyIsWrittenAgain()
    {
        using var carrier = new Carrier();
        carrier.Queue.Formatter = new XmlMessageFormatter([typeof(Parcel)]);
        Message got = carrier.Carry(new Parcel { Weight = 1 });
        ((Parcel)got.Body).Weight++;
        Check.Equal(new Parcel { Weight = 2 }, carrier.Carry(got).Body);
    }

    [Test]
    static void XmlNamesWhatItCannotRead()
    {
        Check.Contains("TargetTypes", Check.Throws<InvalidOperationException>(
            () => _ = WithBytes("<int>1</int>"u8.ToArray(), new XmlMessageFormatter()).Body).Message);
        Check.Contains("<int>", Check.Throws<InvalidOperationException>(
            () => _ = WithXml("<int>1</int>").Body).Message);
        Check.Contains("DTD", Check.Throws<XmlException>(
            () => _ = WithXml("<!DOCTYPE string [<!ENTITY a 'b'>]><string>&a;</string>").Body).Message);
        foreach (Message message in new[] { WithXml("<int>1</int>"), WithXml("{}"), WithXml("") })
        {
            Check.True(!message.Formatter!.CanRead(message));
        }

        string Times(int count, string text) => string.Concat(Enumerable.Repeat(text, count));
        Message Nested(int depth) => WithXml($"<Parcel>{Times(depth, "<Inner>")}{Times(depth, "</Inner>")}</Parcel>");
        Check.True(Nested(1000).Body is Parcel);
        Check.Contains("nested", Check.Throws<InvalidOperationException>(
            () => _ = Nested(200_000).Body).InnerException!.Message);
    }

    [Test]
    static void ActiveXCarriesEachType()
    {
        using var carrier = new Carrier();
        carrier.Queue.Formatter = new ActiveXMessageFormatter();
        object[] bodies =
        {
            "", "a\n", "a\0b\0", "\U0001F600\ud800", new byte[] { 0, 1 }, Array.Empty<byte>(), true, false, (sbyte)-1,
            (byte)200, (short)-2, (ushort)2, -3, 3u, -4L, 4UL, 1.5f, 2.5, 12.3456m, new DateTime(2001, 2, 3, 4, 5, 6),
            Guid.NewGuid(),
        };
        foreach (object body in bodies)
        {
            Check.Equal(body, carrier.Carry(body).Body);
        }
        Check.Contains("Parcel", Check.Throws<InvalidOperationException>(
            () => carrier.Queue.Send(new Parcel())).Message);
        foreach (int type in new[] { 0, 3, 7, 8, 68 })
        {
            Message odd = WithBytes([1, 2, 3], carrier.Queue.Formatter, type);
            Check.True(!odd.Formatter!.CanRead(odd));
            Check.Contains("3 bytes", Check.Throws<InvalidOperationException>(() => _ = odd.Body).Message);
        }
    }

    [Test]
    static void ActiveXAgreesWithTheComObjects()
    {
        (object Value, string Script)[] bodies =
        {
            ("h\u00e9\n", "\"h\" & ChrW(233) & vbLf"), (true, "True"), ((byte)200, "CByte(200)"),
            ((short)-2, "CInt(-2)"), (70000, "CLng(70000)"), (1.5f, "CSng(1.5)"), (2.5, "CDbl(2.5)"),
            (12.25m, "CCur(12.25)"), (new DateTime(2001, 2, 3), "DateSerial(2001, 2, 3)"),
        };
        using Carrier there = new(), back = new();
        there.Queue.Formatter = back.Queue.Formatter = new ActiveXMessageFormatter();
        Array.ForEach(bodies, body => there.Queue.Send(body.Value));
        there.Queue.Send(new byte[] { 1, 2, 3 });
        RunScript($"""
            Set info = CreateObject("MSMQ.MSMQQueueInfo")
            info.FormatName = "{there.Queue.FormatName}"
            Set source = info.Open(1, 0)
            Set info = CreateObject("MSMQ.MSMQQueueInfo")
            info.FormatName = "{back.Queue.FormatName}"
            Set target = info.Open(2, 0)
            Sub Answer(body, agreed)
                Set reply = CreateObject("MSMQ.MSMQMessage")
                reply.Body = body
                reply.Label = CStr(agreed)
                reply.Send target
            End Sub
            For Each expected In Array({string.Join(", ", bodies.Select(body => body.Script))})
                got = source.Receive(0, False, True, 0).Body
                Answer expected, VarType(got) = VarType(expected) And got = expected
            Next
            got = source.Receive(0, False, True, 0).Body
            Answer got, VarType(got) = vbArray + vbByte
            """);
        foreach (object expected in bodies.Select(body => body.Value).Append(new byte[] { 1, 2, 3 }))
        {
            Message reply = back.Take();
            Check.Equal(expected, reply.Body);
            Check.Equal("True", reply.Label, $"the script's verdict on {expected}");
        }
    }

    [Test]
    static void AProgramsOwnFormatterIsUsed()
    {
        using var carrier = new Carrier();
        carrier.Queue.Formatter = new JsonFormatter();
        var message = new Message { Body = new Parcel { Weight = 5 } };
        carrier.Carry(message);
        Message got = carrier.Carry(message);
        Check.Equal("""{"Weight":5,"Inner":null}"""u8.ToArray(), Carrier.BytesOf(got));
        Check.Equal(message.Body, got.Body);
    }

    static void RunScript(string text)
    {
        string file = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid():N}.vbs");
        File.WriteAllText(file, text);
        using var host = Process.Start(Environment.GetEnvironmentVariable("MQPORT_COMMAND")!, ["run", file]);
        host.WaitForExit();
        File.Delete(file);
        Check.Equal(0, host.ExitCode);
    }

    sealed class JsonFormatter : IMessageFormatter
    {
        public bool CanRead(Message message) => true;

        public object? Read(Message message) => JsonSerializer.Deserialize<Parcel>(message.BodyStream);

        public void Write(Message message, object obj) => JsonSerializer.Serialize(message.BodyStream, obj);

        public object Clone() => this;
    }
}
