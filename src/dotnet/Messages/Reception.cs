using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>The buffers that a read fills with the properties that a filter chose.</summary>
internal sealed unsafe class Reception : IDisposable
{
    private const int FirstNameLength = 128;

    // A filter's sizes are only hints, so a huge one is not taken at its word.
    private const int LargestFirstBuffer = 4 << 20;

    private readonly PropertySet set = new();
    private readonly MessageProperties chosen;
    private readonly MessageProperties held;
    private readonly MessageProperties buffers;
    private readonly int[] capacities = new int[MessageProperties.Count];

    public Reception(MessagePropertyFilter filter)
    {
        chosen = filter.Chosen.With(MessageProperty.BodyType, filter.Chosen.Has(MessageProperty.Body));
        foreach (MessageProperty property in chosen)
        {
            held = held.With(property.Holder());
        }
        // To be sent again, a message needs the second property of each of these pairs with the first.
        if (chosen.Has(MessageProperty.AcknowledgeType))
        {
            held = held.With(MessageProperty.AdministrationQueue);
        }
        if (chosen.Has(MessageProperty.TimeToBeReceived))
        {
            held = held.With(MessageProperty.Acknowledgment);
        }
        foreach (MessageProperty property in held)
        {
            if (property.HasLength())
            {
                buffers = buffers.With(property);
                int capacity = Math.Min(FirstCapacity(property, filter), LargestFirstBuffer);
                capacities[(int)property] = capacity;
                set.AddBuffer((int)property, property.Type(), capacity);
                set.AddUInt32(property.LengthId(), (uint)capacity);
            }
            else if (property.IsId())
            {
                set.AddBuffer((int)property, PropVariant.Bytes, MessageLayout.IdSize);
            }
            else if (property.Type() == VarEnum.VT_CLSID)
            {
                set.AddGuid((int)property, Guid.Empty);
            }
            else
            {
                set.AddNumber((int)property, property.Type(), 0);
            }
        }
    }

    public nint Pointer => set.Pointer;

    /// <summary>If a read failed for a short buffer, enlarges it and returns true.</summary>
    public bool GrowAfter(int result)
    {
        if (!MeansShortBuffer((MessageQueueErrorCode)result))
        {
            return false;
        }
        bool grew = false;
        foreach (MessageProperty property in buffers)
        {
            int needed = LengthOf(property);
            if (needed > capacities[(int)property])
            {
                set.Resize((int)property, needed);
                capacities[(int)property] = needed;
                grew = true;
            }
        }
        RestoreLengths();
        return grew;
    }

    /// <summary>Takes what was read, and leaves the buffers ready for another read.</summary>
    public Message ToMessage(IMessageFormatter? formatter)
    {
        var message = new Message(chosen, held, this, formatter);
        RestoreLengths();
        return message;
    }

    public object ValueOf(MessageProperty property)
    {
        ref PropVariant value = ref set[(int)property];
        switch (value.Type)
        {
            case VarEnum.VT_CLSID:
                return value.Guid;
            case VarEnum.VT_LPWSTR:
                return new string((char*)value.Address, 0, Math.Max(LengthOf(property) - 1, 0));
            case PropVariant.Bytes when property == MessageProperty.Body:
                var stream = new MemoryStream(LengthOf(property));
                stream.Write(value.ByteSpan[..stream.Capacity]);
                stream.Position = 0;
                return stream;
            case PropVariant.Bytes:
                return value.ByteSpan[..(property.IsId() ? MessageLayout.IdSize : LengthOf(property))].ToArray();
            default:
                return value.Number;
        }
    }

    public void Dispose() => set.Dispose();

    private static int FirstCapacity(MessageProperty property, MessagePropertyFilter filter) => property switch
    {
        MessageProperty.Body => filter.DefaultBodySize,
        MessageProperty.Extension => filter.DefaultExtensionSize,
        MessageProperty.Label => filter.DefaultLabelSize,
        _ => FirstNameLength,
    };

    private static bool MeansShortBuffer(MessageQueueErrorCode code) => code
        is MessageQueueErrorCode.BufferOverflow or MessageQueueErrorCode.LabelBufferTooSmall
        or MessageQueueErrorCode.FormatNameBufferTooSmall or MessageQueueErrorCode.SenderIdBufferTooSmall
        or MessageQueueErrorCode.SenderCertificateBufferTooSmall or MessageQueueErrorCode.SymmetricKeyBufferTooSmall
        or MessageQueueErrorCode.SignatureBufferTooSmall or MessageQueueErrorCode.ProviderNameBufferTooSmall;

    private int LengthOf(MessageProperty property) => (int)set.GetNumber(property.LengthId());

    // A length is the capacity going in, and what was needed coming out.
    private void RestoreLengths()
    {
        foreach (MessageProperty property in buffers)
        {
            set[property.LengthId()].Bits = capacities[(int)property];
        }
    }
}
