/* Part of win32_api.h: critical sections, mutexes, semaphores and the rest of threads. */
#pragma once

#include <mqport/win32_base.h>
#include <pthread.h>
#include <sched.h>

#define SYNCHRONIZE 0x00100000L
#define EVENT_MODIFY_STATE 0x2
#define EVENT_ALL_ACCESS 0x1F0003
#define MUTEX_MODIFY_STATE 0x1
#define MUTEX_ALL_ACCESS 0x1F0001
#define SEMAPHORE_MODIFY_STATE 0x2
#define SEMAPHORE_ALL_ACCESS 0x1F0003
#define WAIT_IO_COMPLETION ((DWORD)0xC0)
#define TLS_OUT_OF_INDEXES ((DWORD)0xFFFFFFFF)
#define THREAD_PRIORITY_IDLE (-15)
#define THREAD_PRIORITY_LOWEST (-2)
#define THREAD_PRIORITY_BELOW_NORMAL (-1)
#define THREAD_PRIORITY_NORMAL 0
#define THREAD_PRIORITY_ABOVE_NORMAL 1
#define THREAD_PRIORITY_HIGHEST 2
#define THREAD_PRIORITY_TIME_CRITICAL 15

typedef struct _RTL_CRITICAL_SECTION {
    pthread_mutex_t mutex;
} CRITICAL_SECTION, *PCRITICAL_SECTION, *LPCRITICAL_SECTION;
typedef LPTHREAD_START_ROUTINE PTHREAD_START_ROUTINE;

typedef enum mqport_object_kind { MQPORT_EVENT, MQPORT_MUTEX, MQPORT_SEMAPHORE } mqport_object_kind;

MQPORT_BEGIN_C
MQPORT_API void mqport_initialize_section(LPCRITICAL_SECTION section) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_create_mutex(size_t width, BOOL owned, LPCVOID name) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_create_semaphore(size_t width, LONG count, LONG maximum,
                                          LPCVOID name) MQPORT_NOEXCEPT;
MQPORT_API HANDLE mqport_open_object(size_t width, mqport_object_kind kind, LPCVOID name) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_release_mutex(HANDLE mutex) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_release_semaphore(HANDLE semaphore, LONG count, LPLONG previous) MQPORT_NOEXCEPT;
MQPORT_API DECLSPEC_NORETURN void mqport_exit_thread(DWORD exit_code);
MQPORT_END_C

MQPORT_INLINE void InitializeCriticalSection(LPCRITICAL_SECTION section) {
    mqport_initialize_section(section);
}
MQPORT_INLINE BOOL InitializeCriticalSectionAndSpinCount(LPCRITICAL_SECTION section, DWORD spins) {
    return (void)spins, mqport_initialize_section(section), TRUE;
}
MQPORT_INLINE BOOL InitializeCriticalSectionEx(LPCRITICAL_SECTION section, DWORD spins, DWORD flags) {
    return (void)flags, InitializeCriticalSectionAndSpinCount(section, spins);
}
MQPORT_INLINE void EnterCriticalSection(LPCRITICAL_SECTION section) { pthread_mutex_lock(&section->mutex); }
MQPORT_INLINE BOOL TryEnterCriticalSection(LPCRITICAL_SECTION section) {
    return pthread_mutex_trylock(&section->mutex) == 0;
}
MQPORT_INLINE void LeaveCriticalSection(LPCRITICAL_SECTION section) { pthread_mutex_unlock(&section->mutex); }
MQPORT_INLINE void DeleteCriticalSection(LPCRITICAL_SECTION section) {
    pthread_mutex_destroy(&section->mutex);
}

MQPORT_INLINE BOOL ReleaseMutex(HANDLE mutex) { return mqport_release_mutex(mutex); }
MQPORT_INLINE BOOL ReleaseSemaphore(HANDLE semaphore, LONG count, LPLONG previous) {
    return mqport_release_semaphore(semaphore, count, previous);
}

