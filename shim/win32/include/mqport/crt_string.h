/* Part of crt.h: copying, comparing and converting text. */
#pragma once

#include <mqport/crt_base.h>
#include <string.h>
#include <strings.h>

MQPORT_BEGIN_C
/* These copy at most `count` characters, or as many as fit if that is _TRUNCATE. */
MQPORT_API errno_t mqport_strcopy(const char* caller, int append, char* to, size_t size, const char* from,
                                  size_t count) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_wcscopy(const char* caller, int append, wchar_t* to, size_t size,
                                  const wchar_t* from, size_t count) MQPORT_NOEXCEPT;
/* Only a decimal number has a sign; in another radix, its low `bits` are shown. */
MQPORT_API errno_t mqport_strnumber(const char* caller, long long value, int bits, char* to, size_t size,
                                    int radix) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_wcsnumber(const char* caller, long long value, int bits, wchar_t* to, size_t size,
                                    int radix) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_move_bytes(const char* caller, void* to, size_t size, const void* from,
                                     size_t count) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_widen(size_t* converted, wchar_t* to, size_t size, const char* from,
                                size_t count) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_narrow(size_t* converted, char* to, size_t size, const wchar_t* from,
                                 size_t count) MQPORT_NOEXCEPT;
/* A strict -std=c11 hides wcsncasecmp. */
MQPORT_API int mqport_wcsnicmp(const wchar_t* left, const wchar_t* right, size_t count) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
/* Defines `name`, and in C++ its overload for an array. `before` and `after` surround the buffer and its size. */
#define MQPORT_WRITER(Char, name, before, after, call)                                                          \
    MQPORT_INLINE errno_t name(MQPORT_SPREAD before Char* to, size_t size, MQPORT_SPREAD after) { return call; } \
    MQPORT_FOR_ARRAYS(errno_t name(MQPORT_SPREAD before Char (&to)[size], MQPORT_SPREAD after) { return call; })

/* `str` is str or wcs, and `a` is a or w. */
#define MQPORT_STRING_FUNCTIONS(Char, str, a)                                                                   \
    MQPORT_WRITER(Char, str##cpy_s, (), (const Char* from),                                                     \
                  mqport_##str##copy(__func__, 0, to, size, from, _TRUNCATE - 1))                               \
    MQPORT_WRITER(Char, str##cat_s, (), (const Char* from),                                                     \
                  mqport_##str##copy(__func__, 1, to, size, from, _TRUNCATE - 1))                               \
    MQPORT_WRITER(Char, str##ncpy_s, (), (const Char* from, size_t count),                                      \
                  mqport_##str##copy(__func__, 0, to, size, from, count))                                       \
    MQPORT_WRITER(Char, str##ncat_s, (), (const Char* from, size_t count),                                      \
                  mqport_##str##copy(__func__, 1, to, size, from, count))                                       \
    MQPORT_WRITER(Char, _ito##a##_s, (int value,), (int radix),                                                 \
                  mqport_##str##number(__func__, value, 32, to, size, radix))                                   \
    MQPORT_WRITER(Char, _lto##a##_s, (long value,), (int radix),                                                \
                  mqport_##str##number(__func__, (int32_t)value, 32, to, size, radix))                          \
    MQPORT_WRITER(Char, _ulto##a##_s, (unsigned long value,), (int radix),                                      \
                  mqport_##str##number(__func__, (uint32_t)value, 32, to, size, radix))                         \
    MQPORT_WRITER(Char, _i64to##a##_s, (long long value,), (int radix),                                         \
                  mqport_##str##number(__func__, value, 64, to, size, radix))                                   \
    MQPORT_INLINE size_t str##nlen_s(const Char* text, size_t size) {                                           \
        size_t length = 0;                                                                                      \
        while (text && length < size && text[length]) ++length;                                                 \
        return length;                                                                                          \
    }

MQPORT_STRING_FUNCTIONS(char, str, a)
MQPORT_STRING_FUNCTIONS(wchar_t, wcs, w)
MQPORT_WRITER(wchar_t, mbstowcs_s, (size_t* converted,), (const char* from, size_t count),
              mqport_widen(converted, to, size, from, count))
MQPORT_WRITER(char, wcstombs_s, (size_t* converted,), (const wchar_t* from, size_t count),
              mqport_narrow(converted, to, size, from, count))
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

MQPORT_INLINE errno_t memcpy_s(void* to, size_t size, const void* from, size_t count) {
    return mqport_move_bytes(__func__, to, size, from, count);
}
MQPORT_INLINE errno_t memmove_s(void* to, size_t size, const void* from, size_t count) {
    return mqport_move_bytes(__func__, to, size, from, count);
}

MQPORT_INLINE int _stricmp(const char* left, const char* right) { return strcasecmp(left, right); }
MQPORT_INLINE int _strnicmp(const char* left, const char* right, size_t count) {
    return strncasecmp(left, right, count);
}
MQPORT_INLINE int _wcsicmp(const wchar_t* left, const wchar_t* right) {
    return mqport_wcsnicmp(left, right, SIZE_MAX);
}
MQPORT_INLINE int _wcsnicmp(const wchar_t* left, const wchar_t* right, size_t count) {
    return mqport_wcsnicmp(left, right, count);
}

#define stricmp _stricmp
#define strnicmp _strnicmp
#define wcsicmp _wcsicmp
#define wcsnicmp _wcsnicmp

MQPORT_INLINE int _wtoi(const wchar_t* text) {
    const long long value = wcstoll(text, NULL, 10);
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : (int)value;
}
MQPORT_INLINE long _wtol(const wchar_t* text) { return _wtoi(text); }
