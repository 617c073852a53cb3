/* Automation types and interfaces ([MS-OAUT] 2.2 and 3). */
#pragma once

#include <unknwn.h>

MQPORT_DECLARE_IID(IDispatch, 0x00020400, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
MQPORT_DECLARE_IID(IEnumVARIANT, 0x00020404, 0x0000, 0x0000, 0xC0, 0, 0, 0, 0, 0, 0, 0x46);
MQPORT_DECLARE_IID(IErrorInfo, 0x1CF2B120, 0x547D, 0x101B, 0x8E, 0x65, 0x08, 0x00, 0x2B, 0x2B, 0xD1, 0x19);
MQPORT_DECLARE_IID(ICreateErrorInfo, 0x22F03340, 0x547D, 0x101B, 0x8E, 0x65, 0x08, 0x00, 0x2B, 0x2B, 0xD1,
                   0x19);
MQPORT_DECLARE_IID(ISupportErrorInfo, 0xDF0B3D60, 0x548F, 0x101B, 0x8E, 0x65, 0x08, 0x00, 0x2B, 0x2B, 0xD1,
                   0x19);
typedef IDispatch* LPDISPATCH;
typedef IEnumVARIANT* LPENUMVARIANT;
typedef IErrorInfo* LPERRORINFO;

/* Named in signatures only: there are no type libraries or records here. */
typedef struct ITypeInfo ITypeInfo;
typedef struct IRecordInfo IRecordInfo;

typedef struct tagSAFEARRAYBOUND {
    ULONG cElements;
    LONG lLbound;
} SAFEARRAYBOUND, *LPSAFEARRAYBOUND;

typedef struct tagSAFEARRAY {
    USHORT cDims;
    USHORT fFeatures;
    ULONG cbElements;
    ULONG cLocks;
    PVOID pvData;
    SAFEARRAYBOUND rgsabound[1]; /* cDims of them, the last dimension first. */
} SAFEARRAY, *LPSAFEARRAY;

#define FADF_AUTO 0x0001
#define FADF_STATIC 0x0002
#define FADF_EMBEDDED 0x0004
#define FADF_FIXEDSIZE 0x0010
#define FADF_RECORD 0x0020
#define FADF_HAVEIID 0x0040
#define FADF_HAVEVARTYPE 0x0080
#define FADF_BSTR 0x0100
#define FADF_UNKNOWN 0x0200
#define FADF_DISPATCH 0x0400
#define FADF_VARIANT 0x0800

typedef struct tagVARIANT VARIANT, VARIANTARG, *LPVARIANT, *LPVARIANTARG;
__extension__ struct tagVARIANT {
    __extension__ union {
        __extension__ struct {
            VARTYPE vt;
            WORD wReserved1;
            WORD wReserved2;
            WORD wReserved3;
            __extension__ union {
#ifdef MQPORT_VARIANT_TAKES_NUMBER
                /* mqport-c++ asks for this, so that `{VT_I4, 0, 0, 0, 1500}` gives a number as on Windows. */
                LONGLONG mqport_words[2];
#endif
                /* The largest comes first: `VARIANT v = {}` then zeroes everything. */
                __extension__ struct {
                    PVOID pvRecord;
                    IRecordInfo* pRecInfo;
                };
                LONGLONG llVal;
                LONG lVal;
                BYTE bVal;
                SHORT iVal;
                FLOAT fltVal;
                DOUBLE dblVal;
                VARIANT_BOOL boolVal;
                SCODE scode;
                CY cyVal;
                DATE date;
                BSTR bstrVal;
                IUnknown* punkVal;
                IDispatch* pdispVal;
                SAFEARRAY* parray;
                CHAR cVal;
                USHORT uiVal;
                ULONG ulVal;
                ULONGLONG ullVal;
                INT intVal;
                UINT uintVal;
                LONGLONG* pllVal;
                LONG* plVal;
                BYTE* pbVal;
                SHORT* piVal;
                FLOAT* pfltVal;
                DOUBLE* pdblVal;
                VARIANT_BOOL* pboolVal;
                SCODE* pscode;
                CY* pcyVal;
                DATE* pdate;
                BSTR* pbstrVal;
                IUnknown** ppunkVal;
                IDispatch** ppdispVal;
                SAFEARRAY** pparray;
                CHAR* pcVal;
                USHORT* puiVal;
                ULONG* pulVal;
                ULONGLONG* pullVal;
                INT* pintVal;
                UINT* puintVal;
                DECIMAL* pdecVal;
                VARIANT* pvarVal;
                PVOID byref;
            };
        };
        DECIMAL decVal;
    };
};

typedef LONG DISPID, MEMBERID;
#define DISPID_VALUE 0
#define DISPID_UNKNOWN (-1)
#define DISPID_PROPERTYPUT (-3)
#define DISPID_NEWENUM (-4)
#define DISPID_EVALUATE (-5)

typedef struct tagDISPPARAMS {
    VARIANTARG* rgvarg; /* Named arguments, then the others from last to first. */
    DISPID* rgdispidNamedArgs;
    UINT cArgs;
    UINT cNamedArgs;
} DISPPARAMS;

typedef struct tagEXCEPINFO {
    WORD wCode;
    WORD wReserved;
    BSTR bstrSource;
    BSTR bstrDescription;
    BSTR bstrHelpFile;
    DWORD dwHelpContext;
    PVOID pvReserved;
    HRESULT (*pfnDeferredFillIn)(struct tagEXCEPINFO*);
    SCODE scode;
} EXCEPINFO, *LPEXCEPINFO;

/* clang-format off */
MQPORT_INTERFACE(IDispatch, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IDispatch);
    MQPORT_METHOD(IDispatch, GetTypeInfoCount, UINT* count);
    MQPORT_METHOD(IDispatch, GetTypeInfo, UINT index, LCID locale, ITypeInfo** info);
    MQPORT_METHOD(IDispatch, GetIDsOfNames, REFIID reserved, LPOLESTR* names, UINT count, LCID locale,
                  DISPID* ids);
    MQPORT_METHOD(IDispatch, Invoke, DISPID member, REFIID reserved, LCID locale, WORD flags,
                  DISPPARAMS* arguments, VARIANT* result, EXCEPINFO* exception, UINT* bad_argument);
};

