/* The keyboard is standard input, and the screen is standard output. */
#pragma once

#include <mqport/crt_console.h>
#include <mqport/crt_format.h>

MQPORT_BEGIN_C
MQPORT_API int mqport_key_is_waiting(void) MQPORT_NOEXCEPT;
/* Returns a byte, or a whole character if `wide`. Enter is '\r', and the end of input is EOF. */
MQPORT_API int mqport_read_key(int wide, int echo) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_BEGIN_CPP
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
MQPORT_INLINE int mqport_shown(int result) { return fflush(stdout) == 0 ? result : EOF; }

MQPORT_FALLBACK int _kbhit(void) { return mqport_key_is_waiting(); }
MQPORT_FALLBACK int kbhit(void) { return mqport_key_is_waiting(); }
MQPORT_FALLBACK int _getch(void) { return mqport_read_key(0, 0); }
MQPORT_FALLBACK int getch(void) { return mqport_read_key(0, 0); }
MQPORT_FALLBACK int _getche(void) { return mqport_read_key(0, 1); }
MQPORT_FALLBACK int getche(void) { return mqport_read_key(0, 1); }
MQPORT_INLINE wint_t _getwch(void) { return (wint_t)mqport_read_key(1, 0); }
MQPORT_INLINE wint_t _getwche(void) { return (wint_t)mqport_read_key(1, 1); }
MQPORT_INLINE int _ungetch(int key) { return ungetc(key, stdin); }
MQPORT_INLINE wint_t _ungetwch(wint_t key) { return mqport_ungetwc(key, stdin); }
MQPORT_INLINE int _putch(int letter) { return mqport_shown(putchar(letter)); }
MQPORT_INLINE wint_t _putwch(wchar_t letter) { return (wint_t)mqport_shown((int)mqport_fputwc(letter, stdout)); }
MQPORT_INLINE int _cputs(const char* text) { return mqport_shown(fputs(text, stdout)) < 0; }
MQPORT_INLINE int _cputws(const wchar_t* text) { return mqport_shown(mqport_fputws(text, stdout)) < 0; }
MQPORT_PRINTER(MQPORT_INLINE, _cprintf, _vcprintf, (const char* format), (format),
               mqport_shown(mqport_vfprintf(stdout, format, list)))
MQPORT_PRINTER(MQPORT_INLINE, _cwprintf, _vcwprintf, (const wchar_t* format), (format),
               mqport_shown(mqport_vfwprintf(stdout, format, list)))
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_END_CPP

#define _cprintf_s _cprintf
#define _cwprintf_s _cwprintf
#define cprintf _cprintf
#define cputs _cputs
#define putch _putch
#define ungetch _ungetch
