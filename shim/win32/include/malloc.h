/* The system's malloc.h, and what Microsoft's adds. */
#pragma once
#pragma GCC system_header
#include_next <malloc.h>

#ifdef MQPORT_WIN32
#include <mqport/crt_base.h>

#ifndef _alloca
#define _alloca(size) __builtin_alloca(size)
#endif
#define _malloca(size) malloc(size)
#define _freea(memory) free(memory)

MQPORT_BEGIN_CPP
MQPORT_FALLBACK size_t _msize(void* memory) { return malloc_usable_size(memory); }
MQPORT_FALLBACK void* _aligned_malloc(size_t size, size_t alignment) { return memalign(alignment, size); }
MQPORT_FALLBACK void _aligned_free(void* memory) { free(memory); }
MQPORT_END_CPP
#endif
