/* A form is one line of Windows code that must be true. This is not Catch2, so that C can share the tables.
 */
#pragma once

#include <mqport/abi.h>

MQPORT_BEGIN_C
void check_form(int holds, const char* text, const char* file, int line);
/* Counts bad arguments since it was last called. */
int take_bad_arguments(void);
void check_cpp_forms(void);
MQPORT_END_C

#define FORM(...) check_form((__VA_ARGS__) ? 1 : 0, #__VA_ARGS__, __FILE__, __LINE__)
#define IS(buffer, text) (strcmp(buffer, text) == 0)
#define WIS(buffer, text) (wcscmp(buffer, text) == 0)
#define REFUSED(...) FORM((__VA_ARGS__) && take_bad_arguments() == 1)
#define TIS(buffer, text) (_tcscmp(buffer, _T(text)) == 0)
