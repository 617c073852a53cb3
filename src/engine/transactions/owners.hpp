// The processes that use a store. Each is an owner, and the store can tell whether an owner is alive.
//
// Handles, sessions and transactions belong to owners. Whoever notices that one has died buries it, which
// frees its handles and sessions at once. Ending its transactions is then a job, as chores.hpp describes.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

OwnerId register_owner(UnitOfWork& work);
/// Buries the owner, and ends a batch of its transactions' steps. Returns whether nothing is left of it.
bool release_owner(UnitOfWork& work, OwnerId owner);

/// Returns busy if it found any.
Readiness bury_dead_owners(UnitOfWork& work);
/// Checks just the holders that `matter` to the operation at hand.
void bury_dead_holders(UnitOfWork& work, const QueueRecord& queue, FunctionRef<bool(const Holder&)> matter);
/// An owner that has died holding some of the queue's messages.
std::optional<OwnerId> dead_claimant(UnitOfWork& work, const QueueRecord& queue);

}  // namespace mqport::engine
