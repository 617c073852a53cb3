/* Part of crt.h: duplicating, splitting and changing text in place. */
#pragma once

#include <mqport/crt_string.h>

MQPORT_BEGIN_C
/* Changes ASCII letters, and wide ones that the locale knows. */
MQPORT_API errno_t mqport_change_case(const char* caller, int upper, int wide, void* text,
                                      size_t size) MQPORT_NOEXCEPT;
/* mbstowcs if `to_wide`, and otherwise wcstombs. */
MQPORT_API size_t mqport_recode(int to_wide, void* to, const void* from, size_t size) MQPORT_NOEXCEPT;
MQPORT_POSIX(char*, strdup, (const char* text));
MQPORT_POSIX(wchar_t*, wcsdup, (const wchar_t* text));
MQPORT_POSIX(char*, strtok_r, (char* text, const char* separators, char** rest));
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#define MQPORT_CASE_FUNCTIONS(Char, name, upper)                                                         \
    MQPORT_FILLER(errno_t, Char, _##name##_s, (), (),                                                    \
                  mqport_change_case(__func__, upper, MQPORT_IS_WIDE(Char), to, size))                   \
    MQPORT_FALLBACK Char* _##name(Char* text) { return _##name##_s(text, SIZE_MAX) == 0 ? text : NULL; } \
    MQPORT_FALLBACK Char* name(Char* text) { return _##name(text); }

#define MQPORT_TEXT_FUNCTIONS(Char, str)                                                                        \
    MQPORT_CASE_FUNCTIONS(Char, str##upr, 1)                                                                    \
    MQPORT_CASE_FUNCTIONS(Char, str##lwr, 0)                                                                    \
    MQPORT_FALLBACK Char* _##str##dup(const Char* text) { return text ? mqport_posix_##str##dup(text) : NULL; } \
    MQPORT_FALLBACK Char* _##str##nset(Char* text, int letter, size_t count) {                                  \
        for (size_t i = 0; i < count && text[i]; ++i) text[i] = (Char)letter;                                   \
        return text;                                                                                            \
    }                                                                                                           \
    MQPORT_FALLBACK Char* _##str##set(Char* text, int letter) { return _##str##nset(text, letter, SIZE_MAX); }  \
    MQPORT_FALLBACK Char* _##str##rev(Char* text) {                                                             \
        for (size_t i = 0, end = str##len(text); i + 1 < end; ++i) {                                            \
            const Char last = text[--end];                                                                      \
            text[end] = text[i];                                                                                \
            text[i] = last;                                                                                     \
        }                                                                                                       \
        return text;                                                                                            \
    }

MQPORT_TEXT_FUNCTIONS(char, str)
MQPORT_TEXT_FUNCTIONS(wchar_t, wcs)

MQPORT_FALLBACK char* strrev(char* text) { return _strrev(text); }
MQPORT_FALLBACK int _strcmpi(const char* left, const char* right) { return strcasecmp(left, right); }
MQPORT_FALLBACK int strcmpi(const char* left, const char* right) { return strcasecmp(left, right); }
MQPORT_FALLBACK char* strtok_s(char* text, const char* separators, char** rest) {
    return mqport_posix_strtok_r(text, separators, rest);
}
MQPORT_FALLBACK wchar_t* wcstok_s(wchar_t* text, const wchar_t* separators, wchar_t** rest) {
    return text || *rest ? wcstok(text, separators, rest) : NULL;
}
MQPORT_FALLBACK errno_t wmemcpy_s(wchar_t* to, size_t size, const wchar_t* from, size_t count) {
    return mqport_move_bytes(__func__, to, size * sizeof *to, from, count * sizeof *to);
}
MQPORT_FALLBACK errno_t wmemmove_s(wchar_t* to, size_t size, const wchar_t* from, size_t count) {
    return mqport_move_bytes(__func__, to, size * sizeof *to, from, count * sizeof *to);
}
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

MQPORT_INLINE size_t mqport_mbstowcs(wchar_t* to, const char* from, size_t size) {
    return mqport_recode(1, to, from, size);
}
MQPORT_INLINE size_t mqport_wcstombs(char* to, const wchar_t* from, size_t size) {
    return mqport_recode(0, to, from, size);
}

/* Old code leaves out wcstok's third argument. */
MQPORT_INLINE wchar_t* mqport_wcstok(wchar_t* text, const wchar_t* separators) {
    static __thread wchar_t* rest;
    return wcstok_s(text, separators, &rest);
}
#ifdef __cplusplus
MQPORT_FALLBACK wchar_t* wcstok(wchar_t* text, const wchar_t* separators) {
    return mqport_wcstok(text, separators);
}
#else
#define wcstok(...) MQPORT_FOURTH(__VA_ARGS__, wcstok, mqport_wcstok, , )(__VA_ARGS__)
#endif

#ifndef iswascii
#define iswascii(letter) ((unsigned)(letter) < 0x80)
#endif
