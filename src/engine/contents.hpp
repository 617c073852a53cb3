// The messages in one queue: their positions, counts and expiry timers.
#pragma once

#include "work.hpp"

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

// These take any 64-bit number as a position, and set the lookup_id of what they find.
std::optional<Stored> message_at(Work& work, QueueId queue, std::uint64_t position);
std::optional<Stored> message_after(Work& work, QueueId queue, std::uint64_t position);
std::optional<Stored> message_before(Work& work, QueueId queue, std::uint64_t position);

/// Adds a message at the end of its priority, and sets its lookup_id.
void enqueue(Work& work, QueueId queue, Stored& stored);
/// Adds a message at the position that it had.
void requeue(Work& work, QueueId queue, const Stored& stored);
void dequeue(Work& work, QueueId queue, const Stored& stored);

// A claimed message is hidden but still counted, so the two halves of the above also stand alone.
void show(Work& work, QueueId queue, const Stored& stored);
void hide(Work& work, QueueId queue, const Stored& stored);
void uncount(Work& work, QueueId queue, std::uint64_t messages, std::uint64_t bytes);

/// When the message's time in this queue is up.
TimePoint expiry_of(const QueueRecord& queue, const Stored& stored);
/// Sets the message's two timers to the seconds that remain.
void set_remaining_time(Stored& stored, TimePoint now);

}  // namespace mqport::engine
