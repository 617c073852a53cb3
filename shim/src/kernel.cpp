// The last error, and closing a handle of any kind.
#include "kernel.hpp"

namespace mqport::shim {
namespace {

constinit thread_local DWORD last_error = ERROR_SUCCESS;

}  // namespace
}  // namespace mqport::shim

DWORD GetLastError() noexcept { return mqport::shim::last_error; }

void SetLastError(DWORD error) noexcept { mqport::shim::last_error = error; }

BOOL CloseHandle(HANDLE object) noexcept {
    using namespace mqport;
    if (HandleTable::instance().remove<Waitable>(number_of(object)) || shim::close_port(object)) return TRUE;
    SetLastError(ERROR_INVALID_HANDLE);
    return FALSE;
}
