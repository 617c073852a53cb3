/* The part of wtypes.h that only mqport::win32 has. win32_api.h has the part of winbase.h. */
#pragma once

#include <ctype.h>
#include <mqport/crt_format.h>
#include <mqport/crt_string.h>
#include <mqport/win32_errors.h>
#include <mqport/win32_interlocked.h>
#include <wctype.h>
#include <wtypes.h>

/* These need the base types. */
#include <mqport/win32_security.h>
#include <mqport/win32_types.h>

#define ARRAYSIZE(array) _countof(array)
#define MAX_PATH 260
/* Windows has 15, but a store's name can be a host's. */
#define MAX_COMPUTERNAME_LENGTH 256

/* All four are UTF-8. */
#define CP_ACP 0
#define CP_OEMCP 1
#define CP_THREAD_ACP 3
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
#define MB_ICONHAND 0x10
#define MB_ICONASTERISK 0x40
#define MB_SYSTEMMODAL 0x1000
#define MB_TASKMODAL 0x2000
#define MB_SETFOREGROUND 0x10000
#define MB_TOPMOST 0x40000
#define MB_SERVICE_NOTIFICATION 0x200000
#define IDOK 1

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

#ifdef UNICODE
#define MQPORT_AW(name) name##W
#define MQPORT_TCHAR WCHAR
#define __TEXT(text) L##text
#else
#define MQPORT_AW(name) name##A
#define MQPORT_TCHAR CHAR
#define __TEXT(text) text
#endif
typedef MQPORT_TCHAR *LPTSTR, *PTSTR, *PTCHAR, *LPTCH;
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
#define wvsprintf MQPORT_AW(wvsprintf)
