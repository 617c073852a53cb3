#include "scripted_peer.hpp"

#include <stdexcept>

namespace network_tests::script {
namespace {

struct Closed : std::runtime_error {
    Closed() : std::runtime_error{"the server closed the connection"} {}
};

void insist(bool holds, const char* what) {
    if (!holds) throw std::runtime_error{std::string{"the server broke the specification: "} + what};
}

std::string utf16z(const std::string& ascii) {
    std::string wide;
    for (const char each : ascii) wide += {each, '\0'};
    return wide + le(0, 2);
}

std::string ascii_at(const std::string& bytes, std::size_t offset, std::size_t size) {
    std::string ascii;
    for (std::size_t i = 0; i + 2 < size; i += 2) ascii += bytes.at(offset + i);
    return ascii;
}

// Padding may hold anything.
std::string padded(const std::string& bytes) { return bytes + std::string(-bytes.size() % 4, '\xEE'); }

std::string framed(unsigned flags, const std::string& rest) {
    return "\x10\xC0" + le(flags, 2) + "LIOR" + le(16 + rest.size(), 4) + le(0xFFFFFFFF, 4) + rest;
}

std::string parameters_packet(std::uint16_t window) {
    return framed(0x0B, le(0, 2) + le(3, 2) + le(1496, 4) + le(120000, 4) + le(0, 2) + le(window, 2));
}

Note note_in(const std::string& packet) {
    Note note;
    note.source = packet.substr(16, 16);
    insist(packet.substr(32, 16) == std::string(16, '\0'), "a direct name has no QueueManagerAddress");
    note.seconds_to_be_received = static_cast<std::uint32_t>(number_at(packet, 48, 4));
    note.id = static_cast<std::uint32_t>(number_at(packet, 56, 4));
    const auto flags = number_at(packet, 60, 4);
    insist((flags >> 10 & 0x1FF) == 7 && (flags & 1 << 21) != 0, "one direct name, and properties");
    note.recoverable = (flags >> 5 & 3) == 1;
    const std::size_t name_size = number_at(packet, 64, 2);
    note.queue = ascii_at(packet, 66, name_size);
    std::size_t at = (66 + name_size + 3) / 4 * 4;
    if ((flags & 1 << 20) != 0) {
        insist(note.recoverable && (packet[2] & 7) == 0,
               "a transactional message is recoverable, at priority 0");
        note.position = {number_at(packet, at + 4, 8),
                         static_cast<std::uint32_t>(number_at(packet, at + 12, 4)),
                         static_cast<std::uint32_t>(number_at(packet, at + 16, 4))};
        at += 20;
    }
    const std::size_t label_size = 2 * number_at(packet, at + 1, 1),
                      body_size = number_at(packet, at + 32, 4);
    note.message_class = static_cast<std::uint16_t>(number_at(packet, at + 2, 2));
    note.label = ascii_at(packet, at + 56, label_size);
    note.body = packet.substr(at + 56 + label_size, body_size);
    insist(packet.size() == (at + 56 + label_size + body_size + 3) / 4 * 4,
           "the headers add up to PacketSize");
    return note;
}

}  // namespace

std::string le(std::uint64_t value, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) bytes += static_cast<char>(value);
    return bytes;
}

std::uint64_t number_at(const std::string& bytes, std::size_t offset, std::size_t size) {
    std::uint64_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes.at(offset + size));
    return value;
}

