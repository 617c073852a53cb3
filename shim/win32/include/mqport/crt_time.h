/* Part of time.h. */
#pragma once

#include <mqport/crt_base.h>
#include <time.h>

/* The same type as time_t, as on Windows. A 32-bit glibc has its own. */
#if !defined(__time64_t) && __TIMESIZE != 32
typedef time_t __time64_t;
#endif

typedef enum mqport_time_form { MQPORT_ASCTIME, MQPORT_STRDATE, MQPORT_STRTIME } mqport_time_form;

MQPORT_BEGIN_C
MQPORT_API errno_t mqport_split_time(struct tm* to, const time_t* seconds, int local) MQPORT_NOEXCEPT;
/* Shows `parts`, or if that is null, `seconds` in local time. */
MQPORT_API errno_t mqport_time_text(mqport_time_form form, int wide, void* to, size_t size,
                                    const struct tm* parts, const time_t* seconds) MQPORT_NOEXCEPT;
MQPORT_POSIX(time_t, timegm, (struct tm * parts));
MQPORT_POSIX(void, tzset, (void));
MQPORT_END_C

MQPORT_BEGIN_CPP
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
/* clang-format off */
#define MQPORT_NOW_FUNCTIONS(Char, name, form)                                           \
    MQPORT_FALLBACK errno_t name##_s(Char* to, size_t size) {                            \
        const time_t now = time(NULL);                                                   \
        return mqport_time_text(form, MQPORT_IS_WIDE(Char), to, size, NULL, &now);       \
    }                                                                                    \
    MQPORT_FOR_ARRAYS(errno_t name##_s(Char (&to)[size]) { return name##_s(to, size); }) \
    MQPORT_FALLBACK Char* name(Char* to) { return name##_s(to, 9) == 0 ? to : NULL; }

#define MQPORT_TIME_FUNCTIONS(Char, w, asctime_name, ctime_name)                                   \
    MQPORT_NOW_FUNCTIONS(Char, _##w##strdate, MQPORT_STRDATE)                                      \
    MQPORT_NOW_FUNCTIONS(Char, _##w##strtime, MQPORT_STRTIME)                                      \
    MQPORT_FILLER(errno_t, Char, asctime_name, (), (, const struct tm* parts),                     \
                  mqport_time_text(MQPORT_ASCTIME, MQPORT_IS_WIDE(Char), to, size, parts, NULL))   \
    MQPORT_FILLER(errno_t, Char, ctime_name, (), (, const time_t* seconds),                        \
                  mqport_time_text(MQPORT_ASCTIME, MQPORT_IS_WIDE(Char), to, size, NULL, seconds)) \
    MQPORT_FILLER(errno_t, Char, _##w##ctime64_s, (), (, const time_t* seconds), ctime_name(to, size, seconds))

MQPORT_TIME_FUNCTIONS(char, , asctime_s, ctime_s)
MQPORT_TIME_FUNCTIONS(wchar_t, w, _wasctime_s, _wctime_s)

MQPORT_FALLBACK errno_t localtime_s(struct tm* to, const time_t* seconds) { return mqport_split_time(to, seconds, 1); }
MQPORT_FALLBACK errno_t gmtime_s(struct tm* to, const time_t* seconds) { return mqport_split_time(to, seconds, 0); }
MQPORT_FALLBACK errno_t _localtime64_s(struct tm* to, const time_t* seconds) { return mqport_split_time(to, seconds, 1); }
MQPORT_FALLBACK errno_t _gmtime64_s(struct tm* to, const time_t* seconds) { return mqport_split_time(to, seconds, 0); }
MQPORT_FALLBACK struct tm* _localtime64(const time_t* seconds) { return localtime(seconds); }
MQPORT_FALLBACK struct tm* _gmtime64(const time_t* seconds) { return gmtime(seconds); }
MQPORT_FALLBACK time_t _time64(time_t* to) { return time(to); }
MQPORT_FALLBACK time_t _mktime64(struct tm* parts) { return mktime(parts); }
MQPORT_FALLBACK time_t _mkgmtime(struct tm* parts) { return mqport_posix_timegm(parts); }
MQPORT_FALLBACK time_t _mkgmtime64(struct tm* parts) { return mqport_posix_timegm(parts); }
MQPORT_FALLBACK double _difftime64(time_t end, time_t start) { return difftime(end, start); }
MQPORT_FALLBACK char* _ctime64(const time_t* seconds) { return ctime(seconds); }
MQPORT_FALLBACK wchar_t* _wctime(const time_t* seconds) { return mqport_keep_wide(ctime(seconds), 0); }
MQPORT_FALLBACK wchar_t* _wctime64(const time_t* seconds) { return mqport_keep_wide(ctime(seconds), 0); }
MQPORT_FALLBACK wchar_t* _wasctime(const struct tm* parts) { return mqport_keep_wide(asctime(parts), 0); }
MQPORT_FALLBACK void _tzset(void) { mqport_posix_tzset(); }
MQPORT_FALLBACK errno_t _get_timezone(long* seconds) { return mqport_posix_tzset(), *seconds = __timezone, 0; }
MQPORT_FALLBACK errno_t _get_daylight(int* has) { return mqport_posix_tzset(), *has = __daylight, 0; }
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_END_CPP
