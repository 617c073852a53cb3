/* The part of windows.h that only mqport::win32 has. */
#pragma once

#include <mqport/crt_format.h>
#include <mqport/crt_string.h>
#include <wtypes.h>

#define CONST const
#define FAR
#define HUGEP
#define IN
#define OUT
#define OPTIONAL
#define _In_
#define _In_opt_
#define _Out_
#define _Out_opt_
#define _Inout_
#define _Inout_opt_
#define _Outptr_

#define ARRAYSIZE(array) _countof(array)
#define MAX_PATH 260
/* Windows has 15, but a store's name can be a host's. */
#define MAX_COMPUTERNAME_LENGTH 256

#define ERROR_BUFFER_OVERFLOW 111
#define ERROR_INSUFFICIENT_BUFFER 122
#define ERROR_NO_UNICODE_TRANSLATION 1113

/* All three are UTF-8. */
#define CP_ACP 0
#define CP_OEMCP 1
#define CP_UTF8 65001
#define MB_PRECOMPOSED 0x1
#define MB_ERR_INVALID_CHARS 0x8
#define WC_ERR_INVALID_CHARS 0x80

/* There is nobody to answer a question, so MB_YESNO and its like are left undefined. */
#define MB_OK 0x0
#define MB_ICONERROR 0x10
#define MB_ICONSTOP 0x10
#define MB_ICONWARNING 0x30
#define MB_ICONEXCLAMATION 0x30
#define MB_ICONINFORMATION 0x40
#define IDOK 1

typedef struct HWND__* HWND;
typedef int32_t INT32;
typedef uint32_t UINT32;
typedef long long INT64, LONG64;
typedef unsigned long long UINT64, ULONG64, DWORD64;

MQPORT_BEGIN_C
MQPORT_API void Sleep(DWORD milliseconds) MQPORT_NOEXCEPT;
/* The name that the store has, so it opens the store. */
MQPORT_API BOOL GetComputerNameA(LPSTR name, LPDWORD size) MQPORT_NOEXCEPT;
MQPORT_API BOOL GetComputerNameW(LPWSTR name, LPDWORD size) MQPORT_NOEXCEPT;
MQPORT_API int MultiByteToWideChar(UINT code_page, DWORD flags, LPCSTR from, int length, LPWSTR to,
                                   int size) MQPORT_NOEXCEPT;
MQPORT_API int WideCharToMultiByte(UINT code_page, DWORD flags, LPCWSTR from, int length, LPSTR to, int size,
                                   LPCSTR default_character, LPBOOL used_default) MQPORT_NOEXCEPT;
MQPORT_END_C

/* These write a line to stderr. */
MQPORT_INLINE int MessageBoxA(HWND owner, LPCSTR text, LPCSTR caption, UINT type) {
    (void)owner, (void)type;
    mqport_fprintf(stderr, "%s: %s\n", caption ? caption : "Error", text ? text : "");
    return IDOK;
}
MQPORT_INLINE int MessageBoxW(HWND owner, LPCWSTR text, LPCWSTR caption, UINT type) {
    (void)owner, (void)type;
    mqport_fwprintf(stderr, L"%s: %s\n", caption ? caption : L"Error", text ? text : L"");
    return IDOK;
}

MQPORT_INLINE PVOID SecureZeroMemory(PVOID memory, SIZE_T size) {
    for (SIZE_T i = 0; i < size; ++i) ((volatile char*)memory)[i] = 0;
    return memory;
}

MQPORT_INLINE int lstrlenA(LPCSTR text) { return (int)strnlen_s(text, INT32_MAX); }
MQPORT_INLINE int lstrlenW(LPCWSTR text) { return (int)wcsnlen_s(text, INT32_MAX); }

/* clang-format off */
#ifdef __cplusplus
extern "C++" {
#endif
MQPORT_PRINTER(MQPORT_INLINE, wsprintfA, wvsprintfA, (LPSTR buffer, LPCSTR format), (buffer, format),
               mqport_format(__func__, MQPORT_FIT_TERMINATE, buffer, 1024, 0, format, list))
MQPORT_PRINTER(MQPORT_INLINE, wsprintfW, wvsprintfW, (LPWSTR buffer, LPCWSTR format), (buffer, format),
               mqport_wformat(__func__, MQPORT_FIT_TERMINATE, buffer, 1024, 0, format, list))
#ifdef __cplusplus
}
#endif
/* clang-format on */

/* They take a LONG or a long. C++ has functions, since callers write ::InterlockedIncrement. */
#ifdef __cplusplus
extern "C++" {
template <class Number>
Number InterlockedExchangeAdd(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_fetch_add(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedIncrement(volatile Number* target) noexcept {
    return __atomic_add_fetch(target, 1, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedDecrement(volatile Number* target) noexcept {
    return __atomic_sub_fetch(target, 1, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedExchange(volatile Number* target, std::type_identity_t<Number> value) noexcept {
    return __atomic_exchange_n(target, value, __ATOMIC_SEQ_CST);
}
template <class Number>
Number InterlockedCompareExchange(volatile Number* target, std::type_identity_t<Number> value,
                                  std::type_identity_t<Number> expected) noexcept {
    return __sync_val_compare_and_swap(target, expected, value);
}
}
#else
#define InterlockedExchangeAdd(target, value) __atomic_fetch_add(target, value, __ATOMIC_SEQ_CST)
#define InterlockedIncrement(target) __atomic_add_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(target) __atomic_sub_fetch(target, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(target, value) __atomic_exchange_n(target, value, __ATOMIC_SEQ_CST)
#define InterlockedCompareExchange(target, value, expected) \
    __sync_val_compare_and_swap(target, expected, value)
#endif

#ifdef UNICODE
#define MQPORT_AW(name) name##W
#define MQPORT_TCHAR WCHAR
#define __TEXT(text) L##text
#else
#define MQPORT_AW(name) name##A
#define MQPORT_TCHAR CHAR
#define __TEXT(text) text
#endif
typedef MQPORT_TCHAR *LPTSTR, *PTSTR;
typedef const MQPORT_TCHAR *LPCTSTR, *PCTSTR;
#ifndef _TCHAR_DEFINED
#define _TCHAR_DEFINED
typedef MQPORT_TCHAR TCHAR;
#endif

#define TEXT(text) __TEXT(text)
#define GetComputerName MQPORT_AW(GetComputerName)
#define MessageBox MQPORT_AW(MessageBox)
#define lstrlen MQPORT_AW(lstrlen)
#define wsprintf MQPORT_AW(wsprintf)
