/* Part of win32_api.h: lstr*, Char* and IsChar*. */
#pragma once

#include <mqport/win32_base.h>

#define NORM_IGNORECASE 0x1
#define CSTR_LESS_THAN 1
#define CSTR_EQUAL 2
#define CSTR_GREATER_THAN 3

typedef enum mqport_letter { MQPORT_UPPER, MQPORT_LOWER, MQPORT_ALPHA, MQPORT_ALNUM } mqport_letter;

MQPORT_BEGIN_C
/* Returns a CSTR_ value. A negative length means that the text is terminated. */
MQPORT_API int mqport_compare_text(size_t width, BOOL ignore_case, LPCVOID a, int a_length, LPCVOID b,
                                   int b_length) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_recase(size_t width, mqport_letter to, LPVOID text, DWORD length) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_is_letter(size_t width, mqport_letter kind, int character) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE UINT GetACP(void) { return CP_UTF8; }
MQPORT_INLINE UINT GetOEMCP(void) { return CP_UTF8; }
MQPORT_INLINE LANGID GetUserDefaultLangID(void) { return MAKELANGID(LANG_ENGLISH, SUBLANG_ENGLISH_US); }
MQPORT_INLINE LANGID GetSystemDefaultLangID(void) { return GetUserDefaultLangID(); }
MQPORT_INLINE LCID GetUserDefaultLCID(void) { return GetUserDefaultLangID(); }
MQPORT_INLINE LCID GetSystemDefaultLCID(void) { return GetUserDefaultLangID(); }

/* Whether a unit is not the first of its character in UTF-8. */
MQPORT_INLINE BOOL mqport_continues(size_t width, int unit) { return width == 1 && (unit & 0xC0) == 0x80; }

/* CharUpper and CharLower take a character in place of a pointer, too. */
/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_TEXT_FORMS(X, T)                                                                        \
    MQPORT_INLINE T* lstrcpyn##X(T* to, const T* from, int size) {                                     \
        int at = 0;                                                                                    \
        if (!to || !from) return NULL;                                                                 \
        for (; at < size - 1 && from[at]; ++at) to[at] = from[at];                                     \
        if (size > 0) to[at] = 0;                                                                      \
        return to;                                                                                     \
    }                                                                                                  \
    MQPORT_INLINE T* lstrcpy##X(T* to, const T* from) { return lstrcpyn##X(to, from, INT32_MAX); }     \
    MQPORT_INLINE T* lstrcat##X(T* to, const T* from) {                                                \
        return to && lstrcpy##X(to + lstrlen##X(to), from) ? to : NULL;                                \
    }                                                                                                  \
    MQPORT_INLINE int lstrcmp##X(const T* a, const T* b) {                                             \
        return mqport_compare_text(sizeof(T), FALSE, a, -1, b, -1) - CSTR_EQUAL;                       \
    }                                                                                                  \
    MQPORT_INLINE int lstrcmpi##X(const T* a, const T* b) {                                            \
        return mqport_compare_text(sizeof(T), TRUE, a, -1, b, -1) - CSTR_EQUAL;                        \
    }                                                                                                  \
    MQPORT_INLINE int CompareString##X(LCID locale, DWORD flags, const T* a, int a_length, const T* b, \
                                       int b_length) {                                                 \
        if (flags > NORM_IGNORECASE) return mqport_fail(ERROR_INVALID_FLAGS);                          \
        return (void)locale, mqport_compare_text(sizeof(T), flags != 0, a, a_length, b, b_length);     \
    }                                                                                                  \
    MQPORT_INLINE DWORD CharUpperBuff##X(T* text, DWORD length) {                                      \
        return mqport_recase(sizeof(T), MQPORT_UPPER, text, length);                                   \
    }                                                                                                  \
    MQPORT_INLINE DWORD CharLowerBuff##X(T* text, DWORD length) {                                      \
        return mqport_recase(sizeof(T), MQPORT_LOWER, text, length);                                   \
    }                                                                                                  \
    MQPORT_INLINE T* mqport_in_case##X(mqport_letter to, T* text) {                                    \
        T one = (T)(ULONG_PTR)text;                                                                    \
        if ((ULONG_PTR)text > 0xFFFF)                                                                  \
            return mqport_recase(sizeof(T), to, text, (DWORD)lstrlen##X(text)), text;                  \
        mqport_recase(sizeof(T), to, &one, 1);                                                         \
        return (T*)((ULONG_PTR)one & (sizeof(T) == 1 ? 0xFF : 0xFFFF));                                \
    }                                                                                                  \
    MQPORT_INLINE T* CharUpper##X(T* text) { return mqport_in_case##X(MQPORT_UPPER, text); }           \
    MQPORT_INLINE T* CharLower##X(T* text) { return mqport_in_case##X(MQPORT_LOWER, text); }           \
    MQPORT_INLINE T* CharNext##X(const T* at) {                                                        \
        if (*at) ++at;                                                                                 \
        while (mqport_continues(sizeof(T), *at)) ++at;                                                 \
        return (T*)at;                                                                                 \
    }                                                                                                  \
    MQPORT_INLINE T* CharPrev##X(const T* start, const T* at) {                                        \
        if (at > start) --at;                                                                          \
        while (at > start && mqport_continues(sizeof(T), *at)) --at;                                   \
        return (T*)at;                                                                                 \
    }                                                                                                  \
    MQPORT_INLINE BOOL IsCharUpper##X(T letter) {                                                      \
        return mqport_is_letter(sizeof(T), MQPORT_UPPER, letter);                                      \
    }                                                                                                  \
    MQPORT_INLINE BOOL IsCharLower##X(T letter) {                                                      \
        return mqport_is_letter(sizeof(T), MQPORT_LOWER, letter);                                      \
    }                                                                                                  \
    MQPORT_INLINE BOOL IsCharAlpha##X(T letter) {                                                      \
        return mqport_is_letter(sizeof(T), MQPORT_ALPHA, letter);                                      \
    }                                                                                                  \
    MQPORT_INLINE BOOL IsCharAlphaNumeric##X(T letter) {                                               \
        return mqport_is_letter(sizeof(T), MQPORT_ALNUM, letter);                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_TEXT_FORMS)

#define lstrcpyn MQPORT_AW(lstrcpyn)
#define lstrcpy MQPORT_AW(lstrcpy)
#define lstrcat MQPORT_AW(lstrcat)
#define lstrcmp MQPORT_AW(lstrcmp)
#define lstrcmpi MQPORT_AW(lstrcmpi)
#define CompareString MQPORT_AW(CompareString)
#define CharUpperBuff MQPORT_AW(CharUpperBuff)
#define CharLowerBuff MQPORT_AW(CharLowerBuff)
#define CharUpper MQPORT_AW(CharUpper)
#define CharLower MQPORT_AW(CharLower)
#define CharNext MQPORT_AW(CharNext)
#define CharPrev MQPORT_AW(CharPrev)
#define IsCharUpper MQPORT_AW(IsCharUpper)
#define IsCharLower MQPORT_AW(IsCharLower)
#define IsCharAlpha MQPORT_AW(IsCharAlpha)
#define IsCharAlphaNumeric MQPORT_AW(IsCharAlphaNumeric)
