/* Assertions and reports, under _DEBUG. There is no debug heap, so its calls are as in a release build. */
#pragma once

#include <mqport/crt_format.h>

#define _CRT_WARN 0
#define _CRT_ERROR 1
#define _CRT_ASSERT 2

#ifdef _DEBUG
#define MQPORT_REPORT(kind, ...) \
    ((void)mqport_fprintf(stderr, __VA_ARGS__), (kind) == _CRT_WARN ? (void)0 : abort())
#define MQPORT_REPORT_HERE(kind, ...) \
    ((void)mqport_fprintf(stderr, "%s(%d) : ", __FILE__, __LINE__), MQPORT_REPORT(kind, __VA_ARGS__))
#define _ASSERT_EXPR(condition, text) \
    ((condition) ? (void)0 : MQPORT_REPORT_HERE(_CRT_ASSERT, "Assertion failed: %ls\n", text))
#define _CrtDbgBreak() __builtin_trap()
#else
#define MQPORT_REPORT(...) ((void)0)
#define MQPORT_REPORT_HERE(...) ((void)0)
#define _ASSERT_EXPR(condition, text) ((void)0)
#define _CrtDbgBreak() ((void)0)
#endif

#ifndef _ASSERT
#define _ASSERT(condition) _ASSERT_EXPR(condition, L"" #condition)
#endif
#ifndef _ASSERTE
#define _ASSERTE(condition) _ASSERT_EXPR(condition, L"" #condition)
#endif

#define _RPT0(kind, text) MQPORT_REPORT(kind, "%s", text)
#define _RPT1 MQPORT_REPORT
#define _RPT2 MQPORT_REPORT
#define _RPT3 MQPORT_REPORT
#define _RPT4 MQPORT_REPORT
#define _RPTF0(kind, text) MQPORT_REPORT_HERE(kind, "%s", text)
#define _RPTF1 MQPORT_REPORT_HERE
#define _RPTF2 MQPORT_REPORT_HERE
#define _RPTF3 MQPORT_REPORT_HERE
#define _RPTF4 MQPORT_REPORT_HERE

#define _CRTDBG_REPORT_FLAG (-1)
#define _CRTDBG_ALLOC_MEM_DF 0x01
#define _CRTDBG_DELAY_FREE_MEM_DF 0x02
#define _CRTDBG_CHECK_ALWAYS_DF 0x04
#define _CRTDBG_LEAK_CHECK_DF 0x20
#define _CRTDBG_MODE_FILE 0x1
#define _CRTDBG_MODE_DEBUG 0x2
#define _CRTDBG_MODE_WNDW 0x4

/* A call, so that a statement which ignores the value draws no warning. */
MQPORT_INLINE int mqport_without_debug_heap(int value) { return value; }
#define _CrtSetDbgFlag(flags) mqport_without_debug_heap(0)
#define _CrtSetBreakAlloc(number) mqport_without_debug_heap(0)
#define _CrtSetReportMode(kind, mode) mqport_without_debug_heap(0)
#define _CrtSetReportFile(kind, file) mqport_without_debug_heap(0)
#define _CrtDumpMemoryLeaks() mqport_without_debug_heap(0)
#define _CrtCheckMemory() mqport_without_debug_heap(1)
