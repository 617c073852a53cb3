// The messages in one queue: their order, and the totals that count them.
//
// A message is visible while it is at its position in Table::messages, and only then can it expire. It is
// counted from when it arrives until it is received or discarded, so also while a transaction has claimed it.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

// A position is also the lookup id ([MS-MQDMPR] 3.1.1.12): a lane, which is 7 - priority, over a counter.
// The lowest and highest counters are never given out.
inline constexpr std::uint64_t max_counter = (std::uint64_t{1} << counter_bits) - 1;
inline constexpr std::size_t lowest_lane = 7;
constexpr std::uint64_t position_in(std::uint64_t lane, std::uint64_t counter) {
    return lane << 56 | counter;
}
constexpr std::uint64_t lane_of(std::uint64_t position) { return position >> 56; }
constexpr std::uint64_t counter_of(std::uint64_t position) {
    return position - position_in(lane_of(position), 0);
}

// These take any 64-bit number as a position.
std::optional<Entry> entry_at(UnitOfWork& work, QueueId queue, std::uint64_t position);
std::optional<Entry> entry_after(UnitOfWork& work, QueueId queue, std::uint64_t position);
std::optional<Entry> entry_before(UnitOfWork& work, QueueId queue, std::uint64_t position);
/// Call it before the store is used again. With `copies_body` false, see StoredMessage::without_body.
std::optional<StoredMessage> message_in(const std::optional<Entry>& entry, bool copies_body = true);
inline std::optional<StoredMessage> message_at(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    return message_in(entry_at(work, queue, position));
}

/// Adds a message at the end of its priority, and sets its lookup_id.
void enqueue(UnitOfWork& work, QueueId queue, StoredMessage& stored);
/// Adds a message at the position that it had.
void requeue(UnitOfWork& work, QueueId queue, const StoredMessage& stored);
void dequeue(UnitOfWork& work, QueueId queue, const StoredMessage& stored);

// A claimed message is hidden but still counted, so the two halves of the above also stand alone.
void show(UnitOfWork& work, QueueId queue, const StoredMessage& stored);
void hide(UnitOfWork& work, QueueId queue, const StoredMessage& stored);
void uncount(UnitOfWork& work, QueueId queue, std::uint64_t messages, std::uint64_t bytes);

/// When the message's time in this queue is up.
TimePoint expiry_of(const QueueRecord& queue, const StoredMessage& stored);

}  // namespace mqport::engine
