/* Part of win32.h: types and macros. */
#pragma once

#include <mqport/crt_format.h>
#include <wtypes.h>

#define CONST const
#define UNALIGNED
#define FAR
#define NEAR
#define HUGEP
#define PASCAL
#define NTAPI
#define WINAPIV
#define IN
#define OUT
#define OPTIONAL
#define FORCEINLINE inline
#define DECLSPEC_NORETURN __attribute__((noreturn))

/* Source annotations. __in and __out are missing from C++, whose standard library has variables so named. */
#ifndef __cplusplus
#define __in
#define __out
#endif
#define _In_
#define _In_opt_
#define _In_z_
#define _In_opt_z_
#define _Out_
#define _Out_opt_
#define _Inout_
#define _Inout_opt_
#define _Inout_z_
#define _Outptr_
#define _Outptr_opt_
#define _Outptr_result_maybenull_
#define _COM_Outptr_
#define _Ret_maybenull_
#define _Check_return_
#define _Must_inspect_result_
#define _Printf_format_string_
#define _Use_decl_annotations_
#define _Reserved_
#define __in_opt
#define __in_z
#define __out_opt
#define __inout
#define __inout_opt
#define __deref_out
#define __deref_out_opt
#define __checkReturn
#define _In_reads_(...)
#define _In_reads_opt_(...)
#define _In_reads_bytes_(...)
#define _In_reads_bytes_opt_(...)
#define _In_count_(...)
#define _Out_writes_(...)
#define _Out_writes_opt_(...)
#define _Out_writes_z_(...)
#define _Out_writes_to_(...)
#define _Out_writes_bytes_(...)
#define _Out_writes_bytes_opt_(...)
#define _Out_cap_(...)
#define _Inout_updates_(...)
#define _Inout_updates_bytes_(...)
#define _Success_(...)
#define _When_(...)
#define __in_ecount(...)
#define __in_bcount(...)
#define __out_ecount(...)
#define __out_bcount(...)
#define __inout_ecount(...)
#define __inout_bcount(...)

typedef signed char INT8;
typedef unsigned char UINT8;
typedef int16_t INT16, *PSHORT;
typedef uint16_t UINT16, LANGID, ATOM, *PWORD;
typedef int32_t INT32, LONG32, *PINT, *LPINT;
typedef uint32_t UINT32, ULONG32, DWORD32;
typedef long long INT64, LONG64, *PLONGLONG;
typedef unsigned long long UINT64, ULONG64, DWORD64, DWORDLONG, *PULONGLONG;
typedef intptr_t SSIZE_T, LPARAM, LRESULT;
typedef uintptr_t WPARAM, *PDWORD_PTR;
typedef size_t* PSIZE_T;
typedef char *PCHAR, *LPCH;
typedef wchar_t* LPWCH;
typedef const BYTE* LPCBYTE;
typedef HANDLE HLOCAL;

#define DECLARE_HANDLE(name) typedef struct name##__* name /* NOLINT(bugprone-macro-parentheses) */
DECLARE_HANDLE(HWND);
DECLARE_HANDLE(HINSTANCE);
typedef HINSTANCE HMODULE;

#define MAXBYTE 0xFF
#define MAXWORD 0xFFFF
#define MAXLONG 0x7FFFFFFF
#define MAXLONGLONG 0x7FFFFFFFFFFFFFFFLL
#define ANYSIZE_ARRAY 1

#define LOBYTE(value) ((BYTE)(DWORD_PTR)(value))
#define HIBYTE(value) ((BYTE)((DWORD_PTR)(value) >> 8))
#define MAKEWORD(low, high) ((WORD)(LOBYTE(low) | LOBYTE(high) << 8))
#define MAKELONG(low, high) ((LONG)(LOWORD(low) | (DWORD)LOWORD(high) << 16))
#define Int32x32To64(a, b) ((LONGLONG)(LONG)(a) * (LONG)(b))
#define UInt32x32To64(a, b) ((ULONGLONG)(DWORD)(a) * (DWORD)(b))
#define PtrToInt(pointer) ((INT)(INT_PTR)(pointer))
#define PtrToLong(pointer) ((LONG)(LONG_PTR)(pointer))
#define PtrToUint(pointer) ((UINT)(UINT_PTR)(pointer))
#define PtrToUlong(pointer) ((ULONG)(ULONG_PTR)(pointer))
#define IntToPtr(value) ((void*)(INT_PTR)(INT)(value))
#define LongToPtr(value) IntToPtr(value)
#define UIntToPtr(value) ((void*)(UINT_PTR)(UINT)(value))
#define ULongToPtr(value) UIntToPtr(value)

#define FIELD_OFFSET(type, field) ((LONG)offsetof(type, field))
/* Not offsetof, which warns of a class with virtual functions. NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define CONTAINING_RECORD(address, type, field) \
    ((type*)((char*)(address) - ((ULONG_PTR) & ((type*)4096)->field - 4096)))
#define RTL_NUMBER_OF(array) _countof(array)
#define _ARRAYSIZE(array) _countof(array)
#define DBG_UNREFERENCED_PARAMETER(name) ((void)(name))
#define DBG_UNREFERENCED_LOCAL_VARIABLE(name) ((void)(name))
#define MoveMemory(destination, source, size) memmove((destination), (source), (size))
#define FillMemory(destination, size, value) memset((destination), (value), (size))
#define RtlZeroMemory ZeroMemory
#define RtlCopyMemory CopyMemory
#define RtlMoveMemory MoveMemory
#define RtlFillMemory FillMemory
#define RtlSecureZeroMemory SecureZeroMemory

#define LANG_NEUTRAL 0x00
#define LANG_ENGLISH 0x09
#define LANG_INVARIANT 0x7F
#define SUBLANG_NEUTRAL 0x00
#define SUBLANG_DEFAULT 0x01
#define SUBLANG_SYS_DEFAULT 0x02
#define SUBLANG_ENGLISH_US 0x01
#define SORT_DEFAULT 0x0
#define LANG_USER_DEFAULT 0x0400
#define LANG_SYSTEM_DEFAULT 0x0800
#define MAKELANGID(primary, sub) ((WORD)((sub) << 10 | (primary)))
#define PRIMARYLANGID(language) ((WORD)(language)&0x3FF)
#define SUBLANGID(language) ((WORD)(language) >> 10)
#define MAKELCID(language, sort) ((DWORD)(sort) << 16 | (WORD)(language))
#define LANGIDFROMLCID(locale) ((WORD)(locale))

/* In C++ they are functions, since macros would break the standard headers. std::min is the better match
 * where both apply. */
#if defined(MQPORT_WIN32) && !defined(NOMINMAX) && !defined(min) && !defined(max)
#ifdef __cplusplus
extern "C++" {
template <class First, class Second>
    requires std::is_scalar_v<First> && std::is_scalar_v<Second>
constexpr std::common_type_t<First, Second> min(const First& a, const Second& b) noexcept {
    const std::common_type_t<First, Second> first = a, second = b;
    return first < second ? first : second;
}
template <class First, class Second>
    requires std::is_scalar_v<First> && std::is_scalar_v<Second>
constexpr std::common_type_t<First, Second> max(const First& a, const Second& b) noexcept {
    const std::common_type_t<First, Second> first = a, second = b;
    return first > second ? first : second;
}
}
#else
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
#endif
