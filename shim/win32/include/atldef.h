// What the rest of ATL stands on: its exception, assertions and traces.
#pragma once

#include <crtdbg.h>
#include <tchar.h>
#include <windows.h>

#include <cassert>
#include <string>

#define ATL_NO_VTABLE

#ifndef ATLASSERT
#define ATLASSERT(condition) assert(condition)
#endif
#define ATLASSUME(condition) ATLASSERT(condition)
#ifdef NDEBUG
#define ATLVERIFY(condition) ((void)(condition))
#else
#define ATLVERIFY(condition) ATLASSERT(condition)
#endif
#define ATLENSURE_THROW(condition, result) ((condition) ? (void)0 : ::ATL::AtlThrow(result))
#define ATLENSURE(condition) ATLENSURE_THROW(condition, E_FAIL)
#define ATLENSURE_SUCCEEDED(result) ::ATL::detail::check(result)

#ifdef _DEBUG
#define ATLTRACE(...) ::ATL::AtlTrace(__VA_ARGS__)
#else
#define ATLTRACE(...) ((void)0)
#endif
#define ATLTRACE2 ATLTRACE

namespace ATL {

class CAtlException {
public:
    CAtlException(HRESULT result = E_FAIL) noexcept : m_hr{result} {}
    operator HRESULT() const noexcept { return m_hr; }

    HRESULT m_hr;
};

inline HRESULT AtlHresultFromWin32(DWORD error) noexcept { return HRESULT_FROM_WIN32(error); }
inline HRESULT AtlHresultFromLastError() noexcept { return AtlHresultFromWin32(GetLastError()); }
[[noreturn]] inline void AtlThrow(HRESULT result) { throw CAtlException{result}; }
[[noreturn]] inline void AtlThrowLastWin32() { AtlThrow(AtlHresultFromLastError()); }

namespace detail {

inline void check(HRESULT result) {
    if (FAILED(result)) AtlThrow(result);
}

inline int print(char* to, size_t size, const char* format, va_list list) {
    return mqport_format("Format", MQPORT_FIT_MEASURE, to, size, size, format, list);
}
inline int print(wchar_t* to, size_t size, const wchar_t* format, va_list list) {
    return mqport_wformat("Format", MQPORT_FIT_MEASURE, to, size, size, format, list);
}

// The list can be read twice, since mqport_format reads a copy.
template <class Char>
std::basic_string<Char> formatted_list(const Char* format, va_list list) {
    const int length = print(nullptr, 0, format, list);
    ATLENSURE_THROW(length >= 0, E_INVALIDARG);
    std::basic_string<Char> text(static_cast<size_t>(length), Char{});
    ATLENSURE_THROW(print(text.data(), text.size() + 1, format, list) == length, E_OUTOFMEMORY);
    return text;
}

template <class Char>
std::basic_string<Char> formatted(const Char* format, ...) {
    va_list list;
    va_start(list, format);
    try {
        auto text = formatted_list(format, list);
        va_end(list);
        return text;
    } catch (...) {
        va_end(list);
        throw;
    }
}

}  // namespace detail

enum TraceCategory {
    atlTraceGeneral,
    atlTraceCOM,
    atlTraceQI,
    atlTraceRefcount,
    atlTraceException,
    atlTraceString,
    atlTraceUser
};

template <mqport::crt::Printable... Arguments>
void AtlTrace(LPCSTR format, const Arguments&... arguments) {
    OutputDebugStringA(detail::formatted(format, mqport::crt::printable(arguments)...).c_str());
}
template <mqport::crt::Printable... Arguments>
void AtlTrace(LPCWSTR format, const Arguments&... arguments) {
    OutputDebugStringW(detail::formatted(format, mqport::crt::printable(arguments)...).c_str());
}
// Only level 0 is shown, as by default on Windows.
template <class... Arguments>
void AtlTrace(TraceCategory, UINT level, const Arguments&... arguments) {
    if (level == 0) AtlTrace(arguments...);
}

}  // namespace ATL

#ifndef _ATL_NO_AUTOMATIC_NAMESPACE
using namespace ATL;
#endif
