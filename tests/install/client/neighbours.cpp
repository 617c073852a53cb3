// mqport::mqport beside other libraries. It is compiled twice, with and without OURS_FIRST.
#ifdef OURS_FIRST
#include <comdef.h>
#include <mq.h>
#include <mqoai.h>
#endif

#include <boost/multi_index_container.hpp>
#include <boost/uuid/uuid.hpp>
#include <cinttypes>
#include <cstdio>
#include <cwchar>
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#ifndef OURS_FIRST
#include <comdef.h>
#include <mq.h>
#include <mqoai.h>
#endif

#if __has_include(<tchar.h>) || __has_include(<mqoa.dll>) || __has_include(<atlbase.h>)
#error "A header of mqport::win32 is on the include path."
#endif
#if defined(printf) || defined(sscanf) || defined(wmain) || defined(TEXT) || defined(IN) || defined(_countof)
#error "A macro of mqport::win32 is defined."
#endif

// Each would clash with a declaration of mqport::win32.
int Sleep, sprintf_s, wcscpy_s, TCHAR, MSMQ, ATL, errno_t;
