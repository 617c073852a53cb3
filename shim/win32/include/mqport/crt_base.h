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

typedef void (*_invalid_parameter_handler)(const wchar_t* cause, const wchar_t* function, const wchar_t* file,
                                           unsigned line, uintptr_t reserved);

MQPORT_BEGIN_C
/* With no handler, a bad argument is reported on stderr and ends the program. */
MQPORT_API _invalid_parameter_handler mqport_set_invalid_parameter_handler(_invalid_parameter_handler handler)
    MQPORT_NOEXCEPT;
MQPORT_END_C

#define _set_invalid_parameter_handler mqport_set_invalid_parameter_handler
