/* Part of win32_api.h: FormatMessage. */
#pragma once

#include <mqport/win32_base.h>

#define FORMAT_MESSAGE_MAX_WIDTH_MASK 0xFF
#define FORMAT_MESSAGE_ALLOCATE_BUFFER 0x100
#define FORMAT_MESSAGE_IGNORE_INSERTS 0x200
#define FORMAT_MESSAGE_FROM_STRING 0x400
#define FORMAT_MESSAGE_FROM_HMODULE 0x800
#define FORMAT_MESSAGE_FROM_SYSTEM 0x1000
#define FORMAT_MESSAGE_ARGUMENT_ARRAY 0x2000

MQPORT_BEGIN_C
MQPORT_API DWORD mqport_format_message(size_t width, DWORD flags, LPCVOID source, DWORD code, LPVOID buffer,
                                       DWORD size, va_list* arguments) MQPORT_NOEXCEPT;
MQPORT_END_C

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_MESSAGE_FORMS(X, T)                                                                           \
    MQPORT_INLINE DWORD FormatMessage##X(DWORD flags, LPCVOID source, DWORD code, DWORD language, T* buffer, \
                                         DWORD size, va_list* arguments) {                                   \
        return (void)language,                                                                               \
               mqport_format_message(sizeof(T), flags, source, code, buffer, size, arguments);               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_MESSAGE_FORMS)

#define FormatMessage MQPORT_AW(FormatMessage)
