// Services in the foreground, and an event log on stderr.
#include <deque>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

struct Service {
    std::string name;
    /// Calls the service's main function.
    std::function<void()> run;
    std::function<void(DWORD control)> handler = {};
    SERVICE_STATUS status{0, SERVICE_START_PENDING, 0, 0, 0, 0, 0};
    bool was_told_to_stop = false;
};

struct Dispatcher {
    std::mutex guard;
    std::condition_variable changed;
    /// They stay, since a service's threads may outlast the dispatcher.
    std::deque<Service> services;
    int stop_signal = 0;
};
constinit platform::PerProcess<Dispatcher> process_dispatcher;

struct EventSource final : Closable {
    std::string name;
};

void log_line(const std::string& text) { fputs((one_line(text) + '\n').c_str(), stderr); }

/// A service's arguments are its name and then the program's.
template <class Char, class Entry>
void add_services(Dispatcher& dispatcher, const Entry* entry) {
    for (; entry->lpServiceProc; ++entry) {
        const std::string name = Text{sizeof(Char)}.read(entry->lpServiceName);
        std::vector<std::basic_string<Char>> words;
        for (const std::string& word : program_arguments())
            words.push_back(crt::recoded<Char, char>(words.empty() ? name : word));
        // The function keeps the pointers, since a service may use them after its main function returns.
        dispatcher.services.push_back(
            {name, [words, pointers = std::vector<Char*>{}, start = entry->lpServiceProc]() mutable {
                 for (auto& word : words) pointers.push_back(word.data());
                 pointers.push_back(nullptr);
                 start(static_cast<DWORD>(words.size()), pointers.data());
             }});
    }
}

DWORD run_service(LPVOID service) {
    static_cast<Service*>(service)->run();
    return 0;
}

void ask_services_to_stop(int signal) {
    Dispatcher& dispatcher = process_dispatcher.get();
    const std::lock_guard lock{dispatcher.guard};
    dispatcher.stop_signal = signal;
    dispatcher.changed.notify_all();
}

/// Zero if the service takes no request to stop at present.
DWORD stop_control(const Service& service) {
    const DWORD accepted = service.handler ? service.status.dwControlsAccepted : 0;
    if (service.status.dwCurrentState == SERVICE_START_PENDING) return 0;
    if (accepted & SERVICE_ACCEPT_STOP) return SERVICE_CONTROL_STOP;
    if (accepted & SERVICE_ACCEPT_PRESHUTDOWN) return SERVICE_CONTROL_PRESHUTDOWN;
    return accepted & SERVICE_ACCEPT_SHUTDOWN ? SERVICE_CONTROL_SHUTDOWN : 0;
}

/// Handlers run on this thread, as on Windows. A request to stop waits for a service that is starting.
void dispatch_controls(Dispatcher& dispatcher, std::unique_lock<std::mutex>& lock) {
    const auto is_in = [](const Service& service, DWORD state) {
        return service.status.dwCurrentState == state;
    };
    const auto has_stopped = [&](const Service& service) { return is_in(service, SERVICE_STOPPED); };
    const auto should_be_told = [&](const Service& service) {
        return dispatcher.stop_signal != 0 && !service.was_told_to_stop && !has_stopped(service) &&
               !is_in(service, SERVICE_STOP_PENDING) && stop_control(service) != 0;
    };
    const auto cannot_stop = [&](const Service& service) {
        return has_stopped(service) || (is_in(service, SERVICE_RUNNING) && !service.was_told_to_stop);
    };
    while (!std::ranges::all_of(dispatcher.services, has_stopped)) {
        const auto next = std::ranges::find_if(dispatcher.services, should_be_told);
        if (next != dispatcher.services.end()) {
            next->was_told_to_stop = true;
            const auto handler = next->handler;
            const DWORD control = stop_control(*next);
            lock.unlock();
            handler(control);
            lock.lock();
        } else if (dispatcher.stop_signal != 0 && std::ranges::all_of(dispatcher.services, cannot_stop)) {
            end_by_signal(dispatcher.stop_signal);
        } else {
            dispatcher.changed.wait(lock);
        }
    }
}

}  // namespace
}  // namespace mqport::win32

