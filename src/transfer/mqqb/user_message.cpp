// The headers of a user message, in their order: [MS-MQMQ] 2.2.19 and 2.2.20.
//
// The two timers travel as the seconds that remain, and the receiver counts from arrival. [MS-MQMQ] 2.2.19.1
// counts from SentTime, which needs the clocks to agree; Microsoft's "Message Timers" does as we do.
#include "queue_names.hpp"

namespace mqport::transfer {
namespace {

using engine::Message;
using engine::Transmission;

namespace user_flag {
constexpr int delivery_shift = 5, journal_shift = 8;
constexpr std::uint32_t security = 1 << 19, transaction = 1 << 20, properties = 1 << 21, connector = 1 << 22,
                        name_lists = 1 << 23, soap = 1 << 28;
}  // namespace user_flag

namespace transaction_flag {
constexpr std::uint32_t connector = 1, final_ack = 2, first = 4, last = 8, id_mask = 0xFFFFF;
constexpr int id_shift = 4;
}  // namespace transaction_flag

namespace security_flag {
constexpr unsigned sender_id_type_mask = 0xF, default_provider = 0x40, has_data = 0x80;
}

constexpr std::uint32_t flag_if(bool condition, std::uint32_t flag) { return condition ? flag : 0; }

void read_transaction_header(Reader& in, Transmission& transmission) {
    using namespace transaction_flag;
    Message& message = transmission.message;
    const std::uint32_t flags = in.u32();
    transmission.sequence = {in.u64(), in.u32(), in.u32()};
    if (!message.recoverable) malformed("it is transactional but not recoverable");
    if (transmission.sequence->previous >= transmission.sequence->number)
        malformed("its SeqNo is not above its PrevNo");
    if ((flags & connector) != 0) in.guid();
    transmission.wants_final_ack = (flags & final_ack) != 0;
    message.transactional = true;
    message.priority = 0;
    message.first_in_transaction = (flags & first) != 0;
    message.last_in_transaction = (flags & last) != 0;
    message.transaction_id = engine::make_id(engine::computer_of(message.id), flags >> id_shift & id_mask);
}

void write_transaction_header(Writer& out, const Transmission& transmission) {
    using namespace transaction_flag;
    const Message& message = transmission.message;
    out.u32(flag_if(transmission.wants_final_ack, final_ack) | flag_if(message.first_in_transaction, first) |
            flag_if(message.last_in_transaction, last) |
            (engine::ordinal_of(message.transaction_id) & id_mask) << id_shift);
    out.u64(transmission.sequence->id);
    out.u32(transmission.sequence->number);
    out.u32(transmission.sequence->previous);
}

auto security_data(auto& message) {
    return std::array{&message.sender_id, &message.symmetric_key, &message.signature,
                      &message.sender_certificate};
}

bool needs_security_header(const Message& message) {
    return !message.provider_name.empty() ||
           std::ranges::any_of(security_data(message),
                               [](const engine::Bytes* data) { return !data->empty(); });
}

void read_security_header(Reader& in, Message& message) {
    message.sender_id_type = in.u16() & security_flag::sender_id_type_mask;
    const std::array<std::size_t, 4> sizes{in.u16(), in.u16(), in.u16(), in.u32()};
    const std::size_t provider_size = in.u32();
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        *security_data(message)[i] = in.copy(sizes[i]);
        in.align();
    }
    if (provider_size == 0) return;
    Reader provider{in.bytes(provider_size)};
    in.align();
    message.provider_type = provider.u32();
    message.provider_name = provider.terminated_text();
}

void write_security_header(Writer& out, const Message& message) {
    using namespace security_flag;
    const bool has_provider = !message.provider_name.empty();
    out.u16(flag_if(!message.sender_id.empty(), message.sender_id_type & sender_id_type_mask) | has_data |
            flag_if(!has_provider, default_provider));
    out.u16(message.sender_id.size());
    out.u16(message.symmetric_key.size());
    out.u16(message.signature.size());
    out.u32(message.sender_certificate.size());
    out.u32(has_provider ? 4 + 2 * (message.provider_name.size() + 1) : 0);
    for (const engine::Bytes* data : security_data(message)) {
        out.bytes(*data);
        out.align();
    }
    if (!has_provider) return;
    out.u32(message.provider_type);
    out.terminated_text(message.provider_name);
    out.align();
}

void read_properties_header(Reader& in, Message& message) {
    message.acknowledge = in.u8() & 0xF;
    const std::size_t label_length = in.u8();
    if (label_length > engine::max_label_length + 1) malformed("its label has {} characters", label_length);
    message.message_class = static_cast<engine::MessageClass>(in.u16());
    message.correlation_id = in.array<sizeof(engine::Id)>();
    message.body_type = in.u32();
    message.app_specific = in.u32();
    const std::size_t body_size = in.u32(), allocated_size = in.u32();
    message.privacy_level = in.u32();
    message.hash_algorithm = in.u32();
    message.encryption_algorithm = in.u32();
    const std::size_t extension_size = in.u32();
    message.label = in.text(2 * label_length);
    message.extension = in.copy(extension_size);
    message.body = in.copy(body_size);
    in.bytes(std::max(allocated_size, body_size) - body_size);
}

void write_properties_header(Writer& out, const Message& message) {
    out.u8(message.acknowledge);
    out.u8(message.label.empty() ? 0 : message.label.size() + 1);
    out.u16(static_cast<std::size_t>(message.message_class));
    out.bytes(message.correlation_id);
    out.u32(message.body_type);
    out.u32(message.app_specific);
    out.u32(message.body.size());
    out.u32(message.body.size());
    out.u32(message.privacy_level);
    out.u32(message.hash_algorithm);
    out.u32(message.encryption_algorithm);
    out.u32(message.extension.size());
    if (!message.label.empty()) out.terminated_text(message.label);
    out.bytes(message.extension);
    out.bytes(message.body);
    out.align();
}

void skip_debug_header(Reader& in) {
    in.align();
    if (const bool names_queue = (in.u32() & 3) != 0; names_queue) in.guid();
}

void skip_soap_header(Reader& in) {
    for (int section = 0; section < 2; ++section) {
        in.align();
        in.u32();
        in.bytes(std::size_t{2} * in.u32());
    }
}

}  // namespace

