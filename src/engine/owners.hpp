// The processes that use a store. When one dies, whoever comes next releases what it held.
#pragma once

#include "work.hpp"

namespace mqport::engine {

/// Thrown inside a unit. The engine releases these owners, then runs the unit again.
struct OwnersDied {
    std::vector<OwnerId> owners;
};

/// Thrown inside a unit. The engine calls `meet` outside any unit, then runs the unit again.
struct Prerequisite {
    std::function<void()> meet;
};

OwnerId register_owner(Work& work);
/// Aborts its transactions, closes its handles and ends its sessions.
void release_owner(Work& work, OwnerId owner);

void require_all_owners_alive(Work& work);
/// Checks just the holders that `matter` to the operation at hand.
void require_holders_alive(Work& work, const QueueRecord& queue, FunctionRef<bool(const Holder&)> matter);

}  // namespace mqport::engine
