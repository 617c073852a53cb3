// Everything the engine stores. Each fields() function is part of the stored format, and changing one needs a
// new format version. A field that is added at the very end of a stored value, behind has_ended(), needs no
// rewrite of a store.
#pragma once

#include <algorithm>

#include "engine/catalog.hpp"
#include "engine/management.hpp"
#include "engine/stored_message.hpp"
#include "storage/codec.hpp"

namespace mqport::engine {

void fields(auto& io, Sequence& s) { io(s.id, s.number, s.previous); }

// Messages

void fields(auto& io, ReturnPath& r) { io(r.order_queue, r.sequence, r.wants_final_ack); }

template <bool writes>
void fields(Encoder<writes>& io, StoredMessage& stored) {
    io.raw(&stored.header, sizeof stored.header);
    io.raw(stored.contents().data(), stored.contents().size());
}
/// It also reads a message of format version 1.
void fields(Decoder& io, StoredMessage& stored);
StoredMessage read_version_1_message(Decoder& io);

// Queues

enum class QueueKind : std::uint8_t { application, journal, system, outgoing, subqueue };

inline constexpr QueueId computer_journal = 1;
inline constexpr QueueId dead_letter_queue = 2;
inline constexpr QueueId transactional_dead_letter_queue = 3;

/// What one process has of a queue. A deleted queue keeps its id until nobody holds it.
struct Holder {
    OwnerId owner = 0;
    std::uint32_t handles = 0;
    std::uint32_t receivers = 0;
    std::uint32_t deniers = 0;
    std::uint32_t claims = 0;
    std::uint32_t staged = 0;
    /// Its sessions that transmit this outgoing queue. A new one may begin before the old one has ended.
    std::uint32_t carriers = 0;

    [[nodiscard]] bool is_empty() const {
        return handles == 0 && claims == 0 && staged == 0 && carriers == 0;
    }
};
void fields(auto& io, Holder& h) {
    io(h.owner, h.handles, h.receivers, h.deniers, h.claims, h.staged, h.carriers);
}

/// The sending end of an exactly-once stream: [MS-MQQB] 3.1.1.5.
struct SendingStream {
    /// Provisional until the sequence has begun.
    std::uint64_t sequence_id = 0;
    std::uint32_t next_number = 1;
    OwnerId begun_by = 0;
    /// New messages wait for those up to this position: see hold_back() in sending_stream.cpp.
    std::uint64_t awaited = 0;
    bool has_probed = false;
    std::optional<Sequence> last_ack;
    std::uint32_t last_ack_count = 0;
    TimePoint last_ack_time = never;
    std::uint32_t no_ack_count = 0;
    std::uint32_t no_read_count = 0;
    /// Of the messages in no_read_count. They count against the computer's quota.
    std::uint64_t unread_bytes = 0;
    std::uint32_t resend_count = 0;
    TimePoint resend_at = never;

    [[nodiscard]] bool has_begun() const { return next_number > 1; }
    [[nodiscard]] bool is_in(std::uint64_t id) const { return has_begun() && sequence_id == id; }
    /// The highest acknowledged number of the current sequence.
    [[nodiscard]] std::uint32_t acknowledged() const {
        return last_ack && last_ack->id == sequence_id ? last_ack->number : 0;
    }
};
void fields(auto& io, SendingStream& s) {
    io(s.sequence_id, s.next_number, s.last_ack, s.last_ack_count, s.last_ack_time, s.no_ack_count);
    io(s.no_read_count, s.resend_count, s.resend_at);
    if (!io.has_ended()) io(s.begun_by, s.awaited, s.has_probed, s.unread_bytes);
}

/// What only an outgoing queue has.
struct Outbox {
    Text host;
    bool paused = false;
    TimePoint last_used;
    Guid peer;
    Text next_hop;
    /// For each priority, highest first, the last counter that the present connection has carried.
    std::array<std::uint64_t, 8> carried{};
    /// From the first transactional message on.
    std::optional<SendingStream> stream;
};
void fields(auto& io, Outbox& o) {
    io(o.host, o.paused, o.last_used, o.peer, o.next_hop, o.carried, o.stream);
}

void fields(auto& io, QueueProperties& p) {
    io(p.label, p.service_type, p.journal, p.quota, p.journal_quota, p.base_priority, p.authenticate);
    io(p.privacy_level, p.multicast_address, p.transactional, p.world_readable);
}

void fields(auto& io, QueueSecurity& s) { io(s.owner, s.group, s.dacl); }

/// A purge or deletion that has been decided, and is being carried out.
struct Clearing {
    MessageClass cause = MessageClass::queue_purged;
    /// A message with a higher counter came afterwards, and stays.
    std::uint64_t newest_counter = 0;
    std::uint64_t position_reached = 0;
};
void fields(auto& io, Clearing& c) { io(c.cause, c.newest_counter, c.position_reached); }

struct TransactionKey {
    OwnerId owner = 0;
    std::uint32_t ordinal = 0;