std::string packet_of(const Note& note) {
    const std::string name = utf16z(note.queue), label = utf16z(note.label);
    const unsigned flags =
        (note.recoverable ? 1 << 5 : 0) | 7 << 10 | (note.position ? 1 << 20 : 0) | 1 << 21;
    std::string rest = note.source + le(0, 16) + le(note.seconds_to_be_received, 4) + le(1'000'000'000, 4) +
                       le(note.id, 4) + le(flags, 4) + padded(le(name.size(), 2) + name);
    if (const auto& at = note.position)
        rest += le(0x7C | (note.wants_final_ack ? 2 : 0), 4) + le(at->id, 8) + le(at->number, 4) +
                le(at->previous, 4);
    rest += padded(le(0, 1) + le(label.size() / 2, 1) + le(note.message_class, 2) + le(0, 28) +
                   le(note.body.size(), 4) + le(note.body.size(), 4) + le(0, 16) + label + note.body);
    return framed(note.position || note.message_class != 0 ? 0 : 3, rest);
}

Note ordering_note(const std::string& address, std::uint16_t message_class, const Position& position,
                   const std::string& subject) {
    return {.queue = "TCP:" + address + "\\PRIVATE$\\order_queue$",
            .label = "QM Ordering Ack",
            .recoverable = message_class != 0xFF,
            .message_class = message_class,
            .body = le(position.id, 8) + le(position.number, 4) + le(position.previous, 4) + subject};
}

std::string establish_packet(const std::string& client, const std::string& server) {
    return framed(0x0B,
                  le(0, 2) + le(2, 2) + client + server + le(777, 4) + le(0x0310, 4) + std::string(512, 'Z'));
}

Peer Peer::connecting(const std::string& from, const Endpoint& to) {
    Peer peer{Socket{from}};
    if (!peer.socket.connect(to)) throw Closed{};
    peer.socket.write(establish_packet(Note{}.source, le(0, 16)));
    const std::string reply = peer.read_packet();
    insist(reply.size() == 572 && number_at(reply, 18, 2) == 2, "EstablishConnection is answered in kind");
    insist(reply.substr(20, 16) == Note{}.source && reply.substr(36, 16) != le(0, 16),
           "both GUIDs are given");
    insist(number_at(reply, 52, 4) == 777 && (reply[57] & 1) != 0, "the timestamp and SE are echoed");
    insist(reply.substr(60) == std::string(512, 'Z'), "the padding is 0x5A");
    peer.socket.write(parameters_packet(64));
    insist(peer.read_packet().substr(16, 12) == parameters_packet(64).substr(16, 12),
           "the timeouts are echoed");
    return peer;
}

Peer Peer::accepting(const Socket& listener, std::uint16_t window) {
    Peer peer{listener.accept()};
    peer.window_ = window;
    const std::string request = peer.read_packet();
    insist(request.size() == 572 && request.substr(36, 16) == le(0, 16),
           "a direct connection has no ServerGuid");
    peer.socket.write(establish_packet(request.substr(20, 16), Note{}.source));
    const std::string parameters = peer.read_packet();
    insist(number_at(parameters, 18, 2) == 3, "ConnectionParameters comes second");
    insist(number_at(parameters, 20, 4) >= 500 && number_at(parameters, 24, 4) >= 20000,
           "the timeouts are in range");
    peer.socket.write(parameters_packet(window));
    return peer;
}

std::string Peer::read_packet() {
    const std::string head = socket.read(16);
    if (head.size() < 16) throw Closed{};
    insist(head[0] == 0x10 && head.substr(4, 4) == "LIOR", "a packet opens with its version and signature");
    return head + socket.read(number_at(head, 8, 4) - 16);
}

std::optional<Note> Peer::read_one() {
    const std::string packet = read_packet();
    if ((packet[2] & 0x08) != 0) {
        insist(packet.size() == 36 && number_at(packet, 18, 2) == 1 && (packet[2] & 0x10) != 0,
               "a SessionAck");
        insist(packet.substr(28, 4) == le(received_, 2) + le(recoverable_received_, 2),
               "it counts what it sent");
        session_header_ = packet.substr(20);
        return std::nullopt;
    }
    const Note note = note_in(packet);
    ++received_;
    if (note.recoverable) ++recoverable_received_;
    return note;
}

void Peer::send(Note note) {
    static std::uint32_t last_id = 1000;
    if (note.id == 0) note.id = ++last_id;
    ++sent_;
    if (note.recoverable) ++recoverable_sent_;
    socket.write(packet_of(note));
}

Note Peer::next_note() {
    for (;;) {
        if (const auto note = read_one()) return *note;
    }
}

std::string Peer::await_session_ack() {
    while (number_at(session_header_, 0, 2) != sent_) insist(!read_one(), "no message was due");
    return session_header_;
}

void Peer::acknowledge(bool as_stored) {
    const unsigned count = as_stored ? recoverable_received_ - stored_ : 0;
    socket.write(framed(0x1B, le(0, 2) + le(1, 2) + le(received_, 2) + le(count == 0 ? 0 : stored_ + 1, 2) +
                                  le((1ULL << count) - 1, 4) + le(sent_, 2) + le(recoverable_sent_, 2) +
                                  le(window_, 4)));
    if (as_stored) stored_ = recoverable_received_;
}

bool Peer::is_closed_on() {
    try {
        next_note();
        return false;
    } catch (const Closed&) {
        return true;
    }
}

}  // namespace network_tests::script
