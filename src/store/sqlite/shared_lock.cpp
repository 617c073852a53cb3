#include "sqlite/shared_lock.hpp"

namespace mqport::store::sqlite {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t holder_bits = LockFile::max_seat;
constexpr std::uint32_t has_sleepers = 1U << 30;
constexpr std::uint32_t is_kept_for_sleepers = 1U << 31;

/// A few units' time, which is less than it takes to sleep and be woken.
constexpr auto spin_time = 20us;
constexpr auto long_wait = 10ms;
/// Bounds the cost of a holder's death, and of the death of a sleeper that had just been woken.
constexpr auto longest_sleep = 20ms;

}  // namespace

bool SharedLock::try_lock() noexcept {
    std::uint32_t seen = word_.load(std::memory_order_relaxed);
    return (seen & holder_bits) == 0 &&
           word_.compare_exchange_strong(seen, file_.seat() | (seen & has_sleepers));
}

void SharedLock::lock() {
    if (std::uint32_t free = 0; word_.compare_exchange_strong(free, file_.seat())) return;
    const auto began = std::chrono::steady_clock::now();
    auto spin_until = began + spin_time;
    for (bool has_slept = false;;) {
        std::uint32_t seen = word_.load(std::memory_order_relaxed);
        const bool is_eligible = has_slept || (seen & is_kept_for_sleepers) == 0;
        if (is_eligible && (seen & holder_bits) == 0) {
            // Only one sleeper was woken, so it answers for waking the next.
            const std::uint32_t sleepers = has_slept ? has_sleepers : seen & has_sleepers;
            if (word_.compare_exchange_weak(seen, file_.seat() | sleepers)) return;
        } else if (const auto now = std::chrono::steady_clock::now(); is_eligible && now < spin_until) {
            platform::relax_processor();
        } else if (sleep(seen, has_sleepers | (now - began > long_wait ? is_kept_for_sleepers : 0))) {
            has_slept = true;
            spin_until = std::chrono::steady_clock::now() + spin_time;
        }
    }
}

void SharedLock::release(int sleepers) noexcept {
    if ((word_.fetch_and(is_kept_for_sleepers) & has_sleepers) != 0)
        platform::wake_sleepers_on_shared(word_, sleepers);
}

void SharedLock::await_release() {
    if (const std::uint32_t seen = word_; (seen & holder_bits) != 0) sleep(seen, has_sleepers);
}

bool SharedLock::is_wanted() const noexcept { return (word_ & has_sleepers) != 0; }

bool SharedLock::sleep(std::uint32_t seen, std::uint32_t flags) {
    if (!word_.compare_exchange_strong(seen, seen | flags)) return false;
    if (!platform::sleep_on_shared(word_, seen | flags, longest_sleep)) free_if_holder_died();
    return true;
}

void SharedLock::free_if_holder_died() {
    const std::uint32_t holder = word_ & holder_bits;
    if (holder == 0 || file_.is_seated(holder)) return;
    // It may have let go before it went.
    for (std::uint32_t seen = word_; (seen & holder_bits) == holder;) {
        file_.log_state().needs_recovery = true;
        if (!word_.compare_exchange_weak(seen, 0)) continue;
        platform::wake_sleepers_on_shared(word_, INT32_MAX);
        return;
    }
}

}  // namespace mqport::store::sqlite
