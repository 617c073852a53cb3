#include <atomic>
#include <csetjmp>
#include <thread>
#include <utility>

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

/// Where exit_thread goes, in a thread that CreateThread started.
constinit thread_local std::jmp_buf* routine_end = nullptr;
constinit thread_local DWORD own_exit_code = 0;
using LastFunction = void (*)() noexcept;
constinit thread_local LastFunction last_function = nullptr;

void run_last_function(void* /*key_value*/) noexcept {
    if (const auto function = std::exchange(last_function, nullptr)) function();
}

void run_routine(LPTHREAD_START_ROUTINE routine, LPVOID parameter) {
    std::jmp_buf end;
    routine_end = &end;
    if (setjmp(end) == 0) own_exit_code = routine(parameter);
    routine_end = nullptr;
}

}  // namespace

void at_thread_end(void (*function)() noexcept) {
    // Unlike a thread_local's destructor, a key's does not run in exit(), where static objects still work.
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        if (pthread_key_create(&made, run_last_function) != 0) throw std::bad_alloc{};
        return made;
    }();
    if (pthread_setspecific(key, &key) != 0) throw std::bad_alloc{};
    last_function = function;
}

void exit_thread(DWORD exit_code) {
    own_exit_code = exit_code;
    if (routine_end) std::longjmp(*routine_end, 1);
    pthread_exit(nullptr);
}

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
                shim::run_routine(routine, parameter);
                shim::run_last_function(nullptr);
                thread->set_after([&] { thread->exit_code = shim::own_exit_code; });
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
        const auto found = mqport::shim::require_waitable<mqport::shim::Thread>(thread);
        const DWORD suspend_count = found->is_suspended.exchange(false) ? 1 : 0;
        found->resumed->set();
        return suspend_count;
    });
}

BOOL GetExitCodeThread(HANDLE thread, LPDWORD exit_code) noexcept {
    return mqport::shim::win32_call(FALSE, [&] {
        if (!exit_code) throw mqport::shim::Win32Error{ERROR_INVALID_PARAMETER};
        *exit_code = mqport::shim::require_waitable<mqport::shim::Thread>(thread)->exit_code;
        return TRUE;
    });
}

DWORD GetCurrentThreadId() noexcept {
    using namespace mqport::shim;
    if (own_thread_id == 0) own_thread_id = ++last_thread_id;
    return own_thread_id;
}
