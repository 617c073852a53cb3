// A message as a store holds it: one buffer that never changes, with a fixed header, the rarely used
// properties, and the body. The rules of sending and receiving read only the header, and a change to the
// header makes a new buffer when the message is next stored.
#pragma once

#include "engine/message.hpp"

namespace mqport::engine {

enum class Provenance : std::uint8_t {
    sent_here,
    from_peer,
    /// In a journal or dead-letter queue. It has no timers and causes no acknowledgments.
    copy,
};

/// Where a transactional message from another computer reports its fate.
struct ReturnPath {
    Text order_queue;
    Sequence sequence;
    bool wants_final_ack = false;
};

/// What the engine knows of a message, beyond its properties.
struct Envelope {
    TimePoint reach_by = never;
    TimePoint receive_by = never;
    Provenance provenance = Provenance::sent_here;
    std::optional<ReturnPath> return_path = {};
};

/// It is stored as it lies in memory. Members that Message has too mean the same.
struct MessageHeader {
    /// No message of format version 1 starts with this byte.
    static constexpr std::uint8_t present_layout = 2;

    std::uint8_t layout = present_layout;
    std::uint8_t priority = 0;
    std::uint8_t acknowledge = 0;
    std::uint8_t journal = 0;
    Provenance provenance = Provenance::sent_here;
    BodyForm body_form = BodyForm::wide;
    MessageClass message_class = MessageClass::normal;

    bool recoverable = false;
    bool transactional = false;
    bool first_in_transaction = false;
    bool last_in_transaction = false;
    bool trace = false;
    bool is_encrypted = false;
    bool has_return_path = false;
    /// One of its lists of queues is a reference: see storage/shared_names.hpp.
    bool has_shared_names = false;

    /// What quotas and totals count it for.
    std::uint32_t size = 0;
    std::uint32_t properties_size = 0;
    std::uint32_t body_size = 0;
    std::uint32_t body_type = 0;
    std::uint32_t abort_count = 0;
    std::uint32_t move_count = 0;

    TimePoint sent_time;
    TimePoint arrived_time;
    TimePoint last_move_time;
    TimePoint reach_by = never;
    TimePoint receive_by = never;
};

MessageHeader header_of(const Message& message, const Envelope& envelope, std::size_t size);

class StoredMessage {
public:
    StoredMessage() = default;
    /// Copies the body.
    StoredMessage(const Message& message, const Envelope& envelope, std::size_t size)
        : StoredMessage{header_of(message, envelope, size), postmark_of(message), message,
                        envelope.return_path} {}
    /// Of `message`, it takes only what the first two arguments lack.
    StoredMessage(const MessageHeader& given, const Postmark& postmark, const Message& message,
                  const std::optional<ReturnPath>& return_path = {});
    /// From the whole of a record that starts with the present layout.
    explicit StoredMessage(SharedBytes record);
    /// The same, with an empty body and no copy of the real one. It must not be stored again.
    static StoredMessage without_body(std::string_view record);
    /// How many of these bytes are the message that they start with.
    static std::size_t length_in(std::string_view bytes);

    MessageHeader header;
    // These two are not stored.
    std::uint64_t lookup_id = 0;
    /// What a reader's timers count down from.
    TimePoint read_at;

    [[nodiscard]] SharedBytes body() const noexcept {
        return record_.from(sizeof header + header.properties_size);
    }
    /// Decodes the properties. The body is shared.
    [[nodiscard]] Message unpack() const;
    [[nodiscard]] Envelope envelope() const;
    /// With the header as it is now.
    [[nodiscard]] SharedBytes record() const;
    /// All that follows the header.
    [[nodiscard]] std::string_view contents() const noexcept { return record_.view().substr(sizeof header); }

private:
    SharedBytes record_;
};

}  // namespace mqport::engine