    friend bool operator==(const TransactionKey&, const TransactionKey&) = default;
};
void fields(auto& io, TransactionKey& t) { io(t.owner, t.ordinal); }

/// What every send and receive changes. It ends the queue's record, as it lies in memory, so that the rest
/// need be neither encoded nor decoded again.
struct QueueTotals {
    std::uint64_t last_counter = 0;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    std::uint64_t subqueue_bytes = 0;
};

struct QueueRecord : QueueTotals {
    /// From the key.
    QueueId id = 0;
    /// It was read in format version 1, which has the totals only among the other fields.
    bool is_of_version_1 = false;
    QueueKind kind = QueueKind::application;
    bool deleted = false;
    /// What follows the computer in its path, such as private$\a or private$\a;JOURNAL, so that a computer
    /// can be renamed. For an outgoing queue, its format name.
    Text name;
    bool is_private = false;
    /// Of a journal or subqueue.
    QueueId parent = 0;
    QueueId journal = 0;
    Guid instance;
    std::uint32_t number = 0;
    TimePoint create_time;
    TimePoint modify_time;
    QueueProperties properties;
    /// Only if it was given any.
    std::optional<QueueSecurity> security;

    /// How much of last_counter no arrival accounts for: where it began, and its jumps. Modulo 2^64.
    std::uint64_t skipped_counters = 0;
    OwnerId newest_writer = 0;
    std::uint32_t purges = 0;
    std::vector<Holder> holders;
    std::optional<Outbox> outbox;

    // What the queue's users must wait for: see chores.hpp.
    /// None of its messages expires before this.
    TimePoint next_expiry = never;
    std::optional<Clearing> clearing;
    /// Large transactions whose commit or abort is being carried out.
    std::vector<TransactionKey> endings;
    /// It has been given a dead letter or a negative acknowledgment, so work on any queue may add to it.
    bool hears_of_discards = false;

