// The live state of a computer and its queues.
#pragma once

#include "engine/message.hpp"

namespace mqport::engine {

class Engine;

/// [MS-MQDMPR] 3.1.1.4. What is not known yet is empty.
struct SendInfo {
    std::optional<Sequence> first_non_ack;
    std::optional<Sequence> last_non_ack;
    std::optional<Sequence> last_ack;
    std::optional<Sequence> next_seq;
    std::optional<std::uint32_t> no_ack_count;
    std::optional<std::uint32_t> no_read_count;
    std::optional<std::uint32_t> last_ack_count;
    std::optional<TimePoint> last_ack_time;
    /// Seconds.
    std::optional<std::uint32_t> resend_interval;
    std::optional<TimePoint> resend_time;
    std::optional<std::uint32_t> resend_count;

    friend bool operator==(const SendInfo&, const SendInfo&) = default;
};

/// [MS-MQDMPR] 3.1.1.5: one sender's stream into a queue.
struct ReceiveInfo {
    Text format_name;
    Guid sender;
    std::uint64_t sequence_id = 0;
    std::uint32_t number = 0;
    TimePoint last_access_time;
    std::uint32_t reject_count = 0;
};

/// The values of MQ_TYPE_...
enum class QueueType { public_queue = 0, private_queue = 1, machine = 2 };
/// The values of MQ_QUEUE_STATE_...
enum class QueueState { local = 0, disconnected = 1, waiting = 2, on_hold = 4, inactive = 5, connected = 6 };

struct QueueStatus {
    Text format_name;
    /// Empty for an outgoing or system queue.
    Text path_name;
    QueueType type = QueueType::private_queue;
    bool is_outgoing = false;
    /// Open, or holding messages. An outgoing queue stays active while paused, and for five idle minutes.
    bool is_active = false;
    /// Not known for an outgoing queue.
    std::optional<bool> transactional;
    /// Both include the messages that open transactions have received, and those in subqueues.
    std::uint64_t message_count = 0;
    std::uint64_t bytes = 0;
    std::uint64_t journal_message_count = 0;
    std::uint64_t journal_bytes = 0;
    QueueState state = QueueState::local;
    /// For an outgoing queue: whether a server is running on the store.
    bool is_served = false;
    std::vector<Text> next_hops;
    std::vector<Text> subqueues;
    /// Of the oldest message that message_count includes. queue_status() does not look for it.
    std::optional<TimePoint> oldest_arrival;
    /// Since the queue was made, or its store was upgraded from format version 1. They differ by
    /// message_count, so a move between a queue and its subqueues changes only the subqueue's.
    std::uint64_t total_in = 0;
    std::uint64_t total_out = 0;
    /// For an outgoing queue: the transactional messages that were transmitted and await an order
    /// acknowledgment.
    std::uint64_t unacknowledged = 0;
    /// By the store's clock, which is the one to measure ages with.
    TimePoint as_of;
};

// These take the format name of an active queue, and throw queue_not_active for any other queue, existing
// or not. A name on another computer means the outgoing queue to it. Those made for one kind of queue throw
// invalid_parameter for the other.
QueueStatus queue_status(Engine& engine, TextView format_name);
SendInfo send_info(Engine& engine, TextView format_name);
std::vector<ReceiveInfo> receive_info(Engine& engine, TextView format_name);
void pause_queue(Engine& engine, TextView format_name);
void resume_queue(Engine& engine, TextView format_name);
/// Transmits the unacknowledged transactional messages again, now.
void resend(Engine& engine, TextView format_name);

/// Every queue, active or not: private, public, system, outgoing and subqueues, but no queue journals.
std::vector<QueueStatus> all_queue_statuses(Engine& engine);

/// Where another computer's queues are, for reading and managing them.
struct OtherComputer {
    Text name;
    /// As in MQPORT_STORE. It may hold a password.
    Text store;
};

struct ComputerSettings {
    Text name;
    /// Other names and addresses that mean this computer.
    std::vector<Text> aliases;
    /// Kilobytes.
    std::uint32_t quota = infinite;
    /// False after MSMQApplication.Disconnect.
    bool connected = true;
    /// Where its server listens, or last did.
    std::vector<Text> addresses;
    std::vector<OtherComputer> computers;

    /// Whether `host` is this computer's name, an alias, one of its addresses, "." or "localhost". So is
    /// "127.0.0.1", unless the computer has another loopback address, and so may share its machine.
    [[nodiscard]] bool answers_to(TextView host) const;
};

ComputerSettings computer_settings(Engine& engine);
void set_computer_name(Engine& engine, TextView name);
void set_aliases(Engine& engine, const std::vector<Text>& aliases);
void set_computer_quota(Engine& engine, std::uint32_t kilobytes);
void set_connected(Engine& engine, bool connected);
std::uint64_t bytes_in_all_queues(Engine& engine);
/// Releases what dead processes held and forgets idle outgoing queues. It removes no message.
void tidy(Engine& engine);

struct DiscardCount {
    Text format_name;
    MessageClass cause = MessageClass::normal;
    std::uint64_t count = 0;
};
/// Ordered by queue and cause. A message that was dead-lettered counts too.
std::vector<DiscardCount> discard_counts(Engine& engine);
/// Why a message of this negative class was discarded, as a clause.
const char* describe_cause(MessageClass cause);

}  // namespace mqport::engine
