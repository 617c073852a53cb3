/* PROPVARIANT, with the members that property sets of numbers, strings and vectors use. */
#pragma once

#include <string.h>
#include <winerror.h>

typedef ULONG PROPID;
typedef struct tagPROPVARIANT PROPVARIANT, *LPPROPVARIANT;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types. */
#define MQPORT_COUNTED_ARRAY(Name, Element) \
    typedef struct tag##Name {              \
        ULONG cElems;                       \
        Element* pElems;                    \
    } Name
/* NOLINTEND(bugprone-macro-parentheses) */
MQPORT_COUNTED_ARRAY(CAUB, UCHAR);
MQPORT_COUNTED_ARRAY(CAI, SHORT);
MQPORT_COUNTED_ARRAY(CAUI, USHORT);
MQPORT_COUNTED_ARRAY(CAL, LONG);
MQPORT_COUNTED_ARRAY(CAUL, ULONG);
MQPORT_COUNTED_ARRAY(CAH, LARGE_INTEGER);
MQPORT_COUNTED_ARRAY(CAUH, ULARGE_INTEGER);
MQPORT_COUNTED_ARRAY(CACLSID, CLSID);
MQPORT_COUNTED_ARRAY(CALPWSTR, LPWSTR);
MQPORT_COUNTED_ARRAY(CAPROPVARIANT, PROPVARIANT);
#undef MQPORT_COUNTED_ARRAY

struct tagPROPVARIANT {
    VARTYPE vt;
    WORD wReserved1;
    WORD wReserved2;
    WORD wReserved3;
    __extension__ union {
        /* First, because it is the largest: `PROPVARIANT v = {}` then zeroes everything. */
        CAUB caub;
        CHAR cVal;
        UCHAR bVal;
        SHORT iVal;
        USHORT uiVal;
        LONG lVal;
        ULONG ulVal;
        INT intVal;
        UINT uintVal;
        LARGE_INTEGER hVal;
        ULARGE_INTEGER uhVal;
        FLOAT fltVal;
        DOUBLE dblVal;
        VARIANT_BOOL boolVal;
        SCODE scode;
        CY cyVal;
        DATE date;
        FILETIME filetime;
        CLSID* puuid;
        BLOB blob;
        BSTR bstrVal;
        LPSTR pszVal;
        LPWSTR pwszVal;
        CAI cai;
        CAUI caui;
        CAL cal;
        CAUL caul;
        CAH cah;
        CAUH cauh;
        CACLSID cauuid;
        CALPWSTR calpwstr;
        CAPROPVARIANT capropvar;
    };
};

#define PropVariantInit(value) ((void)memset((value), 0, sizeof(PROPVARIANT)))

MQPORT_BEGIN_C

/* Frees what the value holds, which must be task memory (or a BSTR), and leaves it VT_EMPTY. */
MQPORT_API HRESULT PropVariantClear(PROPVARIANT* value) MQPORT_NOEXCEPT;

MQPORT_END_C
