/* Part of crt.h: the printf family, with Windows's reading of a format. Narrow text is UTF-8. */
#pragma once

#include <mqport/crt_base.h>
#include <stdarg.h>
#include <stdio.h>

/* What happens to text that does not fit. */
typedef enum mqport_fit {
    MQPORT_FIT_MEASURE,      /* snprintf: cut, terminate, and return the full length. */
    MQPORT_FIT_TERMINATE,    /* swprintf: cut, terminate, and return -1. */
    MQPORT_FIT_UNTERMINATED, /* _snprintf: cut and return -1. */
    MQPORT_FIT_SECURE        /* _snprintf_s: as swprintf if `count` allows it, or else a bad argument. */
} mqport_fit;

MQPORT_BEGIN_C
MQPORT_API int mqport_format(const char* caller, mqport_fit fit, char* buffer, size_t size, size_t count,
                             const char* format, va_list list) MQPORT_NOEXCEPT;
MQPORT_API int mqport_wformat(const char* caller, mqport_fit fit, wchar_t* buffer, size_t size, size_t count,
                              const wchar_t* format, va_list list) MQPORT_NOEXCEPT;
MQPORT_API int mqport_vfprintf(FILE* stream, const char* format, va_list list) MQPORT_NOEXCEPT;
MQPORT_API int mqport_vfwprintf(FILE* stream, const wchar_t* format, va_list list) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and lists. */
/* clang-format off */
#define MQPORT_LIST(...) __VA_ARGS__

#ifdef __cplusplus
#include <type_traits>

namespace mqport::crt {

/* A stream is byte or wide for good once it is used, so std::wcout would otherwise silence printf. */
MQPORT_API bool make_wide_streams_write_utf8() noexcept;

template <class T> concept StandsForScalar = std::is_scalar_v<typename T::mqport_value>;
template <class T> concept IsPointerInside = requires { typename T::mqport_printable; };
template <class T> concept Plain = !std::is_class_v<T> || std::is_trivially_copy_constructible_v<T>;
template <class T> concept Printable = Plain<T> || StandsForScalar<T> || IsPointerInside<T>;
template <class... T> concept AnyObject = (!Plain<std::remove_cvref_t<T>> || ...);
template <class... T> concept AllPrintable = (Printable<std::remove_cvref_t<T>> && ...);

/* What Windows would have passed through an ellipsis. */
template <class T>
auto printable(const T& argument) {
    if constexpr (StandsForScalar<T>) {
        return const_cast<T&>(argument).mqport_read();
    } else if constexpr (IsPointerInside<T>) {
        return static_cast<typename T::mqport_printable>(argument);
    } else {
        return argument;
    }
}

}  // namespace mqport::crt

/* Reads an #import property, and refuses an object such as a _bstr_t, which needs a cast on Windows too. */
#define MQPORT_FOR_OBJECTS(head, name, parameters, arguments)                                                \
    head int name(MQPORT_LIST parameters, const auto&... rest) requires mqport::crt::AnyObject<decltype(rest)...> = delete; \
    head int name(MQPORT_LIST parameters, const auto&... rest)                                               \
        requires mqport::crt::AnyObject<decltype(rest)...> && mqport::crt::AllPrintable<decltype(rest)...> { \
        return name(MQPORT_LIST arguments, mqport::crt::printable(rest)...);                                 \
    }
#else
#define MQPORT_FOR_OBJECTS(head, name, parameters, arguments)
#endif

/* Defines a function that takes `...` and its twin that takes a va_list. Both return `call`. */
#define MQPORT_PRINTER(head, name, list_name, parameters, arguments, call)    \
    head int list_name(MQPORT_LIST parameters, va_list list) { return call; } \
    head int name(MQPORT_LIST parameters, ...) {                              \
        va_list list;                                                         \
        va_start(list, format);                                               \
        const int result = call;                                              \
        va_end(list);                                                         \
        return result;                                                        \
    }                                                                         \
    MQPORT_FOR_OBJECTS(head, name, parameters, arguments)