/* Nothing queues a call to a thread, so an alertable wait is an ordinary one. */
MQPORT_INLINE DWORD SleepEx(DWORD milliseconds, BOOL alertable) {
    return (void)alertable, Sleep(milliseconds), 0;
}
MQPORT_INLINE DWORD WaitForSingleObjectEx(HANDLE object, DWORD milliseconds, BOOL alertable) {
    return (void)alertable, WaitForSingleObject(object, milliseconds);
}
MQPORT_INLINE DWORD WaitForMultipleObjectsEx(DWORD count, const HANDLE* objects, BOOL all, DWORD milliseconds,
                                             BOOL alertable) {
    return (void)alertable, WaitForMultipleObjects(count, objects, all, milliseconds);
}

MQPORT_INLINE DECLSPEC_NORETURN void ExitThread(DWORD exit_code) { mqport_exit_thread(exit_code); }
MQPORT_INLINE HANDLE GetCurrentThread(void) { return (HANDLE)(LONG_PTR)-2; }
MQPORT_INLINE BOOL SwitchToThread(void) { return sched_yield() == 0; }
MQPORT_INLINE BOOL TerminateThread(HANDLE thread, DWORD exit_code) {
    return (void)thread, (void)exit_code, mqport_fail(ERROR_CALL_NOT_IMPLEMENTED);
}
MQPORT_INLINE BOOL SetThreadPriority(HANDLE thread, int priority) {
    return (void)thread, priority == THREAD_PRIORITY_NORMAL || mqport_fail(ERROR_CALL_NOT_IMPLEMENTED);
}
MQPORT_INLINE int GetThreadPriority(HANDLE thread) { return (void)thread, THREAD_PRIORITY_NORMAL; }

MQPORT_INLINE DWORD TlsAlloc(void) {
    pthread_key_t key;
    if (pthread_key_create(&key, NULL) == 0) return (DWORD)key;
    SetLastError(ERROR_NO_MORE_ITEMS);
    return TLS_OUT_OF_INDEXES;
}
MQPORT_INLINE BOOL TlsFree(DWORD index) {
    return pthread_key_delete(index) == 0 || mqport_fail(ERROR_INVALID_PARAMETER);
}
MQPORT_INLINE BOOL TlsSetValue(DWORD index, LPVOID value) {
    return pthread_setspecific(index, value) == 0 || mqport_fail(ERROR_INVALID_PARAMETER);
}
MQPORT_INLINE LPVOID TlsGetValue(DWORD index) {
    SetLastError(index == TLS_OUT_OF_INDEXES ? ERROR_INVALID_PARAMETER : ERROR_SUCCESS);
    return pthread_getspecific(index);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_SYNC_FORMS(X, T)                                                                       \
    MQPORT_INLINE HANDLE CreateMutex##X(LPSECURITY_ATTRIBUTES security, BOOL owned, const T* name) {  \
        return (void)security, mqport_create_mutex(sizeof(T), owned, name);                           \
    }                                                                                                 \
    MQPORT_INLINE HANDLE CreateSemaphore##X(LPSECURITY_ATTRIBUTES security, LONG count, LONG maximum, \
                                            const T* name) {                                          \
        return (void)security, mqport_create_semaphore(sizeof(T), count, maximum, name);              \
    }                                                                                                 \
    MQPORT_INLINE HANDLE OpenEvent##X(DWORD rights, BOOL inherit, const T* name) {                    \
        return (void)rights, (void)inherit, mqport_open_object(sizeof(T), MQPORT_EVENT, name);        \
    }                                                                                                 \
    MQPORT_INLINE HANDLE OpenMutex##X(DWORD rights, BOOL inherit, const T* name) {                    \
        return (void)rights, (void)inherit, mqport_open_object(sizeof(T), MQPORT_MUTEX, name);        \
    }                                                                                                 \
    MQPORT_INLINE HANDLE OpenSemaphore##X(DWORD rights, BOOL inherit, const T* name) {                \
        return (void)rights, (void)inherit, mqport_open_object(sizeof(T), MQPORT_SEMAPHORE, name);    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_SYNC_FORMS)

#define CreateMutex MQPORT_AW(CreateMutex)
#define CreateSemaphore MQPORT_AW(CreateSemaphore)
#define OpenEvent MQPORT_AW(OpenEvent)
#define OpenMutex MQPORT_AW(OpenMutex)
#define OpenSemaphore MQPORT_AW(OpenSemaphore)
