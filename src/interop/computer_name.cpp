// GetComputerName. It is not in the shim, because a computer's name is its store's.
#include <mqport/win32.h>
#include <winbase.h>

#include "engine/engine.hpp"
#include "engine/management.hpp"
#include "interop/computer.hpp"
#include "interop/errors.hpp"
#include "interop/text.hpp"

namespace mqport::interop {
namespace {

template <class Char, class Encode>
BOOL copy_computer_name(Char* buffer, DWORD* size, Encode encode) noexcept {
    std::basic_string<Char> name;
    DWORD error = ERROR_SUCCESS;
    if (!size || (!buffer && *size > 0)) {
        error = ERROR_INVALID_PARAMETER;
    } else if (const HRESULT result = boundary(
                   [&] { name = encode(engine::computer_settings(*Computer::current().engine()).name); });
               FAILED(result)) {
        error = static_cast<DWORD>(result);
    } else if (name.size() >= *size) {
        *size = static_cast<DWORD>(name.size() + 1);
        error = ERROR_BUFFER_OVERFLOW;
    } else {
        *size = static_cast<DWORD>(name.copy(buffer, name.size()));
        buffer[*size] = 0;
        return TRUE;
    }
    SetLastError(error);
    return FALSE;
}

}  // namespace
}  // namespace mqport::interop

BOOL GetComputerNameA(LPSTR name, LPDWORD size) noexcept {
    return mqport::interop::copy_computer_name(name, size, mqport::engine::to_utf8);
}

BOOL GetComputerNameW(LPWSTR name, LPDWORD size) noexcept {
    return mqport::interop::copy_computer_name(name, size, mqport::interop::to_wide);
}
