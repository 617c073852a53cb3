/* Part of crt.h: numbers to and from text. */
#pragma once

#include <mqport/crt_string.h>

#ifndef _I64_MAX
#define _I64_MAX 0x7FFFFFFFFFFFFFFFLL
#define _I64_MIN (-_I64_MAX - 1)
#endif
#ifndef _UI64_MAX
#define _UI64_MAX 0xFFFFFFFFFFFFFFFFULL
#endif

MQPORT_BEGIN_C
MQPORT_API errno_t mqport_unsigned_text(const char* caller, unsigned long long value, int wide, void* to,
                                        size_t size, int radix) MQPORT_NOEXCEPT;
MQPORT_POSIX(int, getentropy, (void* to, size_t size));
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#define MQPORT_UNSIZED_NUMBER(Char, name, Number, sized) \
    MQPORT_FALLBACK Char* name(Number value, Char* to, int radix) { return (void)(sized), to; }

/* `str` is str or wcs, and `a` is a or w. */
#define MQPORT_NUMBER_FUNCTIONS(Char, str, a)                                                                 \
    MQPORT_UNSIZED_NUMBER(Char, _ito##a, int, mqport_##str##number(__func__, value, 32, to, SIZE_MAX, radix)) \
    MQPORT_UNSIZED_NUMBER(Char, _lto##a, long, _ito##a((int)value, to, radix))                                \
    MQPORT_UNSIZED_NUMBER(Char, _i64to##a, long long,                                                         \
                          mqport_##str##number(__func__, value, 64, to, SIZE_MAX, radix))                     \
    MQPORT_UNSIZED_NUMBER(Char, _ulto##a, unsigned long, _i64to##a((uint32_t)value, to, radix))               \
    MQPORT_UNSIZED_NUMBER(Char, _ui64to##a, unsigned long long,                                               \
                          mqport_unsigned_text(__func__, value, MQPORT_IS_WIDE(Char), to, SIZE_MAX, radix))   \
    MQPORT_FILLER(errno_t, Char, _ui64to##a##_s, (unsigned long long value,), (, int radix),                  \
                  mqport_unsigned_text(__func__, value, MQPORT_IS_WIDE(Char), to, size, radix))               \
    MQPORT_FALLBACK long long _##a##toi64(const Char* text) { return str##toll(text, NULL, 10); }             \
    MQPORT_FALLBACK long long _##str##toi64(const Char* text, Char** rest, int radix) {                       \
        return str##toll(text, rest, radix);                                                                  \
    }                                                                                                         \
    MQPORT_FALLBACK unsigned long long _##str##toui64(const Char* text, Char** rest, int radix) {             \
        return str##toull(text, rest, radix);                                                                 \
    }

MQPORT_NUMBER_FUNCTIONS(char, str, a)
MQPORT_NUMBER_FUNCTIONS(wchar_t, wcs, w)
MQPORT_UNSIZED_NUMBER(char, ltoa, long, _ltoa(value, to, radix))
MQPORT_UNSIZED_NUMBER(char, ultoa, unsigned long, _ultoa(value, to, radix))
#ifdef __cplusplus
MQPORT_UNSIZED_NUMBER(char, itoa, int, _itoa(value, to, radix))
#elif !defined(itoa)
/* C programs often have an itoa of their own with two parameters. */
#define itoa(...) MQPORT_FOURTH(__VA_ARGS__, _itoa, itoa, itoa, )(__VA_ARGS__)
#endif

MQPORT_FALLBACK double _wtof(const wchar_t* text) { return wcstod(text, NULL); }
MQPORT_FALLBACK long long _wtoll(const wchar_t* text) { return _wtoi64(text); }
MQPORT_FALLBACK long long _abs64(long long value) { return llabs(value); }
MQPORT_FALLBACK int _isnan(double value) { return __builtin_isnan(value); }
MQPORT_FALLBACK int _finite(double value) { return __builtin_isfinite(value); }
MQPORT_FALLBACK uint16_t _byteswap_ushort(uint16_t value) { return __builtin_bswap16(value); }
MQPORT_FALLBACK uint32_t _byteswap_ulong(uint32_t value) { return __builtin_bswap32(value); }
MQPORT_FALLBACK uint64_t _byteswap_uint64(uint64_t value) { return __builtin_bswap64(value); }
MQPORT_FALLBACK errno_t rand_s(unsigned* to) { return mqport_posix_getentropy(to, sizeof *to) == 0 ? 0 : errno; }
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
