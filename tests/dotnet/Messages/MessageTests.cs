using System.ComponentModel;
using System.IO.Compression;
using System.Messaging;
using System.Reflection;

namespace Mqport.Tests;

static class MessageTests
{
    const string SomeId = @"01020304-0506-0708-090a-0b0c0d0e0f10\258";

    static IEnumerable<PropertyInfo> Choices =>
        typeof(MessagePropertyFilter).GetProperties().Where(choice => choice.PropertyType == typeof(bool));

    static object? Read(Message message, string name) => typeof(Message).GetProperty(name)!
        .GetMethod!.Invoke(message, BindingFlags.DoNotWrapExceptions, null, null, null);

    [Test]
    static void ANewMessageHasItsDefaults()
    {
        var message = new Message();
        Check.Equal(("", "", ""), (message.Id, message.Label, message.CorrelationId));
        Check.Equal((MessagePriority.Normal, AcknowledgeTypes.None), (message.Priority, message.AcknowledgeType));
        Check.Equal(Message.InfiniteTimeout, message.TimeToBeReceived);
        Check.Equal(Message.InfiniteTimeout, message.TimeToReachQueue);
        Check.True(message is { AttachSenderId: true, Recoverable: false, UseDeadLetterQueue: false, Extension: [] });
        Check.True(message is { Body: null, ResponseQueue: null, Formatter: null, BodyStream.Length: 0 });
        Check.True(new Message("x").Formatter is XmlMessageFormatter);
        foreach (string name in "ArrivedTime SentTime LookupId MessageType DestinationQueue SourceMachine".Split())
        {
            Check.Contains(name, Check.Throws<InvalidOperationException>(() => Read(message, name)).Message);
        }
    }

