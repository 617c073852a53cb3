// Events.
#include <boost/nowide/convert.hpp>
#include <comkit/wide_text.hpp>
#include <string>

#include "kernel.hpp"

namespace mqport::shim {
namespace {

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
}  // namespace mqport::shim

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
