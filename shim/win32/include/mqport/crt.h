/* Microsoft's C runtime. mqport::win32 puts this header before every file, as any standard header may declare
   these names on Windows. It must not depend on UNICODE, which the file may yet define. */
#pragma once

#define MQPORT_WIN32 1

#include <inttypes.h>
#include <mqport/abi.h>
#include <mqport/crt_console.h>
#include <mqport/crt_environment.h>
#include <mqport/crt_file.h>
#include <mqport/crt_format.h>
#include <mqport/crt_number.h>
#include <mqport/crt_scan.h>
#include <mqport/crt_string.h>
#include <mqport/crt_text.h>
#include <mqport/crt_wmain.h>

#ifdef __cplusplus
/* These undefine the macros below, so they come first. */
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#endif

#ifndef __cdecl
#define __cdecl
#endif
#ifndef __stdcall
#define __stdcall
#endif
#ifndef __fastcall
#define __fastcall
#endif
#ifndef _cdecl
#define _cdecl
#endif
#ifndef _stdcall
#define _stdcall
#endif
#ifndef __forceinline
#define __forceinline __inline
#endif
#ifndef __int8
#define __int8 char
#endif
#ifndef __int16
#define __int16 short
#endif
#ifndef __int32
#define __int32 int
#endif
#define __int64 long long

#ifndef __FUNCSIG__
#define __FUNCSIG__ __PRETTY_FUNCTION__
#endif
#ifndef __FUNCTIONW__
#define __FUNCTIONW__ L__FUNCTION__
#endif
/* What _T(__FUNCTION__) becomes, as __FUNCTION__ is no literal here. */
#define L__FUNCTION__ ((const wchar_t*)mqport_keep_wide(__func__, 1))

/* C++ has functions, since the standard library uses both names for itself. */
#if !defined(__min) && defined(__cplusplus)
template <class Left, class Right>
constexpr auto __min(Left left, Right right) {
    return left < right ? left : right;
}
template <class Left, class Right>
constexpr auto __max(Left left, Right right) {
    return left > right ? left : right;
}
#elif !defined(__min)
#define __min(a, b) (((a) < (b)) ? (a) : (b))
#define __max(a, b) (((a) > (b)) ? (a) : (b))
#endif

/* These names are common in classes, so the functions are exchanged at link time and not by macros. */
/* NOLINTBEGIN(readability-redundant-declaration) */
MQPORT_BEGIN_C
extern __typeof__(fflush) fflush __asm__("mqport_fflush");
extern __typeof__(remove) remove __asm__("mqport_remove");
extern __typeof__(rename) rename __asm__("mqport_rename");
extern __typeof__(system) system __asm__("mqport_system");
MQPORT_END_C
/* NOLINTEND(readability-redundant-declaration) */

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
#define putwc(...) mqport_fputwc(__VA_ARGS__)
#define fgetwc(...) mqport_fgetwc(__VA_ARGS__)
#define getwc(...) mqport_fgetwc(__VA_ARGS__)
#define getwchar() mqport_fgetwc(stdin)
#define ungetwc(...) mqport_ungetwc(__VA_ARGS__)
#define fopen(...) mqport_fopen(__VA_ARGS__)
#define freopen(...) mqport_freopen(__VA_ARGS__)
#define mbstowcs(...) mqport_mbstowcs(__VA_ARGS__)
#define wcstombs(...) mqport_wcstombs(__VA_ARGS__)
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
using ::mqport_fgetwc, ::mqport_ungetwc;
using ::mqport_fgetws, ::mqport_fputwc, ::mqport_fputws;
using ::mqport_fopen, ::mqport_freopen, ::mqport_mbstowcs, ::mqport_wcstombs;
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
