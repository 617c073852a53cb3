// The packets of [MS-MQQB] 2.2, to and from bytes.
#pragma once

#include <boost/variant2/variant.hpp>
#include <stdexcept>

#include "engine/transport.hpp"

namespace mqport::transfer {

using ByteView = std::span<const std::uint8_t>;

/// The peer broke the protocol or went silent. Its connection must close.
class ProtocolError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// 2.2.3.
struct EstablishConnection {
    engine::Guid client;
    engine::Guid server;
    std::uint32_t timestamp = 0;
    /// The SE bit.
    bool sent_no_ping = true;
    bool refused = false;

    friend bool operator==(const EstablishConnection&, const EstablishConnection&) = default;
};
inline constexpr std::size_t establish_connection_size = 572;

/// 2.2.2. The timeouts are milliseconds.
struct ConnectionParameters {
    std::uint32_t recoverable_ack_timeout = 0;
    std::uint32_t ack_timeout = 0;
    std::uint16_t window = 0;
    bool refused = false;

    friend bool operator==(const ConnectionParameters&, const ConnectionParameters&) = default;
};

/// 2.2.6, and [MS-MQMQ] 2.2.20.4. The counts wrap.
struct SessionAck {
    std::uint16_t received = 0;
    /// The recoverable messages up to `first_stored` are on disk, and so is `first_stored` + k for each bit k
    /// of `stored`. Both are 0 when there is nothing to say.
    std::uint16_t first_stored = 0;
    std::uint32_t stored = 0;
    std::uint16_t sent = 0;
    std::uint16_t recoverable_sent = 0;
    std::uint16_t window = 0;

    friend bool operator==(const SessionAck&, const SessionAck&) = default;
};

/// [MS-MQMQ] 2.2.20. Order and final acknowledgments are user messages too.
struct UserMessage {
    engine::Transmission transmission;
    std::optional<SessionAck> appended_ack = {};
};

using Packet = boost::variant2::variant<EstablishConnection, ConnectionParameters, SessionAck, UserMessage>;

/// How many bytes the packet that `stream` starts with takes, or nothing if that is not known yet.
/// It and decode() throw ProtocolError.
std::optional<std::size_t> packet_length(ByteView stream);
/// `bytes` is one whole packet.
Packet decode(ByteView bytes);

// Each appends a packet.
void encode(const EstablishConnection& packet, engine::Bytes& out);
void encode(const ConnectionParameters& packet, engine::Bytes& out);
void encode(const SessionAck& packet, engine::Bytes& out);
/// The message must be one that the engine has prepared to leave its computer.
void encode(const engine::Transmission& transmission, engine::Bytes& out);

}  // namespace mqport::transfer
