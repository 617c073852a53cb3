/* Part of crt.h: what its other parts share. */
#pragma once

#include <errno.h>
#include <mqport/abi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <wchar.h>

typedef int errno_t;
typedef size_t rsize_t;

#define _TRUNCATE ((size_t)-1)
#define STRUNCATE 80

/* MQPORT_FOR_ARRAYS adds the C++ overloads that take a buffer's size from its type. */
#ifdef __cplusplus
#define MQPORT_INLINE inline
#define MQPORT_FOR_ARRAYS(...) \
    template <size_t size>     \
    __VA_ARGS__
namespace mqport::crt {
template <class Element, size_t count>
char (&as_many_bytes(Element (&)[count]))[count];
}
#define _countof(array) sizeof(::mqport::crt::as_many_bytes(array))
#else
#define MQPORT_INLINE static inline
#define MQPORT_FOR_ARRAYS(...)
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#endif

/* MQPORT_FALLBACK begins a function that gives way if the program defines one of the same name. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and lists. */
#ifdef __cplusplus
#define MQPORT_FALLBACK template <class = void>
#define MQPORT_BEGIN_CPP extern "C++" {
#define MQPORT_END_CPP }
#else
#define MQPORT_FALLBACK extern __inline __attribute__((__gnu_inline__, __always_inline__))
#define MQPORT_BEGIN_CPP
#define MQPORT_END_CPP
#endif

/* Defines `name`, and in C++ its overload for an array. `before` and `after` bring their own commas. */
#define MQPORT_SPREAD(...) __VA_ARGS__
/* clang-format off */
#define MQPORT_FILLER(Result, Char, name, before, after, call)                                                    \
    MQPORT_FALLBACK Result name(MQPORT_SPREAD before Char* to, size_t size MQPORT_SPREAD after) { return call; }  \
    MQPORT_FOR_ARRAYS(Result name(MQPORT_SPREAD before Char (&to)[size] MQPORT_SPREAD after) { return call; })
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* An exported function that takes `wide` takes its text as wchar_t if that is true, and otherwise as UTF-8.
 */
#define MQPORT_IS_WIDE(Char) (sizeof(Char) > 1)

/* Declares a POSIX function as mqport_posix_NAME, since a strict -std=c11 hides its own name. */
#define MQPORT_POSIX(Result, name, parameters) MQPORT_API Result mqport_posix_##name parameters __asm__(#name)

/* For choosing a function by how many arguments a C call has. */
#define MQPORT_FOURTH(first, second, third, fourth, ...) fourth

typedef void (*_invalid_parameter_handler)(const wchar_t* cause, const wchar_t* function, const wchar_t* file,
                                           unsigned line, uintptr_t reserved);

MQPORT_BEGIN_C
/* With no handler, a bad argument is reported on stderr and ends the program. */
MQPORT_API _invalid_parameter_handler mqport_set_invalid_parameter_handler(_invalid_parameter_handler handler)
    MQPORT_NOEXCEPT;
/* A wide copy of `text`, or null for null. It lasts for good, or else until this thread's next call. */
MQPORT_API wchar_t* mqport_keep_wide(const char* text, int for_good) MQPORT_NOEXCEPT;
MQPORT_END_C

#define _set_invalid_parameter_handler mqport_set_invalid_parameter_handler
