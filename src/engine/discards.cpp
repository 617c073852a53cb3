#include "discards.hpp"

#include "resolve.hpp"

namespace mqport::engine {
namespace {

constexpr std::uint32_t max_missing_names = 1000;

Key discard_key(TextView name, MessageClass cause) {
    return {Table::discards, 0, 0, key_part(name) + key_part(static_cast<std::uint64_t>(cause))};
}

void add_to_count(Work& work, TextView name, MessageClass cause) {
    const Key key = discard_key(name, cause);
    // A name's count outlives its queue, so the queue's lock cannot guard it.
    work.unit.touch(whole_computer);
    auto discards = work.load<DiscardCount>(key).value_or(DiscardCount{Text{name}, cause});
    ++discards.count;
    work.save(key, discards);
}

}  // namespace

void count_discard(Work& work, const QueueRecord& queue, MessageClass cause) {
    add_to_count(work, direct_name_of(work, queue), cause);
}

void count_discard_by_name(Work& work, TextView name, MessageClass cause) {
    name = name.substr(0, 512);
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

}  // namespace mqport::engine
