/* Part of win32_api.h: the process, its arguments, environment and modules. */
#pragma once

#include <mqport/win32_base.h>
#include <signal.h>

#define UNLEN 256
#define CNLEN MAX_COMPUTERNAME_LENGTH
#define SW_HIDE 0
#define SW_SHOWNORMAL 1
#define SW_SHOW 5
#define SW_SHOWDEFAULT 10
#define DONT_RESOLVE_DLL_REFERENCES 0x1
#define LOAD_LIBRARY_AS_DATAFILE 0x2
#define LOAD_LIBRARY_SEARCH_SYSTEM32 0x800

/* The one function type that casts to any other without a warning. */
typedef void (*FARPROC)(void);

typedef enum _COMPUTER_NAME_FORMAT {
    ComputerNameNetBIOS,
    ComputerNameDnsHostname,
    ComputerNameDnsDomain,
    ComputerNameDnsFullyQualified,
    ComputerNamePhysicalNetBIOS,
    ComputerNamePhysicalDnsHostname,
    ComputerNamePhysicalDnsDomain,
    ComputerNamePhysicalDnsFullyQualified,
    ComputerNameMax
} COMPUTER_NAME_FORMAT;

typedef struct _SYSTEM_INFO {
    DWORD dwPageSize;
    DWORD dwNumberOfProcessors;
    DWORD dwAllocationGranularity;
} SYSTEM_INFO, *LPSYSTEM_INFO;

MQPORT_BEGIN_C
MQPORT_API DWORD mqport_process_id(void) MQPORT_NOEXCEPT;
MQPORT_API void mqport_system_info(LPSYSTEM_INFO info) MQPORT_NOEXCEPT;
MQPORT_API LPVOID mqport_arguments(size_t width, int* count) MQPORT_NOEXCEPT;
MQPORT_API LPVOID mqport_command_line(size_t width, BOOL with_program) MQPORT_NOEXCEPT;
MQPORT_API LPWSTR* mqport_split_command_line(LPCWSTR line, int* count) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_environment_read(size_t width, LPCVOID name, LPVOID buffer,
                                         DWORD size) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_environment_write(size_t width, LPCVOID name, LPCVOID value) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_environment_expand(size_t width, LPCVOID text, LPVOID buffer,
                                           DWORD size) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_user_name(size_t width, LPVOID buffer, LPDWORD size) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_computer_name(size_t width, COMPUTER_NAME_FORMAT format, LPVOID buffer,
                                     LPDWORD size) MQPORT_NOEXCEPT;
MQPORT_API HMODULE mqport_module(size_t width, LPCVOID name) MQPORT_NOEXCEPT;
MQPORT_API FARPROC mqport_module_function(HMODULE module, LPCSTR name) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_module_file(size_t width, HMODULE module, LPVOID buffer, DWORD size) MQPORT_NOEXCEPT;
MQPORT_API void mqport_debug_output(size_t width, LPCVOID text) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE DWORD GetCurrentProcessId(void) { return mqport_process_id(); }
MQPORT_INLINE HANDLE GetCurrentProcess(void) { return INVALID_HANDLE_VALUE; }
MQPORT_INLINE void GetSystemInfo(LPSYSTEM_INFO info) { mqport_system_info(info); }
/* Other threads may still be running, so static objects are not destroyed. */
MQPORT_INLINE DECLSPEC_NORETURN void ExitProcess(UINT exit_code) {
    fflush(NULL);
    _Exit((int)(exit_code != 0 && exit_code % 256 == 0 ? 255 : exit_code));
}
MQPORT_INLINE BOOL TerminateProcess(HANDLE process, UINT exit_code) {
    if (process == GetCurrentProcess()) ExitProcess(exit_code);
    return mqport_fail(ERROR_INVALID_HANDLE);
}
MQPORT_INLINE void DebugBreak(void) { raise(SIGTRAP); }
#define SEM_FAILCRITICALERRORS 0x1
#define SEM_NOGPFAULTERRORBOX 0x2
#define SEM_NOALIGNMENTFAULTEXCEPT 0x4
#define SEM_NOOPENFILEERRORBOX 0x8000
/* No error ever opens a box here, whatever is asked. */
MQPORT_INLINE UINT GetErrorMode(void) {
    return SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX;
}
MQPORT_INLINE UINT SetErrorMode(UINT mode) { return (void)mode, GetErrorMode(); }
/* There is no Windows debugger. */
MQPORT_INLINE BOOL IsDebuggerPresent(void) { return FALSE; }
MQPORT_INLINE LPWSTR* CommandLineToArgvW(LPCWSTR line, int* count) {
    return mqport_split_command_line(line, count);
}
MQPORT_INLINE FARPROC GetProcAddress(HMODULE module, LPCSTR name) {
    return mqport_module_function(module, name);
}
MQPORT_INLINE BOOL FreeLibrary(HMODULE module) { return module != NULL || mqport_fail(ERROR_INVALID_HANDLE); }

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_PROCESS_FORMS(X, T)                                                                     \
    MQPORT_INLINE T* GetCommandLine##X(void) { return (T*)mqport_command_line(sizeof(T), TRUE); }      \
    MQPORT_INLINE DWORD GetEnvironmentVariable##X(const T* name, T* buffer, DWORD size) {              \
        return mqport_environment_read(sizeof(T), name, buffer, size);                                 \
    }                                                                                                  \
    MQPORT_INLINE BOOL SetEnvironmentVariable##X(const T* name, const T* value) {                      \
        return mqport_environment_write(sizeof(T), name, value);                                       \
    }                                                                                                  \
    MQPORT_INLINE DWORD ExpandEnvironmentStrings##X(const T* text, T* buffer, DWORD size) {            \
        return mqport_environment_expand(sizeof(T), text, buffer, size);                               \
    }                                                                                                  \
    MQPORT_INLINE BOOL GetUserName##X(T* buffer, LPDWORD size) {                                       \
        return mqport_user_name(sizeof(T), buffer, size);                                              \
    }                                                                                                  \
    MQPORT_INLINE BOOL GetComputerNameEx##X(COMPUTER_NAME_FORMAT format, T* buffer, LPDWORD size) {    \
        return mqport_computer_name(sizeof(T), format, buffer, size);                                  \
    }                                                                                                  \
    MQPORT_INLINE HMODULE GetModuleHandle##X(const T* name) { return mqport_module(sizeof(T), name); } \
    MQPORT_INLINE HMODULE LoadLibrary##X(const T* name) {                                              \
        if (name) return mqport_module(sizeof(T), name);                                               \
        SetLastError(ERROR_INVALID_PARAMETER);                                                         \
        return NULL;                                                                                   \
    }                                                                                                  \
    MQPORT_INLINE HMODULE LoadLibraryEx##X(const T* name, HANDLE file, DWORD flags) {                  \
        return (void)file, (void)flags, LoadLibrary##X(name);                                          \
    }                                                                                                  \
    MQPORT_INLINE DWORD GetModuleFileName##X(HMODULE module, T* buffer, DWORD size) {                  \
        return mqport_module_file(sizeof(T), module, buffer, size);                                    \
    }                                                                                                  \
    MQPORT_INLINE void OutputDebugString##X(const T* text) { mqport_debug_output(sizeof(T), text); }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_PROCESS_FORMS)

