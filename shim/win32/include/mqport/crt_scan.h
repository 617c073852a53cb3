/* Part of crt.h: the scanf family. Each argument travels with what its type tells, so `%ld` fills a LONG or a
   long, and an array's size is known even when the call leaves it out. */
#pragma once

#include <mqport/crt_base.h>
#include <stdio.h>

typedef struct mqport_scan_argument {
    uintptr_t value; /* An address, or a buffer's size. */
    int is_address;
    int is_address_of_long;
    size_t known_bytes; /* Of an array; otherwise 0. */
} mqport_scan_argument;

MQPORT_BEGIN_C
/* These read `text`, or `stream` if that is null. */
MQPORT_API int mqport_scan(int secure, FILE* stream, const char* text, const char* format,
                           const mqport_scan_argument* arguments, size_t count) MQPORT_NOEXCEPT;
MQPORT_API int mqport_wscan(int secure, FILE* stream, const wchar_t* text, const wchar_t* format,
                            const mqport_scan_argument* arguments, size_t count) MQPORT_NOEXCEPT;
MQPORT_API wchar_t* mqport_fgetws(wchar_t* buffer, int size, FILE* stream) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and lists. */
/* clang-format off */
#ifdef __cplusplus
#include <type_traits>

namespace mqport::crt {
template <class T>
mqport_scan_argument scan_argument(const T& argument) noexcept {
    using Target = std::remove_pointer_t<T>;
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return {static_cast<uintptr_t>(argument), 0, 0, 0};
    } else if constexpr (std::is_array_v<T>) {
        using Element = std::remove_extent_t<T>;
        return {reinterpret_cast<uintptr_t>(argument), 1,
                std::is_same_v<Element, long> || std::is_same_v<Element, unsigned long>, sizeof(T)};
    } else {
        /* `&buffer` points to an array. */
        return {reinterpret_cast<uintptr_t>(argument), 1,
                std::is_same_v<Target, long> || std::is_same_v<Target, unsigned long>,
                sizeof(std::conditional_t<std::is_array_v<Target>, Target, char>) * std::is_array_v<Target>};
    }
}
}  // namespace mqport::crt

#define MQPORT_SCANNER(Char, w, name, secure, stream, text, ...)                      \
    int name(__VA_ARGS__ __VA_OPT__(,) const Char* format, const auto&... rest) {     \
        const mqport_scan_argument all[] = {mqport::crt::scan_argument(rest)..., {}}; \
        return mqport_##w##scan(secure, stream, text, format, all, sizeof...(rest));  \
    }
#define MQPORT_SCANNERS(Char, w)                                                      \
    MQPORT_SCANNER(Char, w, mqport_##w##scanf, 0, stdin, nullptr, )                   \
    MQPORT_SCANNER(Char, w, w##scanf_s, 1, stdin, nullptr, )                          \
    MQPORT_SCANNER(Char, w, mqport_f##w##scanf, 0, stream, nullptr, FILE* stream)     \
    MQPORT_SCANNER(Char, w, f##w##scanf_s, 1, stream, nullptr, FILE* stream)          \
    MQPORT_SCANNER(Char, w, mqport_s##w##scanf, 0, nullptr, text, const Char* text)   \
    MQPORT_SCANNER(Char, w, s##w##scanf_s, 1, nullptr, text, const Char* text)
MQPORT_SCANNERS(char, )
MQPORT_SCANNERS(wchar_t, w)

#else

#define MQPORT_IS_ADDRESS(x) (__builtin_classify_type(x) == __builtin_classify_type((void*)0))
#define MQPORT_SCAN_ARGUMENT(x)                                                       \
    {(uintptr_t)(x), MQPORT_IS_ADDRESS(x),                                            \
     __extension__ _Generic((x), long*: 1, unsigned long*: 1, default: 0),            \
     __builtin_types_compatible_p(__typeof__(x), __typeof__(((void)0, (x)))) ? 0 : sizeof(__typeof__(x))},

/* Describes up to 24 arguments. With more, the call does not compile. */
#define MQPORT_EACH_1(f, a, b, c, d, e, g, ...) f(a) f(b) f(c) f(d) f(e) f(g)
#define MQPORT_EACH_2(f, a, b, c, d, e, g, ...) f(a) f(b) f(c) f(d) f(e) f(g) MQPORT_EACH_1(f, __VA_ARGS__)
#define MQPORT_EACH_3(f, a, b, c, d, e, g, ...) f(a) f(b) f(c) f(d) f(e) f(g) MQPORT_EACH_2(f, __VA_ARGS__)
#define MQPORT_EACH_4(f, a, b, c, d, e, g, ...) f(a) f(b) f(c) f(d) f(e) f(g) MQPORT_EACH_3(f, __VA_ARGS__)
#define MQPORT_25TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, chosen, ...) chosen
#define MQPORT_SCAN_PADDED(scan, secure, stream, text, format, ...)                   \
    scan(secure, stream, text, format,                                                \
         (const mqport_scan_argument[]){MQPORT_EACH_4(MQPORT_SCAN_ARGUMENT, __VA_ARGS__)}, \
         24 * sizeof(char[MQPORT_IS_ADDRESS(MQPORT_25TH(__VA_ARGS__)) ? -1 : 1]))
#define MQPORT_SCAN(...) \
    MQPORT_SCAN_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)

#define mqport_scanf(...) MQPORT_SCAN(mqport_scan, 0, stdin, NULL, __VA_ARGS__)
#define mqport_fscanf(stream, ...) MQPORT_SCAN(mqport_scan, 0, stream, NULL, __VA_ARGS__)
#define mqport_sscanf(...) MQPORT_SCAN(mqport_scan, 0, NULL, __VA_ARGS__)
#define mqport_wscanf(...) MQPORT_SCAN(mqport_wscan, 0, stdin, NULL, __VA_ARGS__)
#define mqport_fwscanf(stream, ...) MQPORT_SCAN(mqport_wscan, 0, stream, NULL, __VA_ARGS__)
#define mqport_swscanf(...) MQPORT_SCAN(mqport_wscan, 0, NULL, __VA_ARGS__)
#define scanf_s(...) MQPORT_SCAN(mqport_scan, 1, stdin, NULL, __VA_ARGS__)
#define fscanf_s(stream, ...) MQPORT_SCAN(mqport_scan, 1, stream, NULL, __VA_ARGS__)
#define sscanf_s(...) MQPORT_SCAN(mqport_scan, 1, NULL, __VA_ARGS__)
#define wscanf_s(...) MQPORT_SCAN(mqport_wscan, 1, stdin, NULL, __VA_ARGS__)
#define fwscanf_s(stream, ...) MQPORT_SCAN(mqport_wscan, 1, stream, NULL, __VA_ARGS__)
#define swscanf_s(...) MQPORT_SCAN(mqport_wscan, 1, NULL, __VA_ARGS__)

#endif
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
