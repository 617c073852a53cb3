#include "interop/handles.hpp"

#include <cstddef>
#include <limits>
#include <new>

namespace mqport::interop {

HandleTable& HandleTable::instance() noexcept {
    // Static storage, so that the first use cannot run out of memory.
    alignas(HandleTable) static std::byte storage[sizeof(HandleTable)];
    static auto* const table = new (storage) HandleTable;
    return *table;
}

// Objects close queues as they are destroyed, so neither function drops a last reference under the lock.

std::int32_t HandleTable::add_entry(const Entry& entry) {
    const std::lock_guard lock{mutex_};
    do {
        last_number_ = last_number_ % std::numeric_limits<std::int32_t>::max() + 1;
    } while (!entries_.try_emplace(last_number_, entry).second);
    return last_number_;
}

std::shared_ptr<void> HandleTable::look_up(std::int64_t number, const std::type_info& type,
                                           Then then) noexcept {
    const std::lock_guard lock{mutex_};
    const auto found = entries_.find(number);
    if (found == entries_.end() || *found->second.type != type) return nullptr;
    std::shared_ptr<void> object = found->second.object;
    if (then == Then::erase) entries_.erase(found);
    return object;
}

}  // namespace mqport::interop
