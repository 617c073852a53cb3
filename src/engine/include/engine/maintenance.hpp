// Checking a store's records, and readying a backup for use.
//
// These work on a store with no Engine. An engine writes as it starts, and does chores, which a damaged store
// may not survive.
#pragma once

#include <vector>

#include "engine/store.hpp"

namespace mqport::engine {

struct Findings {
    /// A sentence for each thing that is damaged.
    std::vector<std::string> problems = {};
    /// Queues that changed while their messages were counted, so that their totals could not be compared.
    std::vector<Text> busy_queues = {};
    std::uint64_t messages = 0;
};

/// Changes nothing, and others may be using the store. `progress` is told how many messages have been read,
/// and may throw to give up.
Findings check_records(Store& store, FunctionRef<void(std::uint64_t)> progress);

/// How far a computer has got with everything that it numbers.
struct UsedIds {
    Guid computer;
    std::uint64_t next_ordinal = 0;
    std::uint64_t lookup_counter = 0;
    std::uint64_t sequence_id = 0;
    std::uint32_t private_number = 0;
};

/// Empty if no engine has ever run there. Throws if a record is damaged.
std::optional<UsedIds> used_ids(Store& store);

/// Makes `copy`, which nobody is using, give out no id that the store it replaces did. If that is unknown or
/// was another computer, it leaves a wide margin instead, and returns false.
bool move_ids_past(Store& copy, const std::optional<UsedIds>& replaced);

}  // namespace mqport::engine
