#include "messages/discard_counts.hpp"

#include "calls.hpp"
#include "messages/discard_log.hpp"
#include "names/lookup.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint32_t max_missing_names = 1000;

Key discard_key(TextView name, MessageClass cause) {
    return {Table::discards, 0, 0, key_part(name) + key_part(static_cast<std::uint64_t>(cause))};
}

void add_to_count(UnitOfWork& work, TextView name, MessageClass cause) {
    const Key key = discard_key(name, cause);
    // A name's count outlives its queue, so the queue's lock cannot guard it.
    work.unit.lock_queue(whole_computer);
    auto discards = work.load<DiscardCount>(key).value_or(DiscardCount{Text{name}, cause});
    ++discards.count;
    work.save(key, discards);
}

}  // namespace

void count_discard(UnitOfWork& work, const QueueRecord& queue, MessageClass cause,
                   const StoredMessage* stored) {
    const Text name = direct_name_of(work, queue);
    add_to_count(work, name, cause);
    log_discard(work, name, cause, stored);
}

void count_discard_by_name(UnitOfWork& work, TextView name, MessageClass cause, const StoredMessage* stored) {
    name = name.substr(0, longest_foreign_name);
    log_discard(work, name, cause, stored);
    std::uint32_t& names = work.edit_computer().missing_names;
    if (!work.unit.get(discard_key(name, cause))) {
        if (names < max_missing_names) {
            ++names;
        } else {
            name = other_names;
        }
    }
    add_to_count(work, name, cause);
}

std::vector<DiscardCount> discard_counts(Engine& engine) {
    return call(engine, Call::other,
                [](UnitOfWork& work) { return work.load_all<DiscardCount>(Table::discards); });
}

}  // namespace mqport::engine
