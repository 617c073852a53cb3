// _beginthread and _endthread.
#include <process.h>
#include <winbase.h>

#include <csetjmp>

#include "text.hpp"

namespace mqport::crt {
namespace {

struct ThreadStart {
    unsigned (*routine)(void*);
    void (*plain_routine)(void*);
    void* argument;
    HANDLE handle = nullptr;
};

// _endthread jumps here. As on Windows, the destructors of what it leaves are not run.
constinit thread_local std::jmp_buf* thread_end = nullptr;
constinit thread_local unsigned thread_exit_code = 0;

DWORD run_begun_thread(void* parameter) {
    const ThreadStart start = *std::unique_ptr<ThreadStart>{static_cast<ThreadStart*>(parameter)};
    std::jmp_buf end;
    thread_end = &end;
    if (setjmp(end) == 0) {
        if (start.routine) {
            thread_exit_code = start.routine(start.argument);
        } else {
            start.plain_routine(start.argument);
        }
    }
    thread_end = nullptr;
    if (!start.routine) CloseHandle(start.handle);
    return thread_exit_code;
}

}  // namespace
}  // namespace mqport::crt

uintptr_t mqport_begin_thread(unsigned (*routine)(void*), void (*plain_routine)(void*), void* argument,
                              unsigned flags, unsigned* id) noexcept {
    using namespace mqport::crt;
    HANDLE thread = nullptr;
    crt_call("_beginthread", [&] {
        require(routine || plain_routine, "the routine is null");
        auto start = std::make_unique<ThreadStart>(ThreadStart{routine, plain_routine, argument});
        // Suspended until it can know its own handle.
        thread = CreateThread(nullptr, 0, run_begun_thread, start.get(), CREATE_SUSPENDED, id);
        if (!thread) return errno = EAGAIN;
        start.release()->handle = thread;
        if ((flags & CREATE_SUSPENDED) == 0) ResumeThread(thread);
        return 0;
    });
    return reinterpret_cast<uintptr_t>(thread);
}

void mqport_end_thread(unsigned exit_code) noexcept {
    using namespace mqport::crt;
    if (!thread_end) {
        report("_endthread", "_beginthread did not start this thread; return from its routine instead");
        std::abort();
    }
    thread_exit_code = exit_code;
    std::longjmp(*thread_end, 1);
}
