// What the kernel objects share.
#pragma once

#include <winbase.h>

#include <chrono>
#include <comkit/uncancellable.hpp>
#include <condition_variable>
#include <functional>
#include <mqport/handles.hpp>
#include <mutex>
#include <span>
#include <string>

namespace mqport {

class Waitable;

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

/// For a class derived from Waitable.
template <class T>
std::shared_ptr<T> require_waitable(HANDLE handle) {
    auto object = std::dynamic_pointer_cast<T>(require_object<Waitable>(handle));
    if (!object) throw Win32Error{ERROR_INVALID_HANDLE};
    return object;
}

/// A new handle to the object of that name, which must be a `type`, or else to what `make` returns. With no
/// `make`, an unknown name gives null. Sets the last error as CreateEvent does.
HANDLE open_named(const std::wstring& name, const std::type_info& type,
                  const std::function<std::shared_ptr<Waitable>()>& make);

/// Runs when the calling thread ends, before its handle is signaled. A thread has one such function.
void at_thread_end(void (*function)() noexcept);

/// Leaves the thread's routine at once. As on Windows, it destroys no local objects.
[[noreturn]] void exit_thread(DWORD exit_code);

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

protected:
    std::unique_lock<std::mutex> lock_waits() noexcept;

    // The rest need that lock.
    void signal() noexcept;
    [[nodiscard]] virtual bool is_ready_for(DWORD /*thread*/) const noexcept { return signaled_; }
    /// Ends a wait of `thread`. Returns WAIT_OBJECT_0 or WAIT_ABANDONED_0.
    virtual DWORD take(DWORD /*thread*/) noexcept {
        signaled_ = manual_reset_;
        return WAIT_OBJECT_0;
    }
    /// Runs in a thread before it waits, without the lock.
    virtual void before_wait() {}

    bool signaled_;

private:
    friend struct shim::Waits;

    shim::Waits& waits_;
    const bool manual_reset_;
};

}  // namespace mqport