MQPORT_INTERFACE(IEnumVARIANT, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IEnumVARIANT);
    MQPORT_METHOD(IEnumVARIANT, Next, ULONG count, VARIANT* items, ULONG* fetched);
    MQPORT_METHOD(IEnumVARIANT, Skip, ULONG count);
    MQPORT_METHOD_0(IEnumVARIANT, Reset);
    MQPORT_METHOD(IEnumVARIANT, Clone, IEnumVARIANT** copy);
};

MQPORT_INTERFACE(IErrorInfo, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(IErrorInfo);
    MQPORT_METHOD(IErrorInfo, GetGUID, GUID* guid);
    MQPORT_METHOD(IErrorInfo, GetSource, BSTR* source);
    MQPORT_METHOD(IErrorInfo, GetDescription, BSTR* description);
    MQPORT_METHOD(IErrorInfo, GetHelpFile, BSTR* file);
    MQPORT_METHOD(IErrorInfo, GetHelpContext, DWORD* context);
};

MQPORT_INTERFACE(ICreateErrorInfo, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ICreateErrorInfo);
    MQPORT_METHOD(ICreateErrorInfo, SetGUID, REFGUID guid);
    MQPORT_METHOD(ICreateErrorInfo, SetSource, LPOLESTR source);
    MQPORT_METHOD(ICreateErrorInfo, SetDescription, LPOLESTR description);
    MQPORT_METHOD(ICreateErrorInfo, SetHelpFile, LPOLESTR file);
    MQPORT_METHOD(ICreateErrorInfo, SetHelpContext, DWORD context);
};

MQPORT_INTERFACE(ISupportErrorInfo, IUnknown) {
    MQPORT_IUNKNOWN_METHODS(ISupportErrorInfo);
    MQPORT_METHOD(ISupportErrorInfo, InterfaceSupportsErrorInfo, REFIID iid);
};
/* clang-format on */