BOOL mqport_run_services(size_t width, LPCVOID table) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (!table) fail(ERROR_INVALID_DATA);
        Dispatcher& dispatcher = process_dispatcher.get();
        std::unique_lock lock{dispatcher.guard};
        check(dispatcher.services.empty(), ERROR_SERVICE_ALREADY_RUNNING);
        if (width == 1) {
            add_services<CHAR>(dispatcher, static_cast<const SERVICE_TABLE_ENTRYA*>(table));
        } else {
            add_services<WCHAR>(dispatcher, static_cast<const SERVICE_TABLE_ENTRYW*>(table));
        }
        check(!dispatcher.services.empty(), ERROR_INVALID_DATA);
        on_stop_signal(ask_services_to_stop);
        for (Service& service : dispatcher.services) {
            HANDLE thread = CreateThread(nullptr, 0, run_service, &service, 0, nullptr);
            if (!thread) fail(GetLastError());
            CloseHandle(thread);
        }
        dispatch_controls(dispatcher, lock);
        // One request may come as two signals, as from timeout(1). The second must not cut the clean-up
        // short.
        on_stop_signal(dispatcher.stop_signal != 0 ? end_by_signal_soon : nullptr);
    });
}

SERVICE_STATUS_HANDLE mqport_service_handler(size_t width, LPCVOID name, LPHANDLER_FUNCTION handler,
                                             LPHANDLER_FUNCTION_EX handler_ex, LPVOID context) noexcept {
    using namespace mqport::win32;
    return win32_call(SERVICE_STATUS_HANDLE{}, [&] {
        check(handler || handler_ex);
        Dispatcher& dispatcher = process_dispatcher.get();
        const std::lock_guard lock{dispatcher.guard};
        // The name of a service that has the process to itself is not checked.
        const auto service = std::ranges::find_if(dispatcher.services, [&](const Service& each) {
            return dispatcher.services.size() == 1 || folded(each.name) == folded(Text{width}.read(name));
        });
        check(service != dispatcher.services.end(), ERROR_SERVICE_NOT_IN_EXE);
        service->handler = handler;
        if (handler_ex) service->handler = [=](DWORD control) { handler_ex(control, 0, nullptr, context); };
        return reinterpret_cast<SERVICE_STATUS_HANDLE>(&*service);
    });
}

BOOL mqport_service_status(SERVICE_STATUS_HANDLE service, const SERVICE_STATUS* status) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        Dispatcher& dispatcher = process_dispatcher.get();
        const std::lock_guard lock{dispatcher.guard};
        const auto found = std::ranges::find_if(
            dispatcher.services, [&](const Service& each) { return &each == static_cast<void*>(service); });
        check(found != dispatcher.services.end() && found->status.dwCurrentState != SERVICE_STOPPED,
              ERROR_INVALID_HANDLE);
        if (!status || status->dwCurrentState < SERVICE_STOPPED || status->dwCurrentState > SERVICE_PAUSED)
            fail(ERROR_INVALID_DATA);
        found->status = *status;
        dispatcher.changed.notify_all();
        if (status->dwCurrentState != SERVICE_STOPPED || status->dwWin32ExitCode == NO_ERROR) return;
        const bool is_own = status->dwWin32ExitCode == ERROR_SERVICE_SPECIFIC_ERROR;
        log_line(found->name + ": stopped with " + (is_own ? "its own error " : "error ") +
                 std::to_string(is_own ? status->dwServiceSpecificExitCode : status->dwWin32ExitCode));
    });
}

HANDLE mqport_event_source(size_t width, LPCVOID name) noexcept {
    using namespace mqport::win32;
    return win32_call(HANDLE{}, [&] {
        check(name != nullptr);
        const auto source = std::make_shared<EventSource>();
        source->name = Text{width}.read(name);
        return new_handle(source);
    });
}

BOOL mqport_report_event(size_t width, HANDLE source, WORD type, DWORD id, WORD count,
                         LPCVOID strings) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        if (!strings && count > 0) fail(ERROR_INVALID_PARAMETER);
        const char* const level = type & (EVENTLOG_ERROR_TYPE | EVENTLOG_AUDIT_FAILURE) ? ": error "
                                  : type & EVENTLOG_WARNING_TYPE                        ? ": warning "
                                                                                        : ": information ";
        std::string line =
            mqport::shim::require_waitable<EventSource>(source)->name + level + std::to_string(LOWORD(id));
        for (WORD index = 0; index < count; ++index)
            line +=
                (index == 0 ? ": " : "; ") + Text{width}.read(static_cast<const LPCVOID*>(strings)[index]);
        log_line(line);
    });
}
