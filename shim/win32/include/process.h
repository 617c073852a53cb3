/* Threads, over CreateThread. */
#pragma once

#include <mqport/crt_base.h>

MQPORT_BEGIN_C
/* Runs `routine`, or else `plain_routine`, whose handle is closed when it ends. Returns 0 on failure. */
MQPORT_API uintptr_t mqport_begin_thread(unsigned (*routine)(void*), void (*plain_routine)(void*),
                                         void* argument, unsigned flags, unsigned* id) MQPORT_NOEXCEPT;
MQPORT_API __attribute__((__noreturn__)) void mqport_end_thread(unsigned exit_code) MQPORT_NOEXCEPT;
MQPORT_POSIX(int, getpid, (void));
MQPORT_END_C

MQPORT_INLINE uintptr_t _beginthreadex(void* security, unsigned stack_size, unsigned (*routine)(void*),
                                       void* argument, unsigned flags, unsigned* id) {
    (void)security, (void)stack_size;
    return mqport_begin_thread(routine, NULL, argument, flags, id);
}
MQPORT_INLINE uintptr_t _beginthread(void (*routine)(void*), unsigned stack_size, void* argument) {
    const uintptr_t thread = mqport_begin_thread(NULL, routine, argument, 0, NULL);
    (void)stack_size;
    return thread ? thread : (uintptr_t)-1;
}
MQPORT_INLINE __attribute__((__noreturn__)) void _endthreadex(unsigned code) { mqport_end_thread(code); }
MQPORT_INLINE __attribute__((__noreturn__)) void _endthread(void) { mqport_end_thread(0); }
MQPORT_INLINE int _getpid(void) { return mqport_posix_getpid(); }
MQPORT_BEGIN_CPP
MQPORT_FALLBACK int getpid(void) { return mqport_posix_getpid(); }
MQPORT_FALLBACK __attribute__((__noreturn__)) void _exit(int status) { _Exit(status); }
MQPORT_END_CPP
