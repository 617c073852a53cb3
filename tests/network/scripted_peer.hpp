// A queue manager that a test steers packet by packet. It is written from [MS-MQQB] 2.2 and [MS-MQMQ] 2.2.19
// and 2.2.20, and uses nothing of mqport's.
#pragma once

#include <cstdint>
#include <optional>

#include "sockets.hpp"

namespace network_tests::script {

/// `value` as `size` little-endian bytes, and back.
std::string le(std::uint64_t value, std::size_t size);
std::uint64_t number_at(const std::string& bytes, std::size_t offset, std::size_t size);

struct Position {
    std::uint64_t id = 0;
    std::uint32_t number = 0;
    std::uint32_t previous = 0;
};

/// Text is ASCII.
struct Note {
    /// A direct name without its prefix.
    std::string queue;
    std::string label;
    bool recoverable = false;
    std::optional<Position> position = {};
    std::uint16_t message_class = 0;
    std::string body = {};
    std::uint32_t id = 0;
    std::uint32_t seconds_to_be_received = 0xFFFFFFFF;
    bool wants_final_ack = false;
    std::string source = std::string(16, 'P');
};

std::string packet_of(const Note& note);
/// An order or final acknowledgment.
Note ordering_note(const std::string& address, std::uint16_t message_class, const Position& position,
                   const std::string& subject = std::string(20, '\0'));
std::string establish_packet(const std::string& client, const std::string& server);

class Peer {
public:
    /// Each makes the handshake, and throws at anything that the specification forbids.
    static Peer connecting(const std::string& from, const Endpoint& to);
    static Peer accepting(const Socket& listener, std::uint16_t window = 64);

    /// A note with no id gets a new one.
    void send(Note note);
    /// Passes over SessionAcks, and keeps the latest.
    Note next_note();
    /// Until all that was sent has been acknowledged. Returns that SessionHeader.
    std::string await_session_ack();
    /// Acknowledges all that has come; with `as_stored`, in the bitmap too.
    void acknowledge(bool as_stored = true);
    /// Reads to the end. False if a message comes first.
    bool is_closed_on();

    Socket socket;

private:
    explicit Peer(Socket connected) : socket{std::move(connected)} {}
    std::string read_packet();
    std::optional<Note> read_one();

    std::uint16_t window_ = 64;
    std::uint16_t sent_ = 0, recoverable_sent_ = 0, received_ = 0, recoverable_received_ = 0, stored_ = 0;
    std::string session_header_ = std::string(16, '\0');
};

}  // namespace network_tests::script
