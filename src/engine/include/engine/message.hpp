// A message as a sender gives it and a reader sees it: a plain value. stored_message.hpp has its stored form.
#pragma once

#include "engine/shared_bytes.hpp"
#include "engine/text.hpp"

namespace mqport::engine {

/// [MS-MQMQ] 2.2.19.1. It includes the headers.
inline constexpr std::size_t max_message_size = 0x400000;
inline constexpr std::size_t max_label_length = 249;
inline constexpr std::uint32_t long_lived = 0xFFFFFFFE;

/// [MS-MQMQ] 2.2.18.1.6. A connector application may send any other value.
enum class MessageClass : std::uint16_t {
    normal = 0x0000,
    ack_reach_queue = 0x0002,
    order_ack = 0x00FF,
    ack_receive = 0x4000,
    bad_destination_queue = 0x8000,
    purged = 0x8001,
    reach_queue_timeout = 0x8002,
    queue_exceeds_quota = 0x8003,
    access_denied = 0x8004,
    hop_count_exceeded = 0x8005,
    bad_signature = 0x8006,
    bad_encryption = 0x8007,
    not_transactional_queue = 0x8009,
    not_transactional_message = 0x800A,
    queue_deleted = 0xC000,
    queue_purged = 0xC001,
    receive_timeout = 0xC002,
    receive_timeout_at_sender = 0xC003,
    receive_rejected = 0xC004,
};

/// Bits of Message::acknowledge.
namespace ack {
inline constexpr std::uint8_t arrived = 1, received = 2, not_arrived = 4, not_received = 8;
}
/// Bits of Message::journal.
namespace journal {
inline constexpr std::uint8_t dead_letter = 1, copy = 2;
}

/// The 20 bytes of a message, correlation or transaction id.
using Id = std::array<std::uint8_t, 20>;
/// [MS-MQMQ] 2.2.18.1.3: a computer's GUID, then a little-endian counter.
Id make_id(const Guid& computer, std::uint32_t ordinal);
Guid computer_of(const Id& id);
std::uint32_t ordinal_of(const Id& id);

/// How the sender held a string body, so that a reader gets the same back. The numbers are stored. A packet
/// has no place for this, so a body from another computer is always `wide`.
enum class BodyForm : std::uint8_t {
    /// Each character took one wchar_t. Stored as UTF-16LE.
    wide = 0,
    /// Stored and read as it was given.
    raw = 1,
    /// UTF-16LE from a C caller: the same bytes to a C reader, and text to any other.
    utf16 = 2,
    /// Each half of a surrogate pair took one wchar_t. Stored as UTF-16LE.
    split_pairs = 3,
};

/// A place in an exactly-once stream: [MS-MQMQ] 2.2.5.
struct Sequence {
    std::uint64_t id = 0;
    std::uint32_t number = 0;
    std::uint32_t previous = 0;

    friend bool operator==(const Sequence&, const Sequence&) = default;
};

struct Message {
    // Set by the sender.
    SharedBytes body;
    std::uint32_t body_type = 0;
    BodyForm body_form = BodyForm::wide;
    Text label;
    std::uint8_t priority = 3;
    bool recoverable = false;
    std::uint8_t acknowledge = 0;
    std::uint8_t journal = 0;
    bool trace = false;
    std::uint32_t app_specific = 0;
    Id correlation_id{};
    /// Seconds. On a message that was read, the seconds that remain.
    std::uint32_t time_to_reach_queue = infinite;
    std::uint32_t time_to_be_received = infinite;
    /// Format names; empty when absent.
    Text admin_queue;
    Text response_queue;
    Text response_destination;
    /// The path name of a local transactional queue that replaces DEADXACT.
    Text dead_letter_queue;
    Bytes extension;
    std::uint32_t privacy_level = 0;
    std::uint32_t authentication_level = 0;
    // A stored message leaves these defaults out, so they are part of the format.
    std::uint32_t hash_algorithm = 0x8004;
    std::uint32_t encryption_algorithm = 0x6801;
    std::uint32_t sender_id_type = 1;
    Bytes sender_certificate;

    // Kept only when the sender sets connector_type.
    Guid connector_type;
    MessageClass message_class = MessageClass::normal;
    Bytes sender_id;
    Bytes signature;
    Bytes symmetric_key;
    std::uint32_t provider_type = 1;
    Text provider_name;

    // Set by the engine, and ignored in a message that is being sent.
    Id id{};
    std::uint64_t lookup_id = 0;
    TimePoint sent_time;
    TimePoint arrived_time;
    /// The whole name that the sender opened.
    Text destination;
    /// The one queue that this copy went to.
    Text destination_queue;
    bool transactional = false;
    Id transaction_id{};
    bool first_in_transaction = false;
    bool last_in_transaction = false;
    std::uint32_t abort_count = 0;
    std::uint32_t move_count = 0;
    TimePoint last_move_time;

    friend bool operator==(const Message&, const Message&) = default;
};

/// The properties that tell one copy of a send from the message that its sender gave.
struct Postmark {
    Id id{};
    Id transaction_id{};
    bool transactional = false;
    TextView destination = {};
    TextView destination_queue = {};

    [[nodiscard]] bool has_one_destination() const {
        return destination.size() == destination_queue.size() &&
               (destination.empty() || std::memcmp(destination.data(), destination_queue.data(),
                                                   sizeof(char16_t) * destination.size()) == 0);
    }
};
inline Postmark postmark_of(const Message& message) {
    return {message.id, message.transaction_id, message.transactional, message.destination,
            message.destination_queue};
}

/// What a message counts for against quotas and max_message_size: the size of its packet on Windows.
std::size_t size_of(const Message& message, const Postmark& postmark);
inline std::size_t size_of(const Message& message) { return size_of(message, postmark_of(message)); }

// Each returns its argument as Message holds it, or throws if it is out of range.
std::uint8_t checked_priority(std::int64_t value);
bool checked_delivery(std::int64_t value);
bool checked_trace(std::int64_t value);
std::uint8_t checked_acknowledge(std::int64_t value);
std::uint8_t checked_journal(std::int64_t value);
std::uint32_t checked_privacy_level(std::int64_t value);
/// For the C API, which alone has a name for AES.
std::uint32_t checked_privacy_level_or_aes(std::int64_t value);
std::uint32_t checked_authentication_level(std::int64_t value);
MessageClass checked_class(std::int64_t value);
Text checked_label(Text value);
/// For a message whose properties were not put one by one, such as an imported one.
void check_ranges(const Message& message);

}  // namespace mqport::engine