    [Test]
    static void BadValuesAreRefusedAndChangeNothing()
    {
        var message = new Message { Label = "kept", CorrelationId = SomeId };
        Check.Throws<ArgumentNullException>(() => message.Label = null!);
        Check.Throws<ArgumentNullException>(() => message.Extension = null!);
        Check.Throws<ArgumentNullException>(() => message.Formatter = null!);
        Check.Throws<ArgumentNullException>(() => message.CorrelationId = null!);
        Check.Throws<InvalidEnumArgumentException>(() => message.Priority = (MessagePriority)8);
        Check.Throws<InvalidEnumArgumentException>(() => message.AcknowledgeType = (AcknowledgeTypes)256);
        Check.Throws<ArgumentException>(() => message.TimeToBeReceived = TimeSpan.FromSeconds(-1));
        Check.Throws<ArgumentException>(() => new MessagePropertyFilter().DefaultBodySize = -1);
        Guid guid = Guid.Empty;
        foreach (string id in new[] { "order-1", $"{guid}", $@"{guid}\", $@"{guid}\4294967296", @"x\1" })
        {
            Check.Contains(id, Check.Throws<InvalidOperationException>(() => message.CorrelationId = id).Message);
        }
        Check.Equal(("kept", SomeId, MessagePriority.Normal), (message.Label, message.CorrelationId, message.Priority));
        message.TimeToBeReceived = TimeSpan.MaxValue;
        Check.Equal(Message.InfiniteTimeout, message.TimeToBeReceived);
    }

    [Test]
    static void AnIdIsAGuidAndALittleEndianNumber()
    {
        Check.Equal("0403020106050807090A0B0C0D0E0F1002010000", Convert.ToHexString(MessageId.Parse(SomeId)));
        Check.Equal(MessageId.Parse($@"{Guid.Empty}\-1"), MessageId.Parse($@"{Guid.Empty}\4294967295"));
    }

    [Test]
    static void PropertiesArriveAsSent()
    {
        using Carrier carrier = new(), replies = new();
        var sent = new Message
        {
            Label = "caf\u00e9 \U0001F600",
            AppSpecific = -7,
            CorrelationId = SomeId,
            Extension = "<headers/>"u8.ToArray(),
            Priority = MessagePriority.High,
            Recoverable = true,
            UseDeadLetterQueue = true,
            AttachSenderId = false,
            BodyType = 768,
            TimeToBeReceived = TimeSpan.FromHours(1),
            ResponseQueue = replies.Queue,
        };
        DateTime before = DateTime.Now.AddSeconds(-1);
        Message got = carrier.Carry(sent);
        foreach (string name in ("Id Label AppSpecific CorrelationId Extension Priority Recoverable UseDeadLetterQueue "
            + "UseJournalQueue AttachSenderId BodyType").Split())
        {
            Check.Equal(Read(sent, name), Read(got, name), name);
        }
        Check.True(got.TimeToBeReceived.TotalMinutes is > 58 and <= 60);
        Check.True(got.SentTime >= before && got.SentTime <= got.ArrivedTime && got.ArrivedTime <= DateTime.Now);
        Check.Equal((DateTimeKind.Local, MessageType.Normal), (got.SentTime.Kind, got.MessageType));
        Check.Equal(carrier.Queue.FormatName, got.DestinationQueue!.FormatName);
        Check.True(got is { AdministrationQueue: null, TransactionStatusQueue: null, SourceMachine.Length: > 0 });

        got.ResponseQueue!.Send(new Message { CorrelationId = got.Id });
        Check.Equal(sent.Id, replies.Take().CorrelationId);
    }

    [Test]
    static void EachChoiceOfTheFilterRetrievesThatPropertyAlone()
    {
        using var carrier = new Carrier();
        carrier.Queue.Formatter = new XmlMessageFormatter([typeof(string)]);
        carrier.Queue.Send("body");
        foreach (PropertyInfo choice in Choices)
        {
            var filter = new MessagePropertyFilter();
            choice.SetValue(filter, true);
            carrier.Queue.MessageReadPropertyFilter = filter;
            Message got = carrier.Queue.Peek(TimeSpan.Zero);
            Read(got, choice.Name);
            foreach (string other in Choices.Select(each => each.Name).Except([choice.Name]))
            {
                Check.Contains(other, Check.Throws<InvalidOperationException>(() => Read(got, other)).Message);
            }
        }
    }

    [Test]
    static void TheDefaultFilterLeavesOutTheExtension()
    {
        using var carrier = new Carrier();
        carrier.Queue.MessageReadPropertyFilter.SetDefaults();
        Message got = carrier.Carry(new Message { Label = "a", Extension = [1] });
        Check.Equal("a", got.Label);
        Check.Throws<InvalidOperationException>(() => _ = got.Extension);
        got.Extension = [2];
        Check.Equal([2], got.Extension);
    }

    [Test]
    static void ValuesLongerThanTheFirstBuffersArriveWhole()
    {
        using var carrier = new Carrier();
        var random = new Random(21);
        foreach (int first in new[] { 0, 1, 1024, int.MaxValue })
        {
            MessagePropertyFilter filter = carrier.Queue.MessageReadPropertyFilter;
            filter.DefaultBodySize = filter.DefaultExtensionSize = filter.DefaultLabelSize = first;
            foreach (int size in new[] { 0, 1, 1024, 1025, 1_000_000 })
            {
                byte[] bytes = new byte[size];
                random.NextBytes(bytes);
                string label = new('x', Math.Min(size, 249));
                Message got = carrier.Carry(
                    new Message { BodyStream = new MemoryStream(bytes), Extension = bytes, Label = label });
                Check.True(bytes.SequenceEqual(Carrier.BytesOf(got)) && bytes.SequenceEqual(got.Extension));
                Check.Equal(label, got.Label);
            }
        }
    }

    [Test]
    static void AStreamIsSentWholeAndCanBeSentTwice()
    {
        using var carrier = new Carrier();
        var written = new Message();
        written.BodyStream.Write("abc"u8);
        var packed = new MemoryStream();
        using (var packer = new GZipStream(packed, CompressionMode.Compress, leaveOpen: true))
        {
            packer.Write("abc"u8);
        }
        packed.Position = 0;
        var unseekable = new Message { BodyStream = new GZipStream(packed, CompressionMode.Decompress) };
        foreach (Message message in new[] { written, written, unseekable, unseekable })
        {
            Check.Equal("abc"u8.ToArray(), Carrier.BytesOf(carrier.Carry(message)));
        }
    }

    [Test]
    static void AReceivedMessageCanBeSentAgain()
    {
        foreach (bool transactional in new[] { false, true })
        {
            using Carrier carrier = new(transactional), admin = new();
            Message first = carrier.Carry(new Message("order")
            {
                Label = "retry",
                Extension = [1, 2],
                ResponseQueue = admin.Queue,
                AdministrationQueue = admin.Queue,
                AcknowledgeType = AcknowledgeTypes.PositiveArrival,
            });
            string firstId = first.Id;
            first.AppSpecific++;
            Message second = carrier.Carry(first);
            Check.Equal(("retry", 1, first.Id), (second.Label, second.AppSpecific, second.Id));
            Check.True(second.Id != firstId && second.Extension is [1, 2]);
            Check.Equal(Carrier.BytesOf(first), Carrier.BytesOf(second));
            Check.Equal(admin.Queue.FormatName, second.ResponseQueue!.FormatName);

            Message acknowledgment = admin.Take();
            Check.Equal(MessageType.Acknowledgment, acknowledgment.MessageType);
            Check.Equal(Acknowledgment.ReachQueue, acknowledgment.Acknowledgment);
            Check.Equal(firstId, acknowledgment.CorrelationId);
            Check.Equal(MessageType.Normal, carrier.Carry(acknowledgment).MessageType);
        }
    }

    [Test]
    static void ADeadLetterCanBeSentAgain()
    {
        using var carrier = new Carrier();
        var expired = new Message("late") { TimeToBeReceived = TimeSpan.Zero, UseDeadLetterQueue = true };
        carrier.Queue.Send(expired);
        Check.Equal(0, carrier.Queue.GetAllMessages().Length);
        using var deadLetters = new MessageQueue(@".\Deadletter$");
        deadLetters.MessageReadPropertyFilter.SetAll();
        Message dead = deadLetters.ReceiveById(expired.Id, TimeSpan.FromSeconds(10));
        Check.Equal(TimeSpan.Zero, dead.TimeToBeReceived);
        Check.Equal(Message.InfiniteTimeout, carrier.Carry(dead).TimeToBeReceived);
        Message limited = carrier.Carry(new Message { TimeToBeReceived = TimeSpan.FromHours(1) });
        Check.True(carrier.Carry(limited).TimeToBeReceived <= TimeSpan.FromHours(1));
    }

    [Test]
    static void DefaultPropertiesGoWithBodiesAndNotWithMessages()
    {
        using var carrier = new Carrier();
        DefaultPropertiesToSend defaults = carrier.Queue.DefaultPropertiesToSend;
        (defaults.Label, defaults.Recoverable, defaults.Extension) = ("usual", true, [9]);
        Check.True(carrier.Carry("body") is { Label: "usual", Recoverable: true, Extension: [9] });
        Check.True(carrier.Carry(new Message("body")) is { Label: "", Recoverable: false, Extension: [] });
        carrier.Queue.Send("body", "particular");
        Check.Equal(("particular", "usual"), (carrier.Take().Label, defaults.Label));
    }

    [Test]
    static void WhatCannotBeSentIsRefusedByName()
    {
        using var carrier = new Carrier();
        void Refused(Message message, MessageQueueErrorCode code, string name)
        {
            var error = Check.Throws<MessageQueueException>(() => carrier.Queue.Send(message));
            Check.Equal(code, error.MessageQueueErrorCode);
            Check.Contains(name, error.Message);
        }
        Refused(new() { UseAuthentication = true }, MessageQueueErrorCode.NoInternalUserCertificate,
            "UseAuthentication");
        Refused(new() { UseEncryption = true }, MessageQueueErrorCode.EncryptionProviderNotSupported, "UseEncryption");
        Refused(new() { DigitalSignature = [1] }, MessageQueueErrorCode.MissingConnectorType, "Signature");
        Check.Contains("BinaryMessageFormatter", Check.Throws<NotSupportedException>(
            () => carrier.Queue.Send(new Message("x", new BinaryMessageFormatter()))).Message);
        Check.Equal(0, carrier.Queue.GetAllMessages().Length);
    }

    [Test]
    static void ACriterionIsUnknownUntilSet()
    {
        var criteria = new MessageQueueCriteria { Label = "orders" };
        Check.Equal("orders", criteria.Label);
        Check.Throws<InvalidOperationException>(() => _ = criteria.Category);
        Check.Throws<ArgumentException>(() => criteria.CreatedAfter = DateTime.MinValue);
        criteria.ClearAll();
        Check.Throws<InvalidOperationException>(() => _ = criteria.Label);
    }
}
