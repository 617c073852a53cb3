// What events, threads and completion ports share.
#pragma once

#include <winbase.h>

#include <chrono>
#include <comkit/uncancellable.hpp>
#include <condition_variable>
#include <mqport/handles.hpp>
#include <mutex>
#include <span>

namespace mqport {

namespace shim {
struct Waits;

// Thrown inside win32_call.
struct Win32Error {
    DWORD code;
};

/// Runs `body`. If that throws, sets the last error and returns `failed`.
template <class Result, class Body>
Result win32_call(Result failed, Body body) noexcept {
    const detail::Uncancellable uncancellable;
    try {
        return body();
    } catch (const Win32Error& error) {
        SetLastError(error.code);
    } catch (...) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return failed;
}

template <class T>
std::shared_ptr<T> require_object(HANDLE handle) {
    auto object = HandleTable::instance().find<T>(number_of(handle));
    if (!object) throw Win32Error{ERROR_INVALID_HANDLE};
    return object;
}

/// Returns whether `is_done` became true.
template <class Predicate>
bool wait_up_to(DWORD milliseconds, std::condition_variable& changed, std::unique_lock<std::mutex>& lock,
                Predicate is_done) {
    if (milliseconds == 0) return is_done();
    if (milliseconds != INFINITE)
        return changed.wait_for(lock, std::chrono::milliseconds{milliseconds}, is_done);
    changed.wait(lock, is_done);
    return true;
}

/// False unless `handle` was a port's.
bool close_port(HANDLE handle) noexcept;

}  // namespace shim

/// An event, or the base of an object that is signaled as an event is.
class Waitable {
public:
    Waitable(bool manual_reset, bool signaled);
    Waitable(const Waitable&) = delete;
    Waitable& operator=(const Waitable&) = delete;
    virtual ~Waitable() = default;

    /// Releases waiters at once, so that a later set or reset cannot take the signal from them. `change`
    /// runs first, in the same step: nobody who sees its effect can reset the object before it is set.
    template <class Change>
    void set_after(Change change) noexcept {
        const auto lock = lock_waits();
        change();
        signal();
    }
    void set() noexcept {
        set_after([] {});
    }
    void reset() noexcept;
    /// SetEvent, ResetEvent and OVERLAPPED take only events.
    [[nodiscard]] virtual bool is_event() const noexcept { return true; }

    /// Returns as WaitForMultipleObjects does. `objects` must not be empty.
    static DWORD wait(std::span<const std::shared_ptr<Waitable>> objects, bool for_all, DWORD milliseconds);

private:
    friend struct shim::Waits;
    std::unique_lock<std::mutex> lock_waits() noexcept;
    void signal() noexcept;

    shim::Waits& waits_;
    const bool manual_reset_;
    bool signaled_;
};

}  // namespace mqport
