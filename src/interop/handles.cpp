#include "interop/handles.hpp"

#include <limits>
#include <mutex>
#include <unordered_map>

#include "platform/system.hpp"

namespace mqport::interop {

/// A forked child makes its own, since another thread may have held the mutex at the fork.
struct HandleTable::Entries {
    const std::uint64_t fork_generation = platform::fork_generation();
    /// Keeps the parent's entries reachable, for leak checkers.
    Entries* inherited = nullptr;
    std::mutex mutex;
    std::unordered_map<std::int64_t, Entry> by_number;
};

HandleTable& HandleTable::instance() noexcept {
    static_assert(std::is_trivially_destructible_v<HandleTable>);
    static constinit HandleTable table;
    return table;
}

HandleTable::Entries* HandleTable::existing_entries() const noexcept {
    Entries* const latest = latest_;
    return latest && latest->fork_generation == platform::fork_generation() ? latest : nullptr;
}

HandleTable::Entries& HandleTable::entries() {
    for (;;) {
        Entries* before = latest_;
        if (Entries* existing = existing_entries()) return *existing;
        auto made = std::make_unique<Entries>();
        made->inherited = before;
        if (latest_.compare_exchange_strong(before, made.get())) return *made.release();
    }
}

// Objects close queues as they are destroyed, so neither function drops a last reference under the lock.

std::int32_t HandleTable::add_entry(const Entry& entry) {
    Entries& own = entries();
    const std::lock_guard lock{own.mutex};
    do {
        last_number_ = last_number_ % std::numeric_limits<std::int32_t>::max() + 1;
    } while (!own.by_number.try_emplace(last_number_.load(), entry).second);
    return last_number_;
}

std::shared_ptr<void> HandleTable::look_up(std::int64_t number, const std::type_info& type,
                                           Then then) noexcept {
    Entries* const own = existing_entries();
    if (!own) return nullptr;
    const std::lock_guard lock{own->mutex};
    const auto found = own->by_number.find(number);
    if (found == own->by_number.end() || *found->second.type != type) return nullptr;
    std::shared_ptr<void> object = found->second.object;
    if (then == Then::erase) own->by_number.erase(found);
    return object;
}

}  // namespace mqport::interop
