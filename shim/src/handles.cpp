#include <winbase.h>

#include <mqport/handles.hpp>
#include <mutex>
#include <unordered_map>

#include "platform/fork.hpp"

namespace mqport {

struct HandleTable::Entries {
    void drop(std::int64_t number) noexcept {
        std::unique_lock lock{mutex};
        const auto dropped = by_number.extract(number);
        lock.unlock();
    }

    std::mutex mutex;
    std::unordered_map<std::int64_t, Entry> by_number;
};

struct HandleTable::State {
    platform::PerProcess<Entries> entries;
    /// A child counts on from its parent, so that an inherited number stays invalid.
    std::atomic<std::int32_t> last_number = 0;
};

HandleTable& HandleTable::instance() noexcept {
    static_assert(std::is_trivially_destructible_v<State>);
    static constinit State state;
    static constinit HandleTable table{state};
    return table;
}

// Objects do work as they are destroyed, so no function drops the last reference to one under the lock.

std::int32_t HandleTable::add_entry(const Entry& entry) {
    constexpr std::int32_t step = 4;
    constexpr std::int32_t highest = INT32_MAX / step * step;
    Entries& own = state_.entries.get();
    const std::lock_guard lock{own.mutex};
    if (entry.parent != 0 && !own.by_number.contains(entry.parent)) return 0;
    do {
        state_.last_number = state_.last_number % highest + step;
    } while (own.by_number.contains(state_.last_number));
    const std::int32_t number = state_.last_number;
    std::set<std::int64_t> child;
    if (entry.parent != 0) child.insert(number);
    own.by_number.emplace(number, entry);
    if (entry.parent != 0) own.by_number.at(entry.parent).children.merge(child);
    return number;
}

std::shared_ptr<void> HandleTable::look_up(std::int64_t number, const std::type_info& type,
                                           Then then) noexcept {
    Entries* const own = state_.entries.existing();
    if (!own) return nullptr;
    std::unique_lock lock{own->mutex};
    const auto found = own->by_number.find(number);
    if (found == own->by_number.end() || *found->second.type != type) return nullptr;
    if (then == Then::keep) return found->second.object;
    const auto erased = own->by_number.extract(found);
    const auto parent = own->by_number.find(erased.mapped().parent);
    if (parent != own->by_number.end()) parent->second.children.erase(number);
    lock.unlock();
    for (const std::int64_t child : erased.mapped().children) own->drop(child);
    return erased.mapped().object;
}

DWORD HandleTable::bind(std::int64_t file, const PortBinding& binding) noexcept {
    Entries* const own = state_.entries.existing();
    if (!own) return ERROR_INVALID_HANDLE;
    const std::lock_guard lock{own->mutex};
    const auto found = own->by_number.find(file);
    if (found == own->by_number.end() || !found->second.is_file) return ERROR_INVALID_HANDLE;
    if (found->second.binding.port) return ERROR_INVALID_PARAMETER;
    found->second.binding = binding;
    return ERROR_SUCCESS;
}

PortBinding HandleTable::binding_of(std::int64_t file) noexcept {
    Entries* const own = state_.entries.existing();
    if (!own) return {};
    const std::lock_guard lock{own->mutex};
    const auto found = own->by_number.find(file);
    return found == own->by_number.end() ? PortBinding{} : found->second.binding;
}

}  // namespace mqport
