/* Microsoft's C runtime. mqport::win32 puts this header before every file, as any standard header may declare
   these names on Windows. It must not depend on UNICODE, which the file may yet define. */
#pragma once

#define MQPORT_WIN32 1

#include <inttypes.h>
#include <mqport/abi.h>
#include <mqport/crt_format.h>
#include <mqport/crt_scan.h>
#include <mqport/crt_string.h>
#include <mqport/crt_wmain.h>

#ifdef __cplusplus
/* These undefine the macros below, so they come first. */
#include <cstdio>
#include <cwchar>
#endif

#ifndef __cdecl
#define __cdecl
#endif
#ifndef __stdcall
#define __stdcall
#endif
#define __int64 long long

/* `l` now means 32 bits, so PRId64 and its relatives need `ll`. */
#ifdef __PRI64_PREFIX
#undef __PRI64_PREFIX
#undef __PRIPTR_PREFIX
#define __PRI64_PREFIX "ll"
#define __PRIPTR_PREFIX "z"
#endif

/* With _FORTIFY_SOURCE these are macros already. */
#undef printf
#undef fprintf
#undef sprintf
#undef snprintf
#undef wprintf
#undef fwprintf
#undef swprintf

/* They take arguments so that `format(printf, 1, 2)` and the standard library's `&vsnprintf` are left alone.
 */
#define printf(...) mqport_printf(__VA_ARGS__)
#define vprintf(...) mqport_vprintf(__VA_ARGS__)
#define fprintf(...) mqport_fprintf(__VA_ARGS__)
#define vfprintf(...) mqport_vfprintf(__VA_ARGS__)
#define sprintf(...) mqport_sprintf(__VA_ARGS__)
#define vsprintf(...) mqport_vsprintf(__VA_ARGS__)
#define snprintf(...) mqport_snprintf(__VA_ARGS__)
#define vsnprintf(...) mqport_vsnprintf(__VA_ARGS__)
#define wprintf(...) mqport_wprintf(__VA_ARGS__)
#define vwprintf(...) mqport_vwprintf(__VA_ARGS__)
#define fwprintf(...) mqport_fwprintf(__VA_ARGS__)
#define vfwprintf(...) mqport_vfwprintf(__VA_ARGS__)
#define fputws(...) mqport_fputws(__VA_ARGS__)
#define fputwc(...) mqport_fputwc(__VA_ARGS__)
#define putwchar(...) mqport_fputwc(__VA_ARGS__, stdout)
#define fgetws(...) mqport_fgetws(__VA_ARGS__)
#define scanf(...) mqport_scanf(__VA_ARGS__)
#define fscanf(...) mqport_fscanf(__VA_ARGS__)
#define sscanf(...) mqport_sscanf(__VA_ARGS__)
#define wscanf(...) mqport_wscanf(__VA_ARGS__)
#define fwscanf(...) mqport_fwscanf(__VA_ARGS__)
#define swscanf(...) mqport_swscanf(__VA_ARGS__)

/* Old code leaves out swprintf's size. */
#ifdef __cplusplus
#define swprintf(...) mqport_swprintf(__VA_ARGS__)
#define vswprintf(...) mqport_vswprintf(__VA_ARGS__)

namespace std {
using ::mqport_fgetws, ::mqport_fputwc, ::mqport_fputws;
using ::mqport_fprintf, ::mqport_fwprintf, ::mqport_printf, ::mqport_wprintf;
using ::mqport_fscanf, ::mqport_fwscanf, ::mqport_scanf, ::mqport_sscanf, ::mqport_swscanf, ::mqport_wscanf;
using ::mqport_snprintf, ::mqport_sprintf, ::mqport_swprintf;
using ::mqport_vfprintf, ::mqport_vfwprintf, ::mqport_vprintf, ::mqport_vwprintf;
using ::mqport_vsnprintf, ::mqport_vsprintf, ::mqport_vswprintf;
}  // namespace std

namespace mqport::crt {
inline const bool wide_streams_write_utf8 = make_wide_streams_write_utf8();
}
#else
#define MQPORT_IF_TEXT(value, text, other) \
    __extension__ _Generic((value), wchar_t *: (text), const wchar_t*: (text), default: (other))
#define MQPORT_FIRST(first, ...) first
#define swprintf(buffer, ...) \
    MQPORT_IF_TEXT(MQPORT_FIRST(__VA_ARGS__, 0), mqport_swprintf, mqport_swprintf_n)(buffer, __VA_ARGS__)
#define vswprintf(buffer, second, ...) \
    MQPORT_IF_TEXT(second, mqport_vswprintf, mqport_vswprintf_n)(buffer, second, __VA_ARGS__)
#endif
