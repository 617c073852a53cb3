/* Part of win32_api.h: the console. */
#pragma once

#include <mqport/win32_base.h>

#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define CTRL_C_EVENT 0
#define CTRL_BREAK_EVENT 1
#define CTRL_CLOSE_EVENT 2
#define CTRL_LOGOFF_EVENT 5
#define CTRL_SHUTDOWN_EVENT 6
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

typedef BOOL (*PHANDLER_ROUTINE)(DWORD event);
typedef struct _COORD {
    SHORT X, Y;
} COORD, *PCOORD;
typedef struct _SMALL_RECT {
    SHORT Left, Top, Right, Bottom;
} SMALL_RECT;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO, *PCONSOLE_SCREEN_BUFFER_INFO;

MQPORT_BEGIN_C
MQPORT_API BOOL mqport_console_handler(PHANDLER_ROUTINE handler, BOOL add) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_standard_handle(DWORD which) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_console_write(size_t width, HANDLE console, LPCVOID text, DWORD length,
                                     LPDWORD done) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_console_set_title(size_t width, LPCVOID title) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_console_title(size_t width, LPVOID buffer, DWORD size) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_console_set_colours(HANDLE console, WORD attributes) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_console_info(HANDLE console, PCONSOLE_SCREEN_BUFFER_INFO info) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE BOOL SetConsoleCtrlHandler(PHANDLER_ROUTINE handler, BOOL add) {
    return mqport_console_handler(handler, add);
}
MQPORT_INLINE HANDLE GetStdHandle(DWORD which) { return mqport_standard_handle(which); }
MQPORT_INLINE BOOL SetConsoleTextAttribute(HANDLE console, WORD attributes) {
    return mqport_console_set_colours(console, attributes);
}
MQPORT_INLINE BOOL GetConsoleScreenBufferInfo(HANDLE console, PCONSOLE_SCREEN_BUFFER_INFO info) {
    return mqport_console_info(console, info);
}
MQPORT_INLINE UINT GetConsoleCP(void) { return CP_UTF8; }
MQPORT_INLINE UINT GetConsoleOutputCP(void) { return CP_UTF8; }
MQPORT_INLINE BOOL SetConsoleCP(UINT code_page) {
    return code_page == CP_UTF8 || mqport_fail(ERROR_INVALID_PARAMETER);
}
MQPORT_INLINE BOOL SetConsoleOutputCP(UINT code_page) { return SetConsoleCP(code_page); }

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_CONSOLE_FORMS(X, T)                                                               \
    MQPORT_INLINE BOOL WriteConsole##X(HANDLE console, LPCVOID text, DWORD length, LPDWORD done, \
                                       LPVOID reserved) {                                        \
        return (void)reserved, mqport_console_write(sizeof(T), console, text, length, done);     \
    }                                                                                            \
    MQPORT_INLINE BOOL SetConsoleTitle##X(const T* title) {                                      \
        return mqport_console_set_title(sizeof(T), title);                                       \
    }                                                                                            \
    MQPORT_INLINE DWORD GetConsoleTitle##X(T* buffer, DWORD size) {                              \
        return mqport_console_title(sizeof(T), buffer, size);                                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_CONSOLE_FORMS)

#define WriteConsole MQPORT_AW(WriteConsole)
#define SetConsoleTitle MQPORT_AW(SetConsoleTitle)
#define GetConsoleTitle MQPORT_AW(GetConsoleTitle)
