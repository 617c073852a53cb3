/* Copying and printing that cut text short, terminate it, and say so in an HRESULT. */
#pragma once

#include <mqport/crt_format.h>
#include <mqport/crt_string.h>
#include <winerror.h>

#define STRSAFE_MAX_CCH 2147483647
#define STRSAFE_MAX_LENGTH (STRSAFE_MAX_CCH - 1)
#define STRSAFE_E_END_OF_FILE ((HRESULT)0x80070026L)
#define STRSAFE_E_INVALID_PARAMETER ((HRESULT)0x80070057L)
#define STRSAFE_E_INSUFFICIENT_BUFFER ((HRESULT)0x8007007AL)

/* The low byte of the flags is what the two FILL flags fill with. */
#define STRSAFE_IGNORE_NULLS 0x100
#define STRSAFE_FILL_BEHIND_NULL 0x200
#define STRSAFE_FILL_ON_FAILURE 0x400
#define STRSAFE_NULL_ON_FAILURE 0x800
#define STRSAFE_NO_TRUNCATION 0x1000
#define STRSAFE_FILL_BYTE(byte) ((DWORD)(((byte)&0xFF) | STRSAFE_FILL_BEHIND_NULL))
#define STRSAFE_FAILURE_BYTE(byte) ((DWORD)(((byte)&0xFF) | STRSAFE_FILL_ON_FAILURE))

typedef enum mqport_safe_action { MQPORT_SAFE_COPY, MQPORT_SAFE_APPEND, MQPORT_SAFE_READ } mqport_safe_action;

MQPORT_BEGIN_C
/* A character is `unit` of what `size`, `count` and `left` measure. `end` is the address of a pointer. */
MQPORT_API HRESULT mqport_safe_write(int wide, size_t unit, void* to, size_t size, void* end, size_t* left,
                                     DWORD flags, mqport_safe_action action, const void* from,
                                     size_t count) MQPORT_NOEXCEPT;
MQPORT_API HRESULT mqport_safe_print(int wide, size_t unit, void* to, size_t size, void* end, size_t* left,
                                     DWORD flags, const void* format, va_list list) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_BEGIN_CPP
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
/* Defines a function and its Ex form. */
#define MQPORT_SAFE_WRITER(Char, A, unit, name, parameters, ...)                                                \
    MQPORT_INLINE HRESULT name##A(Char* to, size_t size MQPORT_SPREAD parameters) {                             \
        return mqport_safe_write(MQPORT_IS_WIDE(Char), unit, to, size, NULL, NULL, 0, __VA_ARGS__);             \
    }                                                                                                           \
    MQPORT_INLINE HRESULT name##Ex##A(Char* to, size_t size MQPORT_SPREAD parameters, Char** end, size_t* left, \
                                      DWORD flags) {                                                            \
        return mqport_safe_write(MQPORT_IS_WIDE(Char), unit, to, size, end, left, flags, __VA_ARGS__);          \
    }

