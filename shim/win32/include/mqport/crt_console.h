/* Part of crt.h: reading lines and wide characters. */
#pragma once

#include <mqport/crt_base.h>
#include <stdio.h>

MQPORT_BEGIN_C
/* Reads a line of stdin, without its ending. Returns `to`, or null at the end of input. */
MQPORT_API void* mqport_gets(const char* caller, int wide, void* to, size_t size) MQPORT_NOEXCEPT;
MQPORT_API wint_t mqport_fgetwc(FILE* stream) MQPORT_NOEXCEPT;
MQPORT_API wint_t mqport_ungetwc(wint_t letter, FILE* stream) MQPORT_NOEXCEPT;
/* crt.h puts these in place of fflush and system. */
MQPORT_API int mqport_fflush(FILE* stream) MQPORT_NOEXCEPT;
MQPORT_API int mqport_system(const char* command) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
MQPORT_FILLER(char*, char, gets_s, (), (), (char*)mqport_gets(__func__, 0, to, size))
MQPORT_FILLER(wchar_t*, wchar_t, _getws_s, (), (), (wchar_t*)mqport_gets(__func__, 1, to, size))
MQPORT_FALLBACK wchar_t* _getws(wchar_t* to) { return _getws_s(to, SIZE_MAX); }
MQPORT_FALLBACK char* gets(char* to) { return gets_s(to, SIZE_MAX); }
/* Windows returns how many streams are open, which is not known here. */
MQPORT_FALLBACK void _flushall(void) { mqport_fflush(NULL), mqport_fflush(stdin); }
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
