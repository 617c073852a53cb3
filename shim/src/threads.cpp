#include <atomic>
#include <thread>

#include "kernel.hpp"

namespace mqport::shim {
namespace {

constinit std::atomic<DWORD> last_thread_id = 0;
/// Zero until it is asked for, in a thread that CreateThread did not start.
constinit thread_local DWORD own_thread_id = 0;

/// Signaled once its routine has returned.
struct Thread final : Waitable {
    explicit Thread(bool suspended)
        : Waitable{true, false},
          resumed{std::make_shared<Waitable>(true, !suspended)},
          is_suspended{suspended} {}
    [[nodiscard]] bool is_event() const noexcept override { return false; }

    const DWORD id = ++last_thread_id;
    const std::shared_ptr<Waitable> resumed;
    std::atomic<bool> is_suspended;
    std::atomic<DWORD> exit_code = STILL_ACTIVE;
};

std::shared_ptr<Thread> require_thread(HANDLE handle) {
    auto thread = std::dynamic_pointer_cast<Thread>(require_object<Waitable>(handle));
    if (!thread) throw Win32Error{ERROR_INVALID_HANDLE};
    return thread;
}

}  // namespace
}  // namespace mqport::shim

HANDLE CreateThread(LPSECURITY_ATTRIBUTES /*attributes*/, SIZE_T /*stack_size*/,
                    LPTHREAD_START_ROUTINE routine, LPVOID parameter, DWORD flags,
                    LPDWORD thread_id) noexcept {
    using namespace mqport;
    return shim::win32_call(HANDLE{}, [&] {
        if (!routine) throw shim::Win32Error{ERROR_INVALID_PARAMETER};
        const auto thread = std::make_shared<shim::Thread>((flags & CREATE_SUSPENDED) != 0);
        const std::int32_t number = HandleTable::instance().add<Waitable>(thread);
        if (thread_id) *thread_id = thread->id;
        try {
            std::thread{[thread, routine, parameter] {
                shim::own_thread_id = thread->id;
                Waitable::wait({&thread->resumed, 1}, false, INFINITE);
                const DWORD exit_code = routine(parameter);
                thread->set_after([&] { thread->exit_code = exit_code; });
            }}.detach();
        } catch (...) {
            HandleTable::instance().remove<Waitable>(number);
            throw;
        }
        return handle_of(number);
    });
}

DWORD ResumeThread(HANDLE thread) noexcept {
    return mqport::shim::win32_call(~DWORD{0}, [&] {
        const auto found = mqport::shim::require_thread(thread);
        const DWORD suspend_count = found->is_suspended.exchange(false) ? 1 : 0;
        found->resumed->set();
        return suspend_count;
    });
}

BOOL GetExitCodeThread(HANDLE thread, LPDWORD exit_code) noexcept {
    return mqport::shim::win32_call(FALSE, [&] {
        if (!exit_code) throw mqport::shim::Win32Error{ERROR_INVALID_PARAMETER};
        *exit_code = mqport::shim::require_thread(thread)->exit_code;
        return TRUE;
    });
}

DWORD GetCurrentThreadId() noexcept {
    using namespace mqport::shim;
    if (own_thread_id == 0) own_thread_id = ++last_thread_id;
    return own_thread_id;
}
