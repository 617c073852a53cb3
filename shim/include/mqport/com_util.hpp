// Part of comutil.h: how the support classes throw, and convert narrow text.
#pragma once

#include <objbase.h>

// Throws _com_error, which takes over the caller's reference to `info`.
[[noreturn]] MQPORT_API void _com_raise_error(HRESULT code, IErrorInfo* info = nullptr);
[[noreturn]] MQPORT_API void _com_issue_error(HRESULT code);
// Attaches the thread's error information, if `object` supports that for `iid`.
[[noreturn]] MQPORT_API void _com_issue_errorex(HRESULT code, IUnknown* object, REFIID iid);

namespace _com_util {

inline void CheckError(HRESULT code) {
    if (FAILED(code)) _com_issue_error(code);
}

// Narrow text is UTF-8; what is not valid becomes U+FFFD. Null gives null.
MQPORT_API BSTR ConvertStringToBSTR(const char* utf8);
// The caller frees the result with delete[].
MQPORT_API char* ConvertBSTRToString(BSTR string);

}  // namespace _com_util

template <class Identity>
class _com_ptr_t;
class _variant_t;

namespace mqport::detail {
// An #import property, where the compiler has none of its own. See mqport/property.hpp.
template <class Proxy, class Target>
concept PropertyFor = std::is_convertible_v<typename Proxy::mqport_value, Target>;

// A CString, or a conversion class such as CA2W.
template <class T>
concept AtlText = requires { typename T::mqport_text; };
// A CComBSTR.
template <class T>
concept AtlBstr = std::is_same_v<typename T::mqport_printable, BSTR> && !AtlText<T>;
}  // namespace mqport::detail