    [[nodiscard]] std::uint64_t arrivals() const { return last_counter - skipped_counters; }
    /// With the transmitted messages that an outgoing queue keeps until their final acknowledgment.
    [[nodiscard]] std::uint64_t bytes_against_computer_quota() const {
        return bytes + (outbox && outbox->stream ? outbox->stream->unread_bytes : 0);
    }
    /// Moves the counter with no message arriving.
    void skip_to(std::uint64_t counter) {
        skipped_counters += counter - last_counter;
        last_counter = counter;
    }
    [[nodiscard]] Text subqueue_name() const { return name.substr(name.find(u';') + 1); }
    [[nodiscard]] bool is_carried() const {
        return std::ranges::any_of(holders, [](const Holder& each) { return each.carriers > 0; });
    }
};
void fields(auto& io, QueueRecord& q) {
    io(q.kind, q.deleted, q.name, q.is_private, q.parent, q.journal, q.instance, q.number, q.create_time);
    io(q.modify_time, q.properties, q.last_counter, q.newest_writer, q.count, q.bytes, q.subqueue_bytes);
    io(q.purges, q.holders, q.outbox);
    if (io.has_ended()) {
        q.is_of_version_1 = true;
        q.skipped_counters = q.last_counter - q.count;
        return;
    }
    io(q.next_expiry, q.clearing, q.endings, q.hears_of_discards, q.security, q.skipped_counters);
    io.raw(static_cast<QueueTotals*>(&q), sizeof(QueueTotals));
}

// The computer

void fields(auto& io, OtherComputer& c) { io(c.name, c.store); }

struct ComputerRecord {
    Guid id;
    ComputerSettings settings;
    /// Kept only while there is a quota, so that queues otherwise share nothing.
    std::uint64_t bytes = 0;
    OwnerId last_owner = 0;
    QueueId last_queue = transactional_dead_letter_queue;
    /// Numbers up to 0xF belong to MSMQ's own private queues.
    std::uint32_t last_private_number = 0xF;
    std::uint64_t next_ordinal = 1;
    TimePoint ordinals_drawn_at;
    std::uint64_t last_sequence_id = 0;
    /// The highest lookup counter of any deleted queue. New queues start above it.
    std::uint64_t retired_counter = 0;
    std::uint64_t arrivals_seen = 0;
    /// The latest to serve the store, which may have died; or 0.
    OwnerId server = 0;
    // How many there are of the things that other computers can make this one keep.
    std::uint32_t outgoing_queues = 0;
    std::uint32_t streams = 0;
    std::uint32_t missing_names = 0;
    std::uint32_t peers = 0;
    /// Format version 1 wrote the store, and upgrade.cpp has not yet been through it.
    bool needs_upgrade = false;
};
void fields(auto& io, ComputerRecord& c) {
    io(c.id, c.settings.name, c.settings.aliases, c.settings.quota, c.settings.connected, c.bytes);
    io(c.last_owner, c.last_queue, c.last_private_number, c.next_ordinal, c.last_sequence_id);
    io(c.retired_counter, c.arrivals_seen, c.settings.addresses, c.server);
    io(c.outgoing_queues, c.streams, c.missing_names);
    if (io.has_ended()) {
        c.needs_upgrade = true;
    } else {
        io(c.ordinals_drawn_at, c.peers, c.needs_upgrade, c.settings.computers);
    }
}

/// Which process an owner is. In format version 1 and under a test's clock, the record is empty.
struct OwnerRecord {
    std::uint32_t process_id = 0;
    std::string program;
    std::string host;
};
void fields(auto& io, OwnerRecord& o) {
    if (!io.has_ended()) io(o.process_id, o.program, o.host);
}

void fields(auto& io, DiscardCount& d) { io(d.format_name, d.cause, d.count); }
void fields(auto& io, DistributionList& l) { io(l.format_name, l.members); }

// Transactions

struct StepHead {
    QueueId queue = 0;
    /// Of the claimed message, or 0 for a send.
    std::uint64_t position = 0;
};
void fields(auto& io, StepHead& h) { io(h.queue, h.position); }

struct Step {
    StepHead head;
    std::optional<StoredMessage> staged = {};
};
void fields(auto& io, Step& s) { io(s.head, s.staged); }

/// A step as it is stored. Format version 1 kept no time.
struct DatedStep {
    Step step;
    TimePoint saved_at = never;
};
void fields(auto& io, DatedStep& d) {
    io(d.step);
    if (!io.has_ended()) io(d.saved_at);
}

/// A message that an open transaction has taken from its queue.
struct Claim {
    StoredMessage stored;
    /// QueueRecord::purges when it was taken.
    std::uint32_t purges = 0;
    bool allow_peek = false;
    bool rejected = false;
    /// The queue that a commit moves it to; 0 for a receive.
    QueueId move_to = 0;
};
void fields(auto& io, Claim& c) { io(c.purges, c.allow_peek, c.rejected, c.move_to, c.stored); }

/// What a transaction has done to one queue.
struct QueueShare {
    QueueId queue = 0;
    /// The numbers of the first and last steps that send to it.
    std::uint32_t first_send = UINT32_MAX;
    std::uint32_t last_send = 0;
    std::uint64_t staged_bytes = 0;
    std::uint64_t claimed_bytes = 0;
};
void fields(auto& io, QueueShare& s) {
    io(s.queue, s.first_send, s.last_send, s.staged_bytes, s.claimed_bytes);
}

/// The decision on a large transaction, kept until its last step has been carried out.
struct Ending {
    bool commits = false;
    /// In order of id.
    std::vector<QueueShare> queues = {};
};
void fields(auto& io, Ending& e) { io(e.commits, e.queues); }

// Exactly-once streams

struct Confirmation {
    QueueId queue = 0;
    std::optional<MessageClass> verdict = {};
    /// From its order acknowledgment on.
    std::optional<StoredMessage> held = {};
    /// Its place in the outgoing queue until then.
    std::uint64_t position = 0;
    /// Its part of SendingStream::unread_bytes.
    std::uint64_t bytes = 0;
};
void fields(auto& io, Confirmation& c) {
    io(c.queue, c.verdict, c.held);
    if (!io.has_ended()) io(c.position, c.bytes);
}

/// A key of Table::seen, as Table::seen_order holds it.
struct SeenKey {
    std::uint64_t number = 0;
    std::string name;
};
void fields(auto& io, SeenKey& k) { io(k.number, k.name); }

void fields(auto& io, ReceiveInfo& r) {
    io(r.format_name, r.sender, r.sequence_id, r.number, r.last_access_time, r.reject_count);
}

}  // namespace mqport::engine
