/* Part of win32_api.h: what its families share. */
#pragma once

#include <mqport/win32.h>
#include <winbase.h>

/* A family declares its A and W forms once, in a macro that takes the suffix X and the character type T. Both
   call one function of the library, whose first argument is sizeof(T). */
#define MQPORT_BOTH_WIDTHS(forms) forms(A, CHAR) forms(W, WCHAR)

/* Sets the last error, and returns FALSE. */
MQPORT_INLINE BOOL mqport_fail(DWORD error) {
    SetLastError(error);
    return FALSE;
}
