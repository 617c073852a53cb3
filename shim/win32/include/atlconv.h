// ATL's conversions between narrow and wide text: the classes such as CA2W, and the older macros such as A2W.
#pragma once

#include <atldef.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ATL {
namespace detail {

inline int recode(UINT code_page, const char* from, int length, wchar_t* to, int size) {
    return MultiByteToWideChar(code_page, 0, from, length, to, size);
}
inline int recode(UINT code_page, const wchar_t* from, int length, char* to, int size) {
    return WideCharToMultiByte(code_page, 0, from, length, to, size, nullptr, nullptr);
}

template <class To, class From>
std::basic_string<To> converted(std::basic_string_view<From> text, UINT code_page = CP_ACP) {
    if constexpr (std::is_same_v<To, From>) {
        return std::basic_string<To>{text};
    } else {
        if (text.empty()) return {};
        ATLENSURE_THROW(std::in_range<int>(text.size()), E_OUTOFMEMORY);
        const int length = static_cast<int>(text.size());
        const int size = recode(code_page, text.data(), length, nullptr, 0);
        std::basic_string<To> result(static_cast<size_t>(size), To{});
        if (size == 0 || recode(code_page, text.data(), length, result.data(), size) == 0)
            AtlThrowLastWin32();
        return result;
    }
}

/// A converted copy of text. Null stays null.
template <class From, class To>
class Conversion {
    std::basic_string<To> text_;

public:
    using mqport_printable = const To*;
    using mqport_text = const To*;

    Conversion(const From* text, UINT code_page = CP_ACP)
        : text_{converted<To, From>(text ? text : std::basic_string_view<From>{}, code_page)},
          m_psz{text ? text_.data() : nullptr} {}
    Conversion(const Conversion&) = delete;
    Conversion& operator=(const Conversion&) = delete;

    operator To*() const noexcept { return m_psz; }

    To* m_psz;
};

/// Text that needs no conversion, and is not copied.
template <class Char>
struct Unconverted {
    using mqport_printable = const Char*;
    using mqport_text = const Char*;

    Unconverted(const Char* text, UINT /*code_page*/ = CP_ACP) noexcept : m_psz{text} {}
    operator const Char*() const noexcept { return m_psz; }

    const Char* m_psz;
};

template <class From, class To>
using ConstConversion = std::conditional_t<std::is_same_v<From, To>, Unconverted<To>, Conversion<From, To>>;

/// The text that a macro such as A2W is converting. It is not a local of USES_CONVERSION, which a goto could
/// not pass.
struct Pending {
    const void* text;
    UINT code_page;
    int size;
};
inline thread_local Pending pending;

/// Returns the bytes of stack that finish_conversion needs.
template <class From, class To>
size_t start_conversion(const From* text, UINT code_page) {
    pending = {text, code_page, 0};
    if constexpr (!std::is_same_v<From, To>) {
        if (text) pending.size = recode(code_page, text, -1, nullptr, 0);
    }
    return static_cast<size_t>(pending.size) * sizeof(To) + sizeof(To);
}

/// Null if the text is null or the code page unknown.
template <class From, class To>
To* finish_conversion(void* room) {
    const auto* text = static_cast<const From*>(pending.text);
    if constexpr (std::is_same_v<From, To>) {
        return const_cast<To*>(text);
    } else {
        auto* result = static_cast<To*>(room);
        return pending.size && recode(pending.code_page, text, -1, result, pending.size) ? result : nullptr;
    }
}

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define MQPORT_CONVERSION(X, From, Y, To)                  \
    using C##X##2##Y = detail::Conversion<From, To>;       \
    using C##X##2C##Y = detail::ConstConversion<From, To>; \
    template <int = 0>                                     \
    using C##X##2##Y##EX = C##X##2##Y;                     \
    template <int = 0>                                     \
    using C##X##2C##Y##EX = C##X##2C##Y
MQPORT_CONVERSION(A, char, A, char);
MQPORT_CONVERSION(A, char, W, wchar_t);
MQPORT_CONVERSION(A, char, T, TCHAR);
MQPORT_CONVERSION(W, wchar_t, A, char);
MQPORT_CONVERSION(W, wchar_t, W, wchar_t);
MQPORT_CONVERSION(W, wchar_t, T, TCHAR);
MQPORT_CONVERSION(T, TCHAR, A, char);
MQPORT_CONVERSION(T, TCHAR, W, wchar_t);
MQPORT_CONVERSION(T, TCHAR, OLE, wchar_t);
MQPORT_CONVERSION(OLE, wchar_t, T, TCHAR);
#undef MQPORT_CONVERSION

inline BSTR W2BSTR(LPCWSTR text) noexcept { return SysAllocString(text); }
inline BSTR OLE2BSTR(LPCOLESTR text) noexcept { return SysAllocString(text); }
inline BSTR A2BSTR(LPCSTR text) { return SysAllocString(CA2W{text}); }
inline BSTR T2BSTR(LPCSTR text) { return A2BSTR(text); }
inline BSTR T2BSTR(LPCWSTR text) noexcept { return W2BSTR(text); }

}  // namespace ATL

