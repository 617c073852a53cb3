#include "inspection.hpp"

#include "messages/queue_order.hpp"
#include "names/lookup.hpp"
#include "transactions/owners.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint32_t most_steps_inspected = 16;

std::vector<const QueueRecord*> queue_and_subqueues(UnitOfWork& work, const QueueRecord& queue) {
    std::vector<const QueueRecord*> parts;
    if (queue.kind == QueueKind::application) parts = subqueues_of(work, queue);
    parts.push_back(&queue);
    return parts;
}

/// A damaged message is for `check` to report, and must not hide the state of every queue.
TimePoint arrival_or_never(const Entry& entry) {
    try {
        if (entry.key.table == Table::claims) return decode<Claim>(entry.value).stored.header.arrived_time;
        const auto stored = message_in(entry, false);
        return stored ? stored->header.arrived_time : never;
    } catch (const Error&) {
        return never;
    }
}

/// One seek for each priority that has messages, and one more.
TimePoint earliest_of_lanes(UnitOfWork& work, Table table, QueueId queue) {
    TimePoint earliest = never;
    for (std::uint64_t lane = 0; lane <= lowest_lane;) {
        const auto entry = work.unit.first_from({table, queue, position_in(lane, 0)});
        if (!entry) break;
        earliest = std::min(earliest, arrival_or_never(*entry));
        lane = lane_of(entry->key.number) + 1;
    }
    return earliest;
}

struct InspectedTransaction {
    TimePoint began = never;
    std::uint32_t steps_on_queue = 0;
    bool has_unread_steps = false;
};

InspectedTransaction inspect_transaction(UnitOfWork& work, TransactionKey key,
                                         FunctionRef<bool(QueueId)> is_wanted) {
    InspectedTransaction found;
    std::uint32_t read = 0;
    work.scan(step_key(key.owner, key.ordinal, 0), [&](const Entry& entry) {
        if (transaction_in(entry.key) != key.ordinal) return false;
        found.has_unread_steps = read++ == most_steps_inspected;
        if (found.has_unread_steps) return false;
        const auto dated = decode<DatedStep>(entry.value);
        const StepHead& head = dated.step.head;
        found.began = std::min(found.began, dated.saved_at);
        if (is_wanted(head.queue)) ++found.steps_on_queue;
        // A move is a step on its target too.
        if (head.position != 0) {
            const auto claim = work.load<Claim>(claim_key(head.queue, head.position));
            if (claim && is_wanted(claim->move_to)) ++found.steps_on_queue;
        }
        return true;
    });
    return found;
}

/// `steps` is how many the owner's open transactions have on the wanted queues.
std::vector<TimePoint> transactions_of(UnitOfWork& work, OwnerId owner, std::uint32_t steps,
                                       FunctionRef<bool(QueueId)> is_wanted) {
    std::vector<TimePoint> certain, possible;
    for (std::uint64_t ordinal = 0; steps > 0 && ordinal <= UINT32_MAX; ++ordinal) {
        const auto first = work.unit.first_from(step_key(owner, static_cast<std::uint32_t>(ordinal), 0));
        if (!first) break;
        ordinal = transaction_in(first->key);
        const auto found = inspect_transaction(work, {owner, static_cast<std::uint32_t>(ordinal)}, is_wanted);
        reduce(steps, found.steps_on_queue);
        if (found.steps_on_queue > 0) {
            certain.push_back(found.began);
        } else if (found.has_unread_steps) {
            possible.push_back(found.began);
        }
    }
    if (steps > 0) certain.insert(certain.end(), possible.begin(), possible.end());
    std::ranges::sort(certain);
    return certain;
}

}  // namespace

std::optional<TimePoint> oldest_arrival_in(UnitOfWork& work, const QueueRecord& queue) {
    TimePoint oldest = never;
    for (const QueueRecord* part : queue_and_subqueues(work, queue)) {
        if (part->count == 0) continue;
        oldest = std::min(oldest, earliest_of_lanes(work, Table::messages, part->id));
        if (std::ranges::any_of(part->holders, [](const Holder& each) { return each.claims > 0; }))
            oldest = std::min(oldest, earliest_of_lanes(work, Table::claims, part->id));
    }
    return oldest == never ? std::nullopt : std::optional{oldest};
}

std::vector<QueueUser> users_of(UnitOfWork& work, const QueueRecord& queue) {
    const auto parts = queue_and_subqueues(work, queue);
    std::map<OwnerId, Holder> sums;
    for (const QueueRecord* part : parts) {
        bury_dead_holders(work, *part, [](const Holder&) { return true; });
        for (const Holder& holder : part->holders) {
            if (holder.owner == work.owner || holder.is_empty()) continue;
            Holder& sum = sums[holder.owner];
            for (const auto count : {&Holder::handles, &Holder::receivers, &Holder::deniers, &Holder::claims,
                                     &Holder::staged, &Holder::carriers})
                sum.*count += holder.*count;
        }
    }

    const auto is_part = [&](QueueId id) {
        return std::ranges::any_of(parts, [id](const QueueRecord* part) { return part->id == id; });
    };
    std::vector<QueueUser> users;
    for (const auto& [owner, sum] : sums) {
        // A buried owner has none, though its transactions may be yet to be undone.
        const auto process = work.load<OwnerRecord>(owner_key(owner));
        if (!process) continue;
        users.push_back({process->process_id, process->program, process->host, sum.handles, sum.receivers,
                         sum.deniers > 0, sum.carriers > 0, sum.claims,
                         transactions_of(work, owner, sum.claims + sum.staged, is_part)});
    }
    return users;
}

}  // namespace mqport::engine
