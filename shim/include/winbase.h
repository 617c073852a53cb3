/* Kernel objects: events, threads and completion ports, within one process. */
#pragma once

#include <winerror.h>

#ifndef VOID
#define VOID void
#endif
#ifndef CALLBACK
#define CALLBACK
#endif

#define INVALID_HANDLE_VALUE ((HANDLE)(LONG_PTR)-1)

#define ERROR_SUCCESS 0
#define NO_ERROR 0
#define ERROR_INVALID_HANDLE 6
#define ERROR_NOT_ENOUGH_MEMORY 8
#define ERROR_INVALID_PARAMETER 87
#define ERROR_ALREADY_EXISTS 183
#define ERROR_ABANDONED_WAIT_0 735
#define ERROR_IO_PENDING 997

#define MAXIMUM_WAIT_OBJECTS 64
#define WAIT_OBJECT_0 ((DWORD)0)
#define WAIT_ABANDONED ((DWORD)0x80)
#define WAIT_ABANDONED_0 WAIT_ABANDONED
#define WAIT_TIMEOUT ((DWORD)0x102)
#define WAIT_FAILED ((DWORD)0xFFFFFFFF)
#define STATUS_PENDING ((DWORD)0x103)
#define STILL_ACTIVE STATUS_PENDING
#define CREATE_SUSPENDED 0x4

typedef ULONG_PTR* PULONG_PTR;
typedef PVOID PSECURITY_DESCRIPTOR;
typedef DWORD SECURITY_INFORMATION;
#define OWNER_SECURITY_INFORMATION 0x1
#define GROUP_SECURITY_INFORMATION 0x2
#define DACL_SECURITY_INFORMATION 0x4
#define SACL_SECURITY_INFORMATION 0x8

typedef struct _SECURITY_ATTRIBUTES {
    DWORD nLength;
    LPVOID lpSecurityDescriptor;
    BOOL bInheritHandle;
} SECURITY_ATTRIBUTES, *PSECURITY_ATTRIBUTES, *LPSECURITY_ATTRIBUTES;

typedef struct _OVERLAPPED {
    ULONG_PTR Internal; /* STATUS_PENDING, then the operation's result. */
    ULONG_PTR InternalHigh;
    __extension__ union {
        __extension__ struct {
            DWORD Offset;
            DWORD OffsetHigh;
        };
        PVOID Pointer;
    };
    HANDLE hEvent;
} OVERLAPPED, *LPOVERLAPPED;

#define HasOverlappedIoCompleted(overlapped) \
    ((DWORD)__atomic_load_n(&(overlapped)->Internal, __ATOMIC_ACQUIRE) != STATUS_PENDING)

typedef DWORD (*LPTHREAD_START_ROUTINE)(LPVOID parameter);

MQPORT_BEGIN_C

MQPORT_API DWORD GetLastError(void) MQPORT_NOEXCEPT;
MQPORT_API void SetLastError(DWORD error) MQPORT_NOEXCEPT;

MQPORT_API BOOL CloseHandle(HANDLE object) MQPORT_NOEXCEPT;
MQPORT_API DWORD WaitForSingleObject(HANDLE object, DWORD milliseconds) MQPORT_NOEXCEPT;
MQPORT_API DWORD WaitForMultipleObjects(DWORD count, const HANDLE* objects, BOOL wait_for_all,
                                        DWORD milliseconds) MQPORT_NOEXCEPT;

MQPORT_API HANDLE CreateEventA(LPSECURITY_ATTRIBUTES attributes, BOOL manual_reset, BOOL signaled,
                               LPCSTR name) MQPORT_NOEXCEPT;
MQPORT_API HANDLE CreateEventW(LPSECURITY_ATTRIBUTES attributes, BOOL manual_reset, BOOL signaled,
                               LPCWSTR name) MQPORT_NOEXCEPT;
MQPORT_API BOOL SetEvent(HANDLE event) MQPORT_NOEXCEPT;
MQPORT_API BOOL ResetEvent(HANDLE event) MQPORT_NOEXCEPT;

MQPORT_API HANDLE CreateThread(LPSECURITY_ATTRIBUTES attributes, SIZE_T stack_size,
                               LPTHREAD_START_ROUTINE routine, LPVOID parameter, DWORD flags,
                               LPDWORD thread_id) MQPORT_NOEXCEPT;
MQPORT_API DWORD ResumeThread(HANDLE thread) MQPORT_NOEXCEPT;
MQPORT_API BOOL GetExitCodeThread(HANDLE thread, LPDWORD exit_code) MQPORT_NOEXCEPT;
MQPORT_API DWORD GetCurrentThreadId(void) MQPORT_NOEXCEPT;

MQPORT_API HANDLE CreateIoCompletionPort(HANDLE file, HANDLE existing_port, ULONG_PTR key,
                                         DWORD concurrency) MQPORT_NOEXCEPT;
MQPORT_API BOOL GetQueuedCompletionStatus(HANDLE port, LPDWORD bytes, PULONG_PTR key,
                                          LPOVERLAPPED* overlapped, DWORD milliseconds) MQPORT_NOEXCEPT;
MQPORT_API BOOL PostQueuedCompletionStatus(HANDLE port, DWORD bytes, ULONG_PTR key,
                                           LPOVERLAPPED overlapped) MQPORT_NOEXCEPT;

MQPORT_END_C

#ifdef UNICODE
#define CreateEvent CreateEventW
#else
#define CreateEvent CreateEventA
#endif

#ifdef MQPORT_WIN32
#include <mqport/win32_api.h>
#endif
