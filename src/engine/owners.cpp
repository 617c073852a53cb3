#include "owners.hpp"

#include "steps.hpp"

namespace mqport::engine {
namespace {

void require_alive(Work& work, std::vector<OwnerId> owners) {
    if (owners.empty()) return;
    auto dead = work.unit.dead_among(std::move(owners));
    if (!dead.empty()) throw OwnersDied{std::move(dead)};
}

}  // namespace

OwnerId register_owner(Work& work) {
    const OwnerId owner = ++work.edit_computer().last_owner;
    work.unit.put(owner_key(owner), {});
    work.unit.become(owner);
    work.unit.make_durable_before_seen();
    return owner;
}

void release_owner(Work& work, OwnerId owner) {
    // Two survivors may notice the same death.
    work.unit.touch(whole_computer);
    abort_all_steps(work, owner);
    work.scan({Table::holdings, owner}, [&](const Entry& entry) {
        work.holder(static_cast<QueueId>(entry.key.number), owner) = Holder{.owner = owner};
        return true;
    });
    work.unit.erase(owner_key(owner));
}

void require_all_owners_alive(Work& work) {
    std::vector<OwnerId> others;
    work.scan({Table::owners}, [&](const Entry& entry) {
        if (entry.key.number != work.engine.owner()) others.push_back(entry.key.number);
        return true;
    });
    require_alive(work, std::move(others));
}

void require_holders_alive(Work& work, const QueueRecord& queue, FunctionRef<bool(const Holder&)> matter) {
    std::vector<OwnerId> others;
    for (const Holder& holder : queue.holders) {
        if (holder.owner != work.engine.owner() && matter(holder)) others.push_back(holder.owner);
    }
    require_alive(work, std::move(others));
}

}  // namespace mqport::engine
