// How the library's objects explain a failure. Not exported.
#pragma once

#include <wtypes.h>

#include <string_view>

namespace mqport {

// Sets the thread's IErrorInfo and returns `code`. Out of memory, it leaves the thread with none.
MQPORT_HIDDEN HRESULT report_error(HRESULT code, std::string_view utf8_description,
                                   const wchar_t* source) noexcept;

}  // namespace mqport
