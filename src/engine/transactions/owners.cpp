#include "transactions/owners.hpp"

#include "storage/timers.hpp"
#include "transactions/ending.hpp"

namespace mqport::engine {
namespace {

Timer dead_owner_timer(OwnerId owner) { return {at_once, Timer::Kind::dead_owner, owner}; }

void for_each_holding(UnitOfWork& work, OwnerId owner, FunctionRef<void(Holder&)> change) {
    work.scan({Table::holdings, owner}, [&](const Entry& entry) {
        change(work.holder(static_cast<QueueId>(entry.key.number), owner));
        return true;
    });
}

void bury(UnitOfWork& work, OwnerId owner) {
    // Two survivors may notice the same death.
    work.unit.lock_queue(whole_computer);
    if (!work.unit.get(owner_key(owner))) return;
    work.unit.erase(owner_key(owner));
    for_each_holding(work, owner, [](Holder& holder) {
        holder = {.owner = holder.owner, .claims = holder.claims, .staged = holder.staged};
    });
    work.scan(second_hold_key(owner, 0), [&](const Entry& entry) {
        work.unit.erase(entry.key);
        return true;
    });
    set_timer(work, dead_owner_timer(owner));
}

std::vector<OwnerId> dead_holders(UnitOfWork& work, const QueueRecord& queue,
                                  FunctionRef<bool(const Holder&)> matter) {
    std::vector<OwnerId> others;
    for (const Holder& holder : queue.holders) {
        if (holder.owner != work.owner && matter(holder)) others.push_back(holder.owner);
    }
    return others.empty() ? others : work.unit.dead_among(std::move(others));
}

}  // namespace

OwnerId register_owner(UnitOfWork& work) {
    const OwnerId owner = ++work.edit_computer().last_owner;
    work.unit.put(owner_key(owner), {});
    work.unit.become(owner);
    work.unit.make_durable_before_seen();
    return owner;
}

bool release_owner(UnitOfWork& work, OwnerId owner) {
    bury(work, owner);
    while (const auto step = work.unit.first_from({Table::steps, owner})) {
        if (!go_on_ending(work, {owner, transaction_in(step->key)})) return false;
    }
    // After a failed flush, a holder may count steps that the store has forgotten.
    for_each_holding(work, owner, [](Holder& holder) { holder = {.owner = holder.owner}; });
    cancel_timer(work, dead_owner_timer(owner));
    return true;
}

Readiness bury_dead_owners(UnitOfWork& work) {
    std::vector<OwnerId> others;
    work.scan({Table::owners}, [&](const Entry& entry) {
        if (entry.key.number != work.owner) others.push_back(entry.key.number);
        return true;
    });
    const std::vector<OwnerId> dead = others.empty() ? others : work.unit.dead_among(std::move(others));
    for (const OwnerId owner : dead) bury(work, owner);
    return dead.empty() ? Readiness::ready : Readiness::busy;
}

void bury_dead_holders(UnitOfWork& work, const QueueRecord& queue, FunctionRef<bool(const Holder&)> matter) {
    for (const OwnerId owner : dead_holders(work, queue, matter)) bury(work, owner);
}

std::optional<OwnerId> dead_claimant(UnitOfWork& work, const QueueRecord& queue) {
    const auto dead = dead_holders(work, queue, [](const Holder& holder) { return holder.claims > 0; });
    return dead.empty() ? std::nullopt : std::optional{dead.front()};
}

}  // namespace mqport::engine