/* `String` is StringCch or StringCb. */
#define MQPORT_SAFE_FUNCTIONS(Char, str, A, String, unit)                                                    \
    MQPORT_SAFE_WRITER(Char, A, unit, String##Copy, (, const Char* from), MQPORT_SAFE_COPY, from, SIZE_MAX)  \
    MQPORT_SAFE_WRITER(Char, A, unit, String##Cat, (, const Char* from), MQPORT_SAFE_APPEND, from, SIZE_MAX) \
    MQPORT_SAFE_WRITER(Char, A, unit, String##CopyN, (, const Char* from, size_t count),                     \
                       MQPORT_SAFE_COPY, from, count)                                                        \
    MQPORT_SAFE_WRITER(Char, A, unit, String##CatN, (, const Char* from, size_t count),                      \
                       MQPORT_SAFE_APPEND, from, count)                                                      \
    MQPORT_SAFE_WRITER(Char, A, unit, String##Gets, (), MQPORT_SAFE_READ, NULL, 0)                           \
    MQPORT_PRINTER(MQPORT_INLINE, String##Printf##A, String##VPrintf##A,                                     \
                   (Char* to, size_t size, const Char* format), (to, size, format),                          \
                   mqport_safe_print(MQPORT_IS_WIDE(Char), unit, to, size, NULL, NULL, 0, format, list))     \
    MQPORT_PRINTER(MQPORT_INLINE, String##PrintfEx##A, String##VPrintfEx##A,                                 \
                   (Char* to, size_t size, Char** end, size_t* left, DWORD flags, const Char* format),       \
                   (to, size, end, left, flags, format),                                                     \
                   mqport_safe_print(MQPORT_IS_WIDE(Char), unit, to, size, end, left, flags, format, list))  \
    MQPORT_INLINE HRESULT String##Length##A(const Char* text, size_t size, size_t* length) {                 \
        const size_t most = size / unit, found = str##nlen_s(text, most);                                    \
        const int valid = text && most <= STRSAFE_MAX_CCH && found < most;                                   \
        if (length) *length = valid ? found * unit : 0;                                                      \
        return valid ? S_OK : STRSAFE_E_INVALID_PARAMETER;                                                   \
    }

MQPORT_SAFE_FUNCTIONS(char, str, A, StringCch, 1)
MQPORT_SAFE_FUNCTIONS(char, str, A, StringCb, 1)
MQPORT_SAFE_FUNCTIONS(wchar_t, wcs, W, StringCch, 1)
MQPORT_SAFE_FUNCTIONS(wchar_t, wcs, W, StringCb, sizeof(wchar_t))
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_END_CPP

#define StringCchCopy MQPORT_AW(StringCchCopy)
#define StringCchCopyEx MQPORT_AW(StringCchCopyEx)
#define StringCchCopyN MQPORT_AW(StringCchCopyN)
#define StringCchCopyNEx MQPORT_AW(StringCchCopyNEx)
#define StringCchCat MQPORT_AW(StringCchCat)
#define StringCchCatEx MQPORT_AW(StringCchCatEx)
#define StringCchCatN MQPORT_AW(StringCchCatN)
#define StringCchCatNEx MQPORT_AW(StringCchCatNEx)
#define StringCchGets MQPORT_AW(StringCchGets)
#define StringCchGetsEx MQPORT_AW(StringCchGetsEx)
#define StringCchPrintf MQPORT_AW(StringCchPrintf)
#define StringCchPrintfEx MQPORT_AW(StringCchPrintfEx)
#define StringCchVPrintf MQPORT_AW(StringCchVPrintf)
#define StringCchVPrintfEx MQPORT_AW(StringCchVPrintfEx)
#define StringCchLength MQPORT_AW(StringCchLength)
#define StringCbCopy MQPORT_AW(StringCbCopy)
#define StringCbCopyEx MQPORT_AW(StringCbCopyEx)
#define StringCbCopyN MQPORT_AW(StringCbCopyN)
#define StringCbCopyNEx MQPORT_AW(StringCbCopyNEx)
#define StringCbCat MQPORT_AW(StringCbCat)
#define StringCbCatEx MQPORT_AW(StringCbCatEx)
#define StringCbCatN MQPORT_AW(StringCbCatN)
#define StringCbCatNEx MQPORT_AW(StringCbCatNEx)
#define StringCbGets MQPORT_AW(StringCbGets)
#define StringCbGetsEx MQPORT_AW(StringCbGetsEx)
#define StringCbPrintf MQPORT_AW(StringCbPrintf)
#define StringCbPrintfEx MQPORT_AW(StringCbPrintfEx)
#define StringCbVPrintf MQPORT_AW(StringCbVPrintf)
#define StringCbVPrintfEx MQPORT_AW(StringCbVPrintfEx)
#define StringCbLength MQPORT_AW(StringCbLength)