#define USES_CONVERSION static_assert(true)

// The result is on the stack, as on Windows, so that it lasts until the function returns.
#define MQPORT_CONVERT(From, To, text, code_page) \
    (::ATL::detail::finish_conversion<From, To>(  \
        __builtin_alloca(::ATL::detail::start_conversion<From, To>(text, code_page))))
// NOLINTEND(bugprone-macro-parentheses)

#define A2W(text) MQPORT_CONVERT(char, wchar_t, text, CP_ACP)
#define A2CW(text) static_cast<const wchar_t*>(A2W(text))
#define W2A(text) MQPORT_CONVERT(wchar_t, char, text, CP_ACP)
#define W2CA(text) static_cast<const char*>(W2A(text))
#define A2OLE(text) MQPORT_CONVERT(char, wchar_t, text, CP_ACP)
#define A2COLE(text) static_cast<const wchar_t*>(A2OLE(text))
#define OLE2A(text) MQPORT_CONVERT(wchar_t, char, text, CP_ACP)
#define OLE2CA(text) static_cast<const char*>(OLE2A(text))
#define W2OLE(text) MQPORT_CONVERT(wchar_t, wchar_t, text, CP_ACP)
#define W2COLE(text) static_cast<const wchar_t*>(W2OLE(text))
#define OLE2W(text) MQPORT_CONVERT(wchar_t, wchar_t, text, CP_ACP)
#define OLE2CW(text) static_cast<const wchar_t*>(OLE2W(text))
#define A2T(text) MQPORT_CONVERT(char, TCHAR, text, CP_ACP)
#define A2CT(text) static_cast<const TCHAR*>(A2T(text))
#define T2A(text) MQPORT_CONVERT(TCHAR, char, text, CP_ACP)
#define T2CA(text) static_cast<const char*>(T2A(text))
#define W2T(text) MQPORT_CONVERT(wchar_t, TCHAR, text, CP_ACP)
#define W2CT(text) static_cast<const TCHAR*>(W2T(text))
#define T2W(text) MQPORT_CONVERT(TCHAR, wchar_t, text, CP_ACP)
#define T2CW(text) static_cast<const wchar_t*>(T2W(text))
#define OLE2T(text) MQPORT_CONVERT(wchar_t, TCHAR, text, CP_ACP)
#define OLE2CT(text) static_cast<const TCHAR*>(OLE2T(text))
#define T2OLE(text) MQPORT_CONVERT(TCHAR, wchar_t, text, CP_ACP)
#define T2COLE(text) static_cast<const wchar_t*>(T2OLE(text))
#define A2W_CP(text, code_page) MQPORT_CONVERT(char, wchar_t, text, code_page)
#define W2A_CP(text, code_page) MQPORT_CONVERT(wchar_t, char, text, code_page)
