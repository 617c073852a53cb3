#include "owners.hpp"

#include "steps.hpp"

namespace mqport::engine {
namespace {

bool has_died(Work& work, OwnerId owner) {
    return owner != work.engine.owner() && !work.unit.is_alive(owner);
}

}  // namespace

OwnerId register_owner(Work& work) {
    const OwnerId owner = ++work.edit_computer().last_owner;
    work.unit.put(owner_key(owner), {});
    work.unit.become(owner);
    work.unit.make_durable();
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
    OwnersDied died;
    work.scan({Table::owners}, [&](const Entry& entry) {
        if (has_died(work, entry.key.number)) died.owners.push_back(entry.key.number);
        return true;
    });
    if (!died.owners.empty()) throw OwnersDied{std::move(died)};
}

void require_holders_alive(Work& work, const QueueRecord& queue, FunctionRef<bool(const Holder&)> matter) {
    for (const Holder& holder : queue.holders) {
        if (matter(holder) && has_died(work, holder.owner)) throw OwnersDied{{holder.owner}};
    }
}

}  // namespace mqport::engine
