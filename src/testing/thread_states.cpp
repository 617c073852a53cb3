// The files are those of proc(5).
#include "thread_states.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "platform/system.hpp"

namespace mqport::testing {
namespace {

std::ifstream thread_file(ThreadId thread, const char* name) {
    return std::ifstream{"/proc/self/task/" + std::to_string(thread) + '/' + name};
}

Activity activity_of(ThreadId thread) {
    // It holds "running", or a system call's number and arguments.
    std::ifstream file = thread_file(thread, "syscall");
    long call = 0;
    std::uint64_t skipped = 0;
    std::uint64_t futex_timeout = 0;
    if (!(file >> call >> std::hex >> skipped >> skipped >> skipped >> futex_timeout))
        return Activity::running;
    if (call == SYS_nanosleep || call == SYS_clock_nanosleep) return Activity::sleeping;
    if (call != SYS_futex) return Activity::waiting_for_system;
    return futex_timeout == 0 ? Activity::waiting : Activity::waiting_with_timeout;
}

}  // namespace

ThreadId this_thread_id() noexcept { return gettid(); }

ThreadState state_of(ThreadId thread) {
    ThreadState state{activity_of(thread)};
    char letter = 'R';
    std::ifstream status = thread_file(thread, "status");
    for (std::string line; std::getline(status, line);) {
        constexpr std::string_view state_field = "State:\t";
        constexpr std::string_view waits_field = "voluntary_ctxt_switches:";
        if (line.starts_with("Name:")) state.is_of_library = line.ends_with(platform::background_thread_name);
        if (line.starts_with(state_field)) letter = line[state_field.size()];
        if (line.starts_with(waits_field)) state.waits = std::stoull(line.substr(waits_field.size()));
    }
    // A thread that has been woken, or waits for the disk, still shows its system call.
    return letter == 'S' ? state : ThreadState{};
}

ThreadStates states_of_other_threads() {
    const ThreadId self = this_thread_id();
    if (!thread_file(self, "syscall")) {
        throw std::runtime_error{
            "The sandbox cannot see what other threads do, because /proc/self/task is not readable. Mount "
            "/proc, or use await_blocked_reads without hold_clock."};
    }
    ThreadStates states;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/task"}) {
        const ThreadId thread = std::stol(entry.path().filename());
        if (thread != self) states[thread] = state_of(thread);
    }
    return states;
}

}  // namespace mqport::testing
