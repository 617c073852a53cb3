// Events, and waiting for them.
#include <algorithm>
#include <array>
#include <boost/intrusive/list.hpp>
#include <boost/nowide/convert.hpp>
#include <comkit/wide_text.hpp>
#include <map>
#include <string>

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

struct Names {
    /// Recursive, because an object that fails to be registered is destroyed under it.
    std::recursive_mutex mutex;
    std::map<std::wstring, std::weak_ptr<Waitable>> objects;
};

constinit platform::PerProcess<Waits> process_waits;
constinit platform::PerProcess<Names> process_names;
constinit thread_local DWORD last_error = ERROR_SUCCESS;

/// Owns an object, and frees its name along with it.
struct Named {
    ~Named() {
        const std::lock_guard lock{names.mutex};
        const auto found = names.objects.find(name);
        if (found != names.objects.end() && found->second.expired()) names.objects.erase(found);
    }

    Names& names;
    std::wstring name;
    std::shared_ptr<Waitable> object;
};

HANDLE create_event(bool manual_reset, bool signaled, const std::wstring& name) {
    return open_named(name, typeid(Waitable),
                      [&] { return std::make_shared<Waitable>(manual_reset, signaled); });
}

BOOL change_event(HANDLE handle, void (Waitable::*change)() noexcept) noexcept {
    return win32_call(FALSE, [&] {
        const auto event = require_object<Waitable>(handle);
        if (!event->is_event()) throw Win32Error{ERROR_INVALID_HANDLE};
        ((*event).*change)();
        return TRUE;
    });
}

}  // namespace

HANDLE open_named(const std::wstring& name, const std::type_info& type,
                  const std::function<std::shared_ptr<Waitable>()>& make) {
    Names& names = process_names.get();
    const std::lock_guard lock{names.mutex};
    const auto found = names.objects.find(name);
    std::shared_ptr<Waitable> object = found == names.objects.end() ? nullptr : found->second.lock();
    const DWORD outcome = object && make ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS;
    if (const Waitable* existing = object.get()) {
        if (typeid(*existing) != type) throw Win32Error{ERROR_INVALID_HANDLE};
    } else if (!make) {
        return nullptr;
    } else if (name.empty()) {
        object = make();
    } else {
        const std::shared_ptr<Named> named{new Named{names, name, make()}};
        object = {named, named->object.get()};
        names.objects[name] = object;
    }
    HANDLE handle = handle_of(HandleTable::instance().add(std::move(object)));
    SetLastError(outcome);
    return handle;
}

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

DWORD GetLastError() noexcept { return mqport::shim::last_error; }

void SetLastError(DWORD error) noexcept { mqport::shim::last_error = error; }

BOOL CloseHandle(HANDLE object) noexcept {
    using namespace mqport;
    if (HandleTable::instance().remove<Waitable>(number_of(object)) || shim::close_port(object)) return TRUE;
    SetLastError(ERROR_INVALID_HANDLE);
    return FALSE;
}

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

HANDLE CreateEventA(LPSECURITY_ATTRIBUTES /*attributes*/, BOOL manual_reset, BOOL signaled,
                    LPCSTR name) noexcept {
    return mqport::shim::win32_call(HANDLE{}, [&] {
        return mqport::shim::create_event(manual_reset, signaled, boost::nowide::widen(name ? name : ""));
    });
}

HANDLE CreateEventW(LPSECURITY_ATTRIBUTES /*attributes*/, BOOL manual_reset, BOOL signaled,
                    LPCWSTR name) noexcept {
    return mqport::shim::win32_call(HANDLE{}, [&] {
        return mqport::shim::create_event(manual_reset, signaled,
                                          mqport::detail::with_pairs_joined(name ? name : L""));
    });
}

BOOL SetEvent(HANDLE event) noexcept { return mqport::shim::change_event(event, &mqport::Waitable::set); }

BOOL ResetEvent(HANDLE event) noexcept { return mqport::shim::change_event(event, &mqport::Waitable::reset); }