Transmission read_user_message(Reader& in, const BaseHeader& base) {
    Transmission transmission;
    Message& message = transmission.message;
    message.priority = base.flags & BaseHeader::priority_mask;
    message.trace = (base.flags & BaseHeader::trace) != 0;
    message.time_to_reach_queue = base.time_to_reach_queue;

    const engine::Guid source = in.guid(), destination = in.guid();
    message.time_to_be_received = in.u32();
    message.sent_time = engine::TimePoint{std::chrono::seconds{in.u32()}};
    message.id = engine::make_id(source, in.u32());
    const std::uint32_t flags = in.u32();
    const std::uint32_t delivery = flags >> user_flag::delivery_shift & 3;
    if (delivery > 1) malformed("{} is not a delivery mode", delivery);
    if ((flags & user_flag::properties) == 0) malformed("it has no properties");
    message.recoverable = delivery == 1;
    message.journal = flags >> user_flag::journal_shift & 3;
    read_queue_names(in, flags, destination, message);
    message.destination = message.destination_queue;
    if ((flags & user_flag::connector) != 0) message.connector_type = in.guid();

    if ((flags & user_flag::transaction) != 0) read_transaction_header(in, transmission);
    message.sender_id_type = 0;
    if ((flags & user_flag::security) != 0) read_security_header(in, message);
    read_properties_header(in, message);
    if ((base.flags & BaseHeader::has_debug) != 0) skip_debug_header(in);
    if ((flags & user_flag::soap) != 0) skip_soap_header(in);
    if ((flags & user_flag::name_lists) != 0) {
        in.align();
        read_name_lists(in, message);
    }
    return transmission;
}

void encode(const Transmission& transmission, engine::Bytes& bytes) {
    using namespace user_flag;
    const Message& message = transmission.message;
    const std::uint32_t flags =
        flag_if(message.recoverable, 1 << delivery_shift) | message.journal << journal_shift | properties |
        flag_if(needs_security_header(message), security) |
        flag_if(transmission.sequence.has_value(), transaction) |
        flag_if(!message.connector_type.is_null(), connector) |
        flag_if(message.destination != message.destination_queue || !message.response_destination.empty(),
                name_lists);

    Writer out{bytes};
    const BaseHeader base{
        message.priority | flag_if(message.trace, BaseHeader::trace | BaseHeader::has_debug), 0,
        message.time_to_reach_queue};
    base.write(out);
    out.guid(engine::computer_of(message.id));
    out.guid(private_destination(message).value_or(engine::PrivateName{}).computer);
    out.u32(message.time_to_be_received);
    out.u32(std::chrono::floor<std::chrono::seconds>(message.sent_time).time_since_epoch().count());
    out.u32(engine::ordinal_of(message.id));
    const std::size_t flags_offset = out.offset();
    out.u32(0);
    out.patch_u32(flags_offset, flags | write_queue_names(out, message));
    if ((flags & connector) != 0) out.guid(message.connector_type);

    if ((flags & transaction) != 0) write_transaction_header(out, transmission);
    if ((flags & security) != 0) write_security_header(out, message);
    write_properties_header(out, message);
    if (message.trace) out.u32(0);  // A DebugHeader that names no report queue.
    if ((flags & name_lists) != 0) write_name_lists(out, message);
    out.patch_u32(BaseHeader::size_offset, out.offset());
}

}  // namespace mqport::transfer
