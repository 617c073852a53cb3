/* The system's sys/timeb.h, and _ftime. */
#pragma once
#pragma GCC system_header
#include_next <sys/timeb.h>

#include <mqport/crt_base.h>

#ifndef _timeb
#define _timeb timeb
#endif
#define __timeb64 timeb

MQPORT_BEGIN_C
/* Unlike ftime, it fills in the time zone. */
MQPORT_API errno_t mqport_ftime(struct timeb* to) MQPORT_NOEXCEPT;
MQPORT_END_C

MQPORT_BEGIN_CPP
MQPORT_FALLBACK void _ftime(struct timeb* to) { mqport_ftime(to); }
MQPORT_FALLBACK void _ftime64(struct timeb* to) { mqport_ftime(to); }
MQPORT_FALLBACK errno_t _ftime_s(struct timeb* to) { return mqport_ftime(to); }
MQPORT_FALLBACK errno_t _ftime64_s(struct timeb* to) { return mqport_ftime(to); }
MQPORT_END_CPP
