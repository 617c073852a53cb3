// Signaling an object, and waiting for one or for several.
#include <algorithm>
#include <array>
#include <boost/intrusive/list.hpp>

#include "kernel.hpp"
#include "platform/fork.hpp"

namespace mqport {
namespace shim {

/// One lock covers every object's state, since a wait for several must take them all or none.
struct Waits {
    struct Wait : boost::intrusive::list_base_hook<> {
        std::span<const std::shared_ptr<Waitable>> objects;
        bool for_all = false;
        DWORD thread = GetCurrentThreadId();
        DWORD result = WAIT_TIMEOUT;
        std::condition_variable ended;
    };

    static bool try_to_end(Wait& wait) noexcept {
        const auto is_signaled = [&](const auto& object) { return object->is_ready_for(wait.thread); };
        const auto first = std::ranges::find_if(wait.objects, is_signaled);
        if (first == wait.objects.end()) return false;
        if (wait.for_all && !std::ranges::all_of(wait.objects, is_signaled)) return false;
        DWORD outcome = WAIT_OBJECT_0;
        for (const auto& taken : wait.for_all ? wait.objects : std::span{first, 1})
            outcome |= taken->take(wait.thread);
        wait.result = outcome + static_cast<DWORD>(first - wait.objects.begin());
        return true;
    }

    std::mutex mutex;
    boost::intrusive::list<Wait> waiting;
};

namespace {

constinit platform::PerProcess<Waits> process_waits;

}  // namespace
}  // namespace shim

Waitable::Waitable(bool manual_reset, bool signaled)
    : signaled_{signaled}, waits_{shim::process_waits.get()}, manual_reset_{manual_reset} {}

std::unique_lock<std::mutex> Waitable::lock_waits() noexcept { return std::unique_lock{waits_.mutex}; }

void Waitable::signal() noexcept {
    signaled_ = true;
    for (auto wait = waits_.waiting.begin(); signaled_ && wait != waits_.waiting.end(); ++wait) {
        if (wait->result == WAIT_TIMEOUT && shim::Waits::try_to_end(*wait)) wait->ended.notify_one();
    }
}

void Waitable::reset() noexcept {
    const auto lock = lock_waits();
    signaled_ = false;
}

DWORD Waitable::wait(std::span<const std::shared_ptr<Waitable>> objects, bool for_all, DWORD milliseconds) {
    shim::Waits& waits = objects.front()->waits_;
    for (const auto& object : objects) object->before_wait();
    shim::Waits::Wait wait;
    wait.objects = objects;
    wait.for_all = for_all;
    std::unique_lock lock{waits.mutex};
    if (shim::Waits::try_to_end(wait)) return wait.result;
    waits.waiting.push_back(wait);
    shim::wait_up_to(milliseconds, wait.ended, lock, [&] { return wait.result != WAIT_TIMEOUT; });
    waits.waiting.erase(waits.waiting.iterator_to(wait));
    return wait.result;
}

}  // namespace mqport

DWORD WaitForSingleObject(HANDLE object, DWORD milliseconds) noexcept {
    return WaitForMultipleObjects(1, &object, FALSE, milliseconds);
}

DWORD WaitForMultipleObjects(DWORD count, const HANDLE* objects, BOOL wait_for_all,
                             DWORD milliseconds) noexcept {
    using namespace mqport;
    return shim::win32_call(WAIT_FAILED, [&] {
        if (!objects || count == 0 || count > MAXIMUM_WAIT_OBJECTS)
            throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        std::array<std::shared_ptr<Waitable>, MAXIMUM_WAIT_OBJECTS> found;
        for (DWORD i = 0; i < count; ++i) {
            found[i] = shim::require_object<Waitable>(objects[i]);
            if (wait_for_all && std::count(found.begin(), found.begin() + i, found[i]) != 0)
                throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        }
        return Waitable::wait({found.data(), count}, wait_for_all, milliseconds);
    });
}