#define GetCommandLine MQPORT_AW(GetCommandLine)
#define GetEnvironmentVariable MQPORT_AW(GetEnvironmentVariable)
#define SetEnvironmentVariable MQPORT_AW(SetEnvironmentVariable)
#define ExpandEnvironmentStrings MQPORT_AW(ExpandEnvironmentStrings)
#define GetUserName MQPORT_AW(GetUserName)
#define GetComputerNameEx MQPORT_AW(GetComputerNameEx)
#define GetModuleHandle MQPORT_AW(GetModuleHandle)
#define LoadLibrary MQPORT_AW(LoadLibrary)
#define LoadLibraryEx MQPORT_AW(LoadLibraryEx)
#define GetModuleFileName MQPORT_AW(GetModuleFileName)
#define OutputDebugString MQPORT_AW(OutputDebugString)

#ifdef MQPORT_WIN32
/* Not macros, since the C library's headers have parameters of these names. */
static int __argc;
static char** __argv;
static wchar_t** __wargv;
__attribute__((constructor(101))) static void mqport_find_arguments(void) {
    __argv = (char**)mqport_arguments(sizeof(char), &__argc);
    __wargv = (wchar_t**)mqport_arguments(sizeof(wchar_t), &__argc);
}

/* Follows the `int` of the definition, as wmain does. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_WINMAIN(T, ...)                                                                      \
    mqport_winmain(__VA_ARGS__);                                                                    \
    int main(void) {                                                                                \
        return mqport_winmain(GetModuleHandleA(NULL), NULL, (T*)mqport_command_line(sizeof(T), FALSE), \
                              SW_SHOWDEFAULT);                                                      \
    }                                                                                               \
    int mqport_winmain(__VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */
#define WinMain(...) MQPORT_WINMAIN(CHAR, __VA_ARGS__)
#define wWinMain(...) MQPORT_WINMAIN(WCHAR, __VA_ARGS__)
#if defined(_UNICODE) && !defined(_tWinMain)
#define _tWinMain wWinMain
#define __targv __wargv
#elif !defined(_tWinMain)
#define _tWinMain WinMain
#define __targv __argv
#endif
#endif

/* There is no version of Windows to report, so GetVersionEx fails. */
#define VER_PLATFORM_WIN32_NT 2
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MQPORT_VERSION_FORMS(X, T)                                                              \
    typedef struct OSVERSIONINFO##X {                                                           \
        DWORD dwOSVersionInfoSize, dwMajorVersion, dwMinorVersion, dwBuildNumber, dwPlatformId; \
        T szCSDVersion[128];                                                                    \
    } OSVERSIONINFO##X, *LPOSVERSIONINFO##X;                                                    \
    MQPORT_INLINE BOOL GetVersionEx##X(OSVERSIONINFO##X* version) {                             \
        (void)version;                                                                          \
        SetLastError(ERROR_CALL_NOT_IMPLEMENTED);                                               \
        return FALSE;                                                                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_VERSION_FORMS(A, char)
MQPORT_VERSION_FORMS(W, WCHAR)
#define OSVERSIONINFO MQPORT_AW(OSVERSIONINFO)
#define LPOSVERSIONINFO MQPORT_AW(LPOSVERSIONINFO)
#define GetVersionEx MQPORT_AW(GetVersionEx)
