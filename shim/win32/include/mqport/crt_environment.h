/* Part of crt.h: environment variables, commands, the locale and errno. */
#pragma once

#include <mqport/crt_base.h>
#include <stdio.h>
#include <string.h>

MQPORT_BEGIN_C
MQPORT_API errno_t mqport_get_variable(size_t* needed, int wide, void* to, size_t size,
                                       const void* name) MQPORT_NOEXCEPT;
/* `to` is the address of a pointer, which receives memory from malloc. */
MQPORT_API errno_t mqport_copy_variable(int wide, void* to, size_t* size, const void* name) MQPORT_NOEXCEPT;
/* With no `value`, `name` is NAME=VALUE. An empty value removes the variable. */
MQPORT_API errno_t mqport_set_variable(int wide, const void* name, const void* value) MQPORT_NOEXCEPT;
MQPORT_API errno_t mqport_error_text(int wide, void* to, size_t size, int error) MQPORT_NOEXCEPT;
MQPORT_API wchar_t* mqport_wgetenv(const wchar_t* name) MQPORT_NOEXCEPT;
MQPORT_API wchar_t* mqport_wsetlocale(int category, const wchar_t* name) MQPORT_NOEXCEPT;
MQPORT_API int mqport_wsystem(const wchar_t* command) MQPORT_NOEXCEPT;
MQPORT_API void mqport_wperror(const wchar_t* prefix) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#define MQPORT_ENVIRONMENT_FUNCTIONS(Char, w, get_name, error_name)                     \
    MQPORT_FILLER(errno_t, Char, get_name, (size_t* needed,), (, const Char* name),     \
                  mqport_get_variable(needed, MQPORT_IS_WIDE(Char), to, size, name))    \
    MQPORT_FILLER(errno_t, Char, error_name, (), (, int error),                         \
                  mqport_error_text(MQPORT_IS_WIDE(Char), to, size, error))             \
    MQPORT_FALLBACK errno_t _##w##dupenv_s(Char** to, size_t* size, const Char* name) { \
        return mqport_copy_variable(MQPORT_IS_WIDE(Char), to, size, name);              \
    }                                                                                   \
    MQPORT_FALLBACK errno_t _##w##putenv_s(const Char* name, const Char* value) {       \
        return mqport_set_variable(MQPORT_IS_WIDE(Char), value ? name : NULL, value);   \
    }                                                                                   \
    MQPORT_FALLBACK int _##w##putenv(const Char* setting) {                             \
        return mqport_set_variable(MQPORT_IS_WIDE(Char), setting, NULL) == 0 ? 0 : -1;  \
    }

MQPORT_ENVIRONMENT_FUNCTIONS(char, , getenv_s, strerror_s)
MQPORT_ENVIRONMENT_FUNCTIONS(wchar_t, w, _wgetenv_s, _wcserror_s)

MQPORT_FALLBACK wchar_t* _wgetenv(const wchar_t* name) { return mqport_wgetenv(name); }
MQPORT_FALLBACK wchar_t* _wsetlocale(int category, const wchar_t* name) { return mqport_wsetlocale(category, name); }
MQPORT_FALLBACK int _wsystem(const wchar_t* command) { return mqport_wsystem(command); }
MQPORT_FALLBACK wchar_t* _wcserror(int error) { return mqport_keep_wide(strerror(error), 0); }
MQPORT_FALLBACK void _wperror(const wchar_t* prefix) { mqport_wperror(prefix); }
MQPORT_FALLBACK errno_t _get_errno(int* to) { return to ? (*to = errno, 0) : EINVAL; }
MQPORT_FALLBACK errno_t _set_errno(int error) { return errno = error, 0; }
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
