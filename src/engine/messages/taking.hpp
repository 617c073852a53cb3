// What receiving and moving have in common: which messages can be taken, and in what transaction.
#pragma once

#include "engine/transaction.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// For a message that is to be taken by its lookup id. Throws if a transaction holds it, so that the client
/// tries again.
std::optional<Entry> entry_to_take(UnitOfWork& work, QueueId queue, std::uint64_t lookup_id);
void require_enlistable(const QueueRecord& queue, const Enlistment& enlistment, const Text& name);

}  // namespace mqport::engine
