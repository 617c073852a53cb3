/* Part of win32_api.h: clocks, dates and time zones. */
#pragma once

#include <mqport/win32_base.h>

#define TIME_ZONE_ID_UNKNOWN 0
#define TIME_ZONE_ID_STANDARD 1
#define TIME_ZONE_ID_DAYLIGHT 2
#define TIME_ZONE_ID_INVALID ((DWORD)0xFFFFFFFF)
#define DATE_SHORTDATE 0x1
#define DATE_LONGDATE 0x2
#define TIME_NOMINUTESORSECONDS 0x1
#define TIME_NOSECONDS 0x2
#define TIME_NOTIMEMARKER 0x4
#define TIME_FORCE24HOURFORMAT 0x8
#define LOCALE_NOUSEROVERRIDE 0x80000000

typedef struct _TIME_ZONE_INFORMATION {
    LONG Bias;
    WCHAR StandardName[32];
    SYSTEMTIME StandardDate;
    LONG StandardBias;
    WCHAR DaylightName[32];
    SYSTEMTIME DaylightDate;
    LONG DaylightBias;
} TIME_ZONE_INFORMATION, *PTIME_ZONE_INFORMATION, *LPTIME_ZONE_INFORMATION;

/* Ticks are a FILETIME's: 100 ns each, since 1601. */
#define MQPORT_TICKS_PER_SECOND 10000000LL

MQPORT_BEGIN_C
MQPORT_API LONGLONG mqport_ticks_now(void) MQPORT_NOEXCEPT;
MQPORT_API LONGLONG mqport_ticks_since_boot(void) MQPORT_NOEXCEPT;
/* How far local time is ahead of UTC now. */
MQPORT_API LONGLONG mqport_ticks_ahead(void) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_split_ticks(LONGLONG ticks, LPSYSTEMTIME time) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_join_ticks(const SYSTEMTIME* time, LPFILETIME ticks) MQPORT_NOEXCEPT;
MQPORT_API DWORD mqport_time_zone(LPTIME_ZONE_INFORMATION zone) MQPORT_NOEXCEPT;
MQPORT_API BOOL mqport_convert_zone(const TIME_ZONE_INFORMATION* zone, BOOL to_local, const SYSTEMTIME* from,
                                    LPSYSTEMTIME to) MQPORT_NOEXCEPT;
MQPORT_API int mqport_format_time(size_t width, BOOL is_date, LCID locale, DWORD flags,
                                  const SYSTEMTIME* time, LPCVOID picture, LPVOID buffer,
                                  int size) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_INLINE ULONGLONG mqport_ticks_of(const FILETIME* time) {
    return (ULONGLONG)time->dwHighDateTime << 32 | time->dwLowDateTime;
}
MQPORT_INLINE BOOL mqport_set_ticks(LPFILETIME time, ULONGLONG ticks) {
    time->dwLowDateTime = (DWORD)ticks;
    time->dwHighDateTime = (DWORD)(ticks >> 32);
    return TRUE;
}

MQPORT_INLINE ULONGLONG GetTickCount64(void) { return (ULONGLONG)mqport_ticks_since_boot() / 10000; }
MQPORT_INLINE DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }
MQPORT_INLINE DWORD timeGetTime(void) { return GetTickCount(); }
/* Timers here are always finer than a millisecond, so every period but 0 is met. */
typedef UINT MMRESULT;
#define TIMERR_NOERROR 0
#define TIMERR_NOCANDO 97
MQPORT_INLINE MMRESULT timeBeginPeriod(UINT period) { return period ? TIMERR_NOERROR : TIMERR_NOCANDO; }
MQPORT_INLINE MMRESULT timeEndPeriod(UINT period) { return timeBeginPeriod(period); }
MQPORT_INLINE BOOL QueryPerformanceCounter(LARGE_INTEGER* count) {
    count->QuadPart = mqport_ticks_since_boot();
    return TRUE;
}
MQPORT_INLINE BOOL QueryPerformanceFrequency(LARGE_INTEGER* rate) {
    rate->QuadPart = MQPORT_TICKS_PER_SECOND;
    return TRUE;
}
MQPORT_INLINE void GetSystemTime(LPSYSTEMTIME time) { mqport_split_ticks(mqport_ticks_now(), time); }
MQPORT_INLINE void GetLocalTime(LPSYSTEMTIME time) {
    mqport_split_ticks(mqport_ticks_now() + mqport_ticks_ahead(), time);
}
MQPORT_INLINE void GetSystemTimeAsFileTime(LPFILETIME time) {
    mqport_set_ticks(time, (ULONGLONG)mqport_ticks_now());
}
MQPORT_INLINE void GetSystemTimePreciseAsFileTime(LPFILETIME time) { GetSystemTimeAsFileTime(time); }
MQPORT_INLINE BOOL SystemTimeToFileTime(const SYSTEMTIME* from, LPFILETIME to) {
    return mqport_join_ticks(from, to);
}
MQPORT_INLINE BOOL FileTimeToSystemTime(const FILETIME* from, LPSYSTEMTIME to) {
    return mqport_split_ticks((LONGLONG)mqport_ticks_of(from), to);
}
MQPORT_INLINE BOOL FileTimeToLocalFileTime(const FILETIME* from, LPFILETIME to) {
    return mqport_set_ticks(to, mqport_ticks_of(from) + (ULONGLONG)mqport_ticks_ahead());
}
MQPORT_INLINE BOOL LocalFileTimeToFileTime(const FILETIME* from, LPFILETIME to) {
    return mqport_set_ticks(to, mqport_ticks_of(from) - (ULONGLONG)mqport_ticks_ahead());
}
MQPORT_INLINE LONG CompareFileTime(const FILETIME* a, const FILETIME* b) {
    return (mqport_ticks_of(a) > mqport_ticks_of(b)) - (mqport_ticks_of(a) < mqport_ticks_of(b));
}
MQPORT_INLINE DWORD GetTimeZoneInformation(LPTIME_ZONE_INFORMATION zone) { return mqport_time_zone(zone); }
MQPORT_INLINE BOOL SystemTimeToTzSpecificLocalTime(const TIME_ZONE_INFORMATION* zone, const SYSTEMTIME* from,
                                                   LPSYSTEMTIME to) {
    return mqport_convert_zone(zone, TRUE, from, to);
}
MQPORT_INLINE BOOL TzSpecificLocalTimeToSystemTime(const TIME_ZONE_INFORMATION* zone, const SYSTEMTIME* from,
                                                   LPSYSTEMTIME to) {
    return mqport_convert_zone(zone, FALSE, from, to);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): T is a type. */
#define MQPORT_TIME_FORMS(X, T)                                                                            \
    MQPORT_INLINE int GetDateFormat##X(LCID locale, DWORD flags, const SYSTEMTIME* time, const T* picture, \
                                       T* buffer, int size) {                                              \
        return mqport_format_time(sizeof(T), TRUE, locale, flags, time, picture, buffer, size);            \
    }                                                                                                      \
    MQPORT_INLINE int GetTimeFormat##X(LCID locale, DWORD flags, const SYSTEMTIME* time, const T* picture, \
                                       T* buffer, int size) {                                              \
        return mqport_format_time(sizeof(T), FALSE, locale, flags, time, picture, buffer, size);           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_BOTH_WIDTHS(MQPORT_TIME_FORMS)

#define GetDateFormat MQPORT_AW(GetDateFormat)
#define GetTimeFormat MQPORT_AW(GetTimeFormat)
