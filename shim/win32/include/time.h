/* The system's time.h, and what Microsoft's adds. */
#pragma GCC system_header
#include_next <time.h>

#ifdef MQPORT_WIN32
#include <mqport/crt_time.h>
#endif
