// Framing, and the packets that a session itself uses.
#include "wire.hpp"

namespace mqport::transfer {
namespace {

constexpr std::uint8_t packet_version = 0x10;
constexpr std::uint32_t packet_signature = 0x524F494C;  // "LIOR"
constexpr std::size_t session_header_size = 16;

// [MS-MQQB] 2.2.1.
enum class Internal : unsigned { session_ack = 1, establish_connection = 2, connection_parameters = 3 };
constexpr unsigned internal_type_mask = 0xF, connection_refused = 0x10;
// [MS-MQQB] 2.2.3.1.
constexpr unsigned operating_system = 0x10, no_ping = 0x100;
constexpr std::size_t establish_padding = 512;

Writer start_internal(engine::Bytes& bytes, Internal type, std::size_t size, unsigned flags = 0) {
    constexpr unsigned default_priority = 3;
    Writer out{bytes};
    const unsigned session = type == Internal::session_ack ? BaseHeader::has_session : 0;
    BaseHeader{default_priority | BaseHeader::internal | session, size}.write(out);
    out.u16(0);
    out.u16(static_cast<unsigned>(type) | flags);
    return out;
}

std::uint16_t read_window(Reader& in) {
    const std::uint16_t window = in.u16();
    if (window == 0) malformed("its window is 0");
    return window;
}

SessionAck read_session_header(Reader& in) {
    const SessionAck ack{in.u16(), in.u16(), in.u32(), in.u16(), in.u16(), read_window(in)};
    in.u16();
    return ack;
}

Packet read_internal(Reader& in) {
    in.u16();
    const unsigned flags = in.u16();
    switch (static_cast<Internal>(flags & internal_type_mask)) {
        case Internal::session_ack: return read_session_header(in);
        case Internal::establish_connection: {
            const EstablishConnection packet{in.guid(), in.guid(), in.u32(), (in.u32() & no_ping) != 0,
                                             (flags & connection_refused) != 0};
            in.bytes(establish_padding);
            return packet;
        }
        case Internal::connection_parameters: {
            ConnectionParameters packet{in.u32(), in.u32()};
            in.u16();
            packet.refused = (flags & connection_refused) != 0;
            packet.window = packet.refused ? in.u16() : read_window(in);
            return packet;
        }
    }
    malformed("{} is not a type of internal packet", flags & internal_type_mask);
}

/// A SessionHeader after a user message is not counted in its size, but that of a SessionAck is.
bool has_appended_header(const BaseHeader& base) {
    return (base.flags & (BaseHeader::internal | BaseHeader::has_session)) == BaseHeader::has_session;
}

}  // namespace

BaseHeader BaseHeader::read(Reader& in) {
    const std::uint8_t version = in.u8();
    in.u8();
    const unsigned flags = in.u16();
    if (version != packet_version || in.u32() != packet_signature) malformed("it is not MSMQ's");
    const BaseHeader base{flags, in.u32(), in.u32()};
    if (base.size < length || base.size > engine::max_message_size)
        malformed("its size is {}, and must be from {} to {}", base.size, length, engine::max_message_size);
    return base;
}

void BaseHeader::write(Writer& out) const {
    out.u16(packet_version);
    out.u16(flags);
    out.u32(packet_signature);
    out.u32(size);
    out.u32(time_to_reach_queue);
}

std::optional<std::size_t> packet_length(ByteView stream) {
    if (stream.size() < BaseHeader::length) return std::nullopt;
    Reader in{stream};
    const BaseHeader base = BaseHeader::read(in);
    return base.size + (has_appended_header(base) ? session_header_size : 0);
}

Packet decode(ByteView bytes) {
    Reader head{bytes};
    const BaseHeader base = BaseHeader::read(head);
    Reader whole{bytes};
    Reader in{whole.bytes(base.size)};
    in.bytes(BaseHeader::length);
    if ((base.flags & BaseHeader::internal) != 0) return read_internal(in);
    UserMessage message{read_user_message(in, base)};
    if (has_appended_header(base)) message.appended_ack = read_session_header(whole);
    return message;
}

void encode(const EstablishConnection& packet, engine::Bytes& bytes) {
    Writer out = start_internal(bytes, Internal::establish_connection, establish_connection_size,
                                packet.refused ? connection_refused : 0);
    out.guid(packet.client);
    out.guid(packet.server);
    out.u32(packet.timestamp);
    out.u32(operating_system | (packet.sent_no_ping ? no_ping : 0));
    out.fill(establish_padding, 0x5A);
}

void encode(const ConnectionParameters& packet, engine::Bytes& bytes) {
    Writer out =
        start_internal(bytes, Internal::connection_parameters, 32, packet.refused ? connection_refused : 0);
    out.u32(packet.recoverable_ack_timeout);
    out.u32(packet.ack_timeout);
    out.u16(0);
    out.u16(packet.window);
}

void encode(const SessionAck& packet, engine::Bytes& bytes) {
    Writer out = start_internal(bytes, Internal::session_ack, 36);
    out.u16(packet.received);
    out.u16(packet.first_stored);
    out.u32(packet.stored);
    out.u16(packet.sent);
    out.u16(packet.recoverable_sent);
    out.u16(packet.window);
    out.u16(0);
}

}  // namespace mqport::transfer
