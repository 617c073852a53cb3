/* Windows base types. LONG and its relatives have 32 bits; WCHAR is wchar_t. */
#pragma once

#include <guiddef.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>

#ifdef __cplusplus
extern "C++" {
#include <mqport/infinite.hpp>
}
#define INFINITE (::mqport::infinite)
#define EXTERN_C extern "C"
#else
#define INFINITE 0xFFFFFFFF
#define EXTERN_C extern
#endif

#ifndef FALSE
#define FALSE 0
#endif
#ifndef TRUE
#define TRUE 1
#endif

/* There is one calling convention here. */
#define WINAPI
#define APIENTRY
#define STDMETHODCALLTYPE
#define STDAPICALLTYPE
#ifndef __stdcall
#define __stdcall
#endif

#define OLESTR(text) L##text
#define UNREFERENCED_PARAMETER(name) ((void)(name))
#define ZeroMemory(destination, size) memset((destination), 0, (size))
#define CopyMemory(destination, source, size) memcpy((destination), (source), (size))
#define LOWORD(value) ((WORD)(DWORD)(value))
#define HIWORD(value) ((WORD)((DWORD)(value) >> 16))

typedef char CHAR, *LPSTR, *PSTR;
typedef const char *LPCSTR, *PCSTR;
typedef wchar_t WCHAR, OLECHAR, *PWCHAR, *LPWSTR, *PWSTR, *LPOLESTR, *BSTR;
typedef const wchar_t *LPCWSTR, *PCWSTR, *LPCOLESTR;
typedef BSTR* LPBSTR;
typedef unsigned char BYTE, UCHAR, BOOLEAN, *PBYTE, *LPBYTE, *PUCHAR;
typedef short SHORT, VARIANT_BOOL;
typedef unsigned short USHORT, WORD, VARTYPE, *PUSHORT, *LPWORD;
typedef int INT, BOOL, *PBOOL, *LPBOOL;
typedef unsigned int UINT, *PUINT;
typedef int32_t LONG, HRESULT, SCODE, *PLONG, *LPLONG;
typedef uint32_t ULONG, DWORD, LCID, *PULONG, *PDWORD, *LPDWORD;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef intptr_t INT_PTR, LONG_PTR;
typedef uintptr_t UINT_PTR, ULONG_PTR, DWORD_PTR;
typedef size_t SIZE_T;
typedef float FLOAT;
typedef double DOUBLE, DATE;
typedef void *PVOID, *LPVOID, *HANDLE;
typedef const void* LPCVOID;
typedef HANDLE *PHANDLE, *LPHANDLE;

#define VARIANT_TRUE ((VARIANT_BOOL)-1)
#define VARIANT_FALSE ((VARIANT_BOOL)0)

#define LOCALE_NEUTRAL 0x0000
#define LOCALE_INVARIANT 0x007F
#define LOCALE_USER_DEFAULT 0x0400
#define LOCALE_SYSTEM_DEFAULT 0x0800

/* The two halves of a 64-bit integer, in memory order. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define MQPORT_HALVES(low, high) \
    high;                        \
    low
#else
#define MQPORT_HALVES(low, high) \
    low;                         \
    high
#endif

typedef union _LARGE_INTEGER {
    __extension__ struct {
        MQPORT_HALVES(DWORD LowPart, LONG HighPart);
    };
    LONGLONG QuadPart;
} LARGE_INTEGER, *PLARGE_INTEGER;

typedef union _ULARGE_INTEGER {
    __extension__ struct {
        MQPORT_HALVES(DWORD LowPart, DWORD HighPart);
    };
    ULONGLONG QuadPart;
} ULARGE_INTEGER, *PULARGE_INTEGER;

/* Currency, in ten-thousandths. */
typedef union tagCY {
    __extension__ struct {
        MQPORT_HALVES(ULONG Lo, LONG Hi);
    };
    LONGLONG int64;
} CY, CURRENCY, *LPCY;

typedef struct tagDEC {
    USHORT wReserved;
    BYTE scale;
    BYTE sign;
    ULONG Hi32;
    __extension__ union {
        __extension__ struct {
            MQPORT_HALVES(ULONG Lo32, ULONG Mid32);
        };
        ULONGLONG Lo64;
    };
} DECIMAL, *LPDECIMAL;
#define DECIMAL_NEG ((BYTE)0x80)

typedef struct _FILETIME {
    DWORD dwLowDateTime;
    DWORD dwHighDateTime;
} FILETIME, *PFILETIME, *LPFILETIME;

typedef struct _SYSTEMTIME {
    WORD wYear;
    WORD wMonth;
    WORD wDayOfWeek;
    WORD wDay;
    WORD wHour;
    WORD wMinute;
    WORD wSecond;
    WORD wMilliseconds;
} SYSTEMTIME, *PSYSTEMTIME, *LPSYSTEMTIME;

typedef struct tagBLOB {
    ULONG cbSize;
    BYTE* pBlobData;
} BLOB, *LPBLOB;

enum VARENUM {
    VT_EMPTY = 0,
    VT_NULL = 1,
    VT_I2 = 2,
    VT_I4 = 3,
    VT_R4 = 4,
    VT_R8 = 5,
    VT_CY = 6,
    VT_DATE = 7,
    VT_BSTR = 8,
    VT_DISPATCH = 9,
    VT_ERROR = 10,
    VT_BOOL = 11,
    VT_VARIANT = 12,
    VT_UNKNOWN = 13,
    VT_DECIMAL = 14,
    VT_I1 = 16,
    VT_UI1 = 17,
    VT_UI2 = 18,
    VT_UI4 = 19,
    VT_I8 = 20,
    VT_UI8 = 21,
    VT_INT = 22,
    VT_UINT = 23,
    VT_VOID = 24,
    VT_HRESULT = 25,
    VT_PTR = 26,
    VT_SAFEARRAY = 27,
    VT_CARRAY = 28,
    VT_USERDEFINED = 29,
    VT_LPSTR = 30,
    VT_LPWSTR = 31,
    VT_RECORD = 36,
    VT_FILETIME = 64,
    VT_BLOB = 65,
    VT_STREAM = 66,
    VT_STORAGE = 67,
    VT_STREAMED_OBJECT = 68,
    VT_STORED_OBJECT = 69,
    VT_BLOB_OBJECT = 70,
    VT_CF = 71,
    VT_CLSID = 72,
    VT_VECTOR = 0x1000,
    VT_ARRAY = 0x2000,
    VT_BYREF = 0x4000,
    VT_RESERVED = 0x8000,
    VT_ILLEGAL = 0xFFFF,
    VT_TYPEMASK = 0x0FFF
};

#ifdef MQPORT_WIN32
#include <mqport/win32.h>
#endif