#define MQPORT_SIZED_PRINTER(Char, w, name, list_name, fit)                                                  \
    MQPORT_PRINTER(MQPORT_INLINE, name, list_name, (Char* buffer, size_t size, const Char* format),          \
                   (buffer, size, format), mqport_##w##format(__func__, fit, buffer, size, size, format, list))

/* `w` is empty for the narrow functions, so s##w##printf_s is sprintf_s or swprintf_s. */
#define MQPORT_PRINTERS(Char, w)                                                                             \
    MQPORT_PRINTER(MQPORT_INLINE, mqport_##w##printf, mqport_v##w##printf, (const Char* format), (format),   \
                   mqport_vf##w##printf(stdout, format, list))                                               \
    MQPORT_PRINTER(MQPORT_INLINE, mqport_f##w##printf, vf##w##printf_s, (FILE* stream, const Char* format),  \
                   (stream, format), mqport_vf##w##printf(stream, format, list))                             \
    MQPORT_PRINTER(MQPORT_INLINE, mqport_s##w##printf, mqport_vs##w##printf,                                 \
                   (Char* buffer, const Char* format), (buffer, format),                                     \
                   mqport_##w##format(__func__, MQPORT_FIT_MEASURE, buffer, SIZE_MAX, 0, format, list))      \
    MQPORT_PRINTER(MQPORT_INLINE, _sc##w##printf, _vsc##w##printf, (const Char* format), (format),           \
                   mqport_##w##format(__func__, MQPORT_FIT_MEASURE, NULL, 0, 0, format, list))               \
    MQPORT_SIZED_PRINTER(Char, w, _sn##w##printf, _vsn##w##printf, MQPORT_FIT_UNTERMINATED)                  \
    MQPORT_SIZED_PRINTER(Char, w, s##w##printf_s, vs##w##printf_s, MQPORT_FIT_SECURE)                        \
    MQPORT_PRINTER(MQPORT_INLINE, _sn##w##printf_s, _vsn##w##printf_s,                                       \
                   (Char* buffer, size_t size, size_t count, const Char* format), (buffer, size, count, format), \
                   mqport_##w##format(__func__, MQPORT_FIT_SECURE, buffer, size, count, format, list))

#define MQPORT_ARRAY_PRINTERS(Char, w)                                                                       \
    MQPORT_PRINTER(template <size_t size>, s##w##printf_s, vs##w##printf_s,                                  \
                   (Char (&buffer)[size], const Char* format), (buffer, format),                             \
                   mqport_##w##format(__func__, MQPORT_FIT_SECURE, buffer, size, size, format, list))        \
    MQPORT_PRINTER(template <size_t size>, _sn##w##printf_s, _vsn##w##printf_s,                              \
                   (Char (&buffer)[size], size_t count, const Char* format), (buffer, count, format),        \
                   mqport_##w##format(__func__, MQPORT_FIT_SECURE, buffer, size, count, format, list))

MQPORT_PRINTERS(char, )
MQPORT_PRINTERS(wchar_t, w)
MQPORT_SIZED_PRINTER(char, , mqport_snprintf, mqport_vsnprintf, MQPORT_FIT_MEASURE)
#ifdef __cplusplus
MQPORT_SIZED_PRINTER(wchar_t, w, mqport_swprintf, mqport_vswprintf, MQPORT_FIT_TERMINATE)
MQPORT_ARRAY_PRINTERS(char, )
MQPORT_ARRAY_PRINTERS(wchar_t, w)
#else
MQPORT_SIZED_PRINTER(wchar_t, w, mqport_swprintf_n, mqport_vswprintf_n, MQPORT_FIT_TERMINATE)
#endif
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

#define printf_s mqport_printf
#define wprintf_s mqport_wprintf
#define vprintf_s mqport_vprintf
#define vwprintf_s mqport_vwprintf
#define fprintf_s mqport_fprintf
#define fwprintf_s mqport_fwprintf
#define vsnprintf_s _vsnprintf_s

MQPORT_INLINE int mqport_fputws(const wchar_t* text, FILE* stream) {
    return mqport_fwprintf(stream, L"%s", text);
}
MQPORT_INLINE wint_t mqport_fputwc(wchar_t letter, FILE* stream) {
    return mqport_fwprintf(stream, L"%c", letter) < 0 ? WEOF : (wint_t)letter;
}
MQPORT_INLINE int _putws(const wchar_t* text) { return mqport_wprintf(L"%s\n", text); }
