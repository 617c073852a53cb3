// An operator's move, replay or removal of the chosen messages of one queue.
//
// It goes through the queue once, a batch to a unit, and a message leaves its queue in the unit in which it
// enters the other. So it can end after any batch, and nothing is left to finish.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "engine/choice.hpp"
#include "engine/function_ref.hpp"

namespace mqport::engine {

class Engine;

struct Repair {
    enum class Kind : std::uint8_t { move, replay, remove };

    Kind kind = Kind::move;
    /// Format names. As `from`, another computer's queue means the outgoing queue to it.
    Text from = {};
    Text to = {};
    Choice choice = {};
    /// What another computer's queue takes, if that is known.
    std::optional<bool> transactional = {};
    bool is_dry_run = false;
};

/// What the batches so far have done, or in a dry run would have.
struct RepairTally {
    std::uint64_t done = 0;
    /// Of those, how many had a time limit that had run out.
    std::uint64_t lifted = 0;
    /// Chosen messages that had to stay, and why the first did. A move ends at one that its target refuses.
    std::uint64_t left = 0;
    std::string reason;
    /// Messages of the queue that open transactions hold, which are not looked at.
    std::uint64_t held = 0;
};

/// All that one batch hands to the next.
struct RepairState {
    RepairTally tally;
    /// Zero until it has begun.
    QueueId source = 0;
    TimePoint source_made;
    TimePoint began;
    /// A message with a higher counter came afterwards, and stays.
    std::uint64_t newest_counter = 0;
    std::uint64_t position_reached = 0;
    bool is_over = false;
    /// Queues that have refused a message. They get no later one, which would overtake it.
    std::set<QueueId> refusing;
    /// What a dry run would have added to each queue that has a quota.
    std::map<QueueId, std::uint64_t> planned_bytes;
};

/// `goes_on` is called after each batch, outside any unit. Messages that arrive meanwhile are left alone.
/// `state` starts empty. If `goes_on` stops it, a later call with the same order and state takes it up again.
void repair(const std::shared_ptr<Engine>& engine, const Repair& order, RepairState& state,
            FunctionRef<bool(const RepairTally&)> goes_on);

}  // namespace mqport::engine
