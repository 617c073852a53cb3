/* Part of win32_api.h: the local, global and process heaps, which are one. */
#pragma once

#include <mqport/win32_base.h>

#define LMEM_FIXED 0x0
#define LMEM_MOVEABLE 0x2
#define LMEM_ZEROINIT 0x40
#define LPTR 0x40
#define LHND 0x42
#define GMEM_FIXED 0x0
#define GMEM_MOVEABLE 0x2
#define GMEM_ZEROINIT 0x40
#define GPTR 0x40
#define GHND 0x42
#define HEAP_NO_SERIALIZE 0x1
#define HEAP_ZERO_MEMORY 0x8
#define HEAP_REALLOC_IN_PLACE_ONLY 0x10

MQPORT_BEGIN_C
/* Makes a block if `memory` is null. A failure leaves the block as it was. */
MQPORT_API LPVOID mqport_heap_resize(LPVOID memory, SIZE_T size, BOOL zeroed, BOOL may_move) MQPORT_NOEXCEPT;
MQPORT_API SIZE_T mqport_heap_size(LPCVOID memory) MQPORT_NOEXCEPT;
MQPORT_END_C

/* A handle is its block's address. */
MQPORT_INLINE HLOCAL LocalAlloc(UINT flags, SIZE_T size) {
    return mqport_heap_resize(NULL, size, (flags & LMEM_ZEROINIT) != 0, TRUE);
}
MQPORT_INLINE HLOCAL LocalReAlloc(HLOCAL memory, SIZE_T size, UINT flags) {
    return mqport_heap_resize(memory, size, (flags & LMEM_ZEROINIT) != 0, (flags & LMEM_MOVEABLE) != 0);
}
MQPORT_INLINE HLOCAL LocalFree(HLOCAL memory) {
    free(memory);
    return NULL;
}
MQPORT_INLINE SIZE_T LocalSize(HLOCAL memory) { return mqport_heap_size(memory); }
MQPORT_INLINE LPVOID LocalLock(HLOCAL memory) { return memory; }
/* FALSE with NO_ERROR means that no lock is left. */
MQPORT_INLINE BOOL LocalUnlock(HLOCAL memory) { return (void)memory, mqport_fail(NO_ERROR); }
#define GlobalAlloc LocalAlloc
#define GlobalReAlloc LocalReAlloc
#define GlobalFree LocalFree
#define GlobalSize LocalSize
#define GlobalLock LocalLock
#define GlobalUnlock LocalUnlock

MQPORT_INLINE HANDLE GetProcessHeap(void) { return (HANDLE)(LONG_PTR)-3; }
MQPORT_INLINE LPVOID HeapReAlloc(HANDLE heap, DWORD flags, LPVOID memory, SIZE_T size) {
    return (void)heap, mqport_heap_resize(memory, size, (flags & HEAP_ZERO_MEMORY) != 0,
                                          !(flags & HEAP_REALLOC_IN_PLACE_ONLY));
}
MQPORT_INLINE LPVOID HeapAlloc(HANDLE heap, DWORD flags, SIZE_T size) {
    return HeapReAlloc(heap, flags, NULL, size);
}
MQPORT_INLINE BOOL HeapFree(HANDLE heap, DWORD flags, LPVOID memory) {
    return (void)heap, (void)flags, free(memory), TRUE;
}
MQPORT_INLINE SIZE_T HeapSize(HANDLE heap, DWORD flags, LPCVOID memory) {
    return (void)heap, (void)flags, mqport_heap_size(memory);
}
