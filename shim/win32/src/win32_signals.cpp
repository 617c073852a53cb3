// Signals as console events, which are handled on threads of their own.
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

struct ConsoleEvent {
    int signal;
    DWORD event;
};
constexpr ConsoleEvent console_events[] = {{SIGINT, CTRL_C_EVENT},
                                           {SIGQUIT, CTRL_BREAK_EVENT},
                                           {SIGHUP, CTRL_CLOSE_EVENT},
                                           {SIGTERM, CTRL_SHUTDOWN_EVENT}};

/// Windows ends a process whose console closes, handled or not. This is the time it gets to end by itself.
constexpr std::chrono::seconds time_to_finish{5};

struct Listeners {
    std::mutex guard;
    std::vector<PHANDLER_ROUTINE> handlers;
    void (*stop)(int signal) = nullptr;
};

constinit platform::PerProcess<Listeners> process_listeners;
/// A forked child has no thread to listen.
constinit std::atomic<pid_t> listening_process = 0;
constinit std::atomic<unsigned> pending_signals = 0;
sem_t signal_arrived;

void note_signal(int signal) {
    if (listening_process != getpid()) end_by_signal(signal);
    const int error = errno;
    pending_signals |= 1U << signal;
    sem_post(&signal_arrived);
    errno = error;
}

void deliver_event(ConsoleEvent arrived) {
    Listeners& listeners = process_listeners.get();
    std::unique_lock lock{listeners.guard};
    const auto handlers = listeners.handlers;
    const auto stop = listeners.stop;
    lock.unlock();
    if (stop && arrived.signal == SIGTERM) return stop(arrived.signal);
    const bool is_handled =
        std::any_of(handlers.rbegin(), handlers.rend(), [&](auto handler) { return handler(arrived.event); });
    if (!is_handled && stop && arrived.signal == SIGINT) return stop(arrived.signal);
    if (is_handled && arrived.event < CTRL_CLOSE_EVENT) return;
    if (is_handled) end_by_signal_soon(arrived.signal);
    end_by_signal(arrived.signal);
}

[[noreturn]] void listen_for_signals() {
    for (;;) {
        sem_wait(&signal_arrived);
        const unsigned signals = pending_signals.exchange(0);
        for (const ConsoleEvent& kind : console_events) {
            if (!(signals & 1U << kind.signal)) continue;
            if (!succeeds([&] { std::thread{deliver_event, kind}.detach(); })) end_by_signal(kind.signal);
        }
    }
}

/// Needs the listeners' lock. A signal that is ignored, as under nohup, or that the program handles is left
/// so.
void start_listening() {
    if (listening_process != getpid()) {
        sem_init(&signal_arrived, 0, 0);
        std::thread{listen_for_signals}.detach();
        listening_process = getpid();
    }
    for (const ConsoleEvent& kind : console_events) {
        struct sigaction action {};
        sigaction(kind.signal, nullptr, &action);
        if (action.sa_handler != SIG_DFL) continue;
        action.sa_handler = note_signal;
        action.sa_flags = SA_RESTART;
        sigaction(kind.signal, &action, nullptr);
    }
}

}  // namespace

void end_by_signal(int signal) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    std::signal(signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    raise(signal);
    // The first process of a container is immune to its own signals.
    _exit(128 + signal);
}

void end_by_signal_soon(int signal) {
    std::this_thread::sleep_for(time_to_finish);
    end_by_signal(signal);
}

void on_stop_signal(void (*stop)(int signal)) {
    Listeners& listeners = process_listeners.get();
    const std::lock_guard lock{listeners.guard};
    start_listening();
    listeners.stop = stop;
}

}  // namespace mqport::win32

BOOL mqport_console_handler(PHANDLER_ROUTINE handler, BOOL add) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        Listeners& listeners = process_listeners.get();
        const std::lock_guard lock{listeners.guard};
        auto& handlers = listeners.handlers;
        if (!handler) {
            std::signal(SIGINT, add ? SIG_IGN : SIG_DFL);
        } else if (add) {
            handlers.push_back(handler);
        } else {
            const auto found = std::find(handlers.rbegin(), handlers.rend(), handler);
            check(found != handlers.rend());
            handlers.erase(std::next(found).base());
        }
        if (!handlers.empty() || listeners.stop) start_listening();
    });
}
