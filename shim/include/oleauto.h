/* Functions for BSTR, VARIANT, SAFEARRAY, dates and error information. */
#pragma once

#include <oaidl.h>

#define DISPATCH_METHOD 0x1
#define DISPATCH_PROPERTYGET 0x2
#define DISPATCH_PROPERTYPUT 0x4
#define DISPATCH_PROPERTYPUTREF 0x8

#define VARIANT_NOVALUEPROP 0x01
#define VARIANT_ALPHABOOL 0x02
#define VARIANT_NOUSEROVERRIDE 0x04
#define VARIANT_LOCALBOOL 0x10

#define V_VT(v) ((v)->vt)
#define V_ISBYREF(v) (V_VT(v) & VT_BYREF)
#define V_ISARRAY(v) (V_VT(v) & VT_ARRAY)
#define V_BYREF(v) ((v)->byref)
#define V_VARIANTREF(v) ((v)->pvarVal)
#define V_I1(v) ((v)->cVal)
#define V_I1REF(v) ((v)->pcVal)
#define V_I2(v) ((v)->iVal)
#define V_I2REF(v) ((v)->piVal)
#define V_I4(v) ((v)->lVal)
#define V_I4REF(v) ((v)->plVal)
#define V_I8(v) ((v)->llVal)
#define V_I8REF(v) ((v)->pllVal)
#define V_UI1(v) ((v)->bVal)
#define V_UI1REF(v) ((v)->pbVal)
#define V_UI2(v) ((v)->uiVal)
#define V_UI2REF(v) ((v)->puiVal)
#define V_UI4(v) ((v)->ulVal)
#define V_UI4REF(v) ((v)->pulVal)
#define V_UI8(v) ((v)->ullVal)
#define V_UI8REF(v) ((v)->pullVal)
#define V_INT(v) ((v)->intVal)
#define V_INTREF(v) ((v)->pintVal)
#define V_UINT(v) ((v)->uintVal)
#define V_UINTREF(v) ((v)->puintVal)
#define V_R4(v) ((v)->fltVal)
#define V_R4REF(v) ((v)->pfltVal)
#define V_R8(v) ((v)->dblVal)
#define V_R8REF(v) ((v)->pdblVal)
#define V_CY(v) ((v)->cyVal)
#define V_CYREF(v) ((v)->pcyVal)
#define V_DATE(v) ((v)->date)
#define V_DATEREF(v) ((v)->pdate)
#define V_BSTR(v) ((v)->bstrVal)
#define V_BSTRREF(v) ((v)->pbstrVal)
#define V_BOOL(v) ((v)->boolVal)
#define V_BOOLREF(v) ((v)->pboolVal)
#define V_ERROR(v) ((v)->scode)
#define V_ERRORREF(v) ((v)->pscode)
#define V_DECIMAL(v) ((v)->decVal)
#define V_DECIMALREF(v) ((v)->pdecVal)
#define V_UNKNOWN(v) ((v)->punkVal)
#define V_UNKNOWNREF(v) ((v)->ppunkVal)
#define V_DISPATCH(v) ((v)->pdispVal)
#define V_DISPATCHREF(v) ((v)->ppdispVal)
#define V_ARRAY(v) ((v)->parray)
#define V_ARRAYREF(v) ((v)->pparray)

MQPORT_BEGIN_C

MQPORT_API BSTR SysAllocString(const OLECHAR* text) MQPORT_NOEXCEPT;
MQPORT_API BSTR SysAllocStringLen(const OLECHAR* text, UINT length) MQPORT_NOEXCEPT;
MQPORT_API BSTR SysAllocStringByteLen(LPCSTR bytes, UINT size) MQPORT_NOEXCEPT;
MQPORT_API INT SysReAllocString(BSTR* string, const OLECHAR* text) MQPORT_NOEXCEPT;
MQPORT_API INT SysReAllocStringLen(BSTR* string, const OLECHAR* text, UINT length) MQPORT_NOEXCEPT;
MQPORT_API void SysFreeString(BSTR string) MQPORT_NOEXCEPT;
MQPORT_API UINT SysStringLen(BSTR string) MQPORT_NOEXCEPT;
MQPORT_API UINT SysStringByteLen(BSTR string) MQPORT_NOEXCEPT;

MQPORT_API void VariantInit(VARIANTARG* value) MQPORT_NOEXCEPT;
MQPORT_API HRESULT VariantClear(VARIANTARG* value) MQPORT_NOEXCEPT;
MQPORT_API HRESULT VariantCopy(VARIANTARG* destination, const VARIANTARG* source) MQPORT_NOEXCEPT;
MQPORT_API HRESULT VariantCopyInd(VARIANT* destination, const VARIANTARG* source) MQPORT_NOEXCEPT;
MQPORT_API HRESULT VariantChangeType(VARIANTARG* destination, const VARIANTARG* source, USHORT flags,
                                     VARTYPE type) MQPORT_NOEXCEPT;
MQPORT_API HRESULT VariantChangeTypeEx(VARIANTARG* destination, const VARIANTARG* source, LCID locale,
                                       USHORT flags, VARTYPE type) MQPORT_NOEXCEPT;

MQPORT_API INT SystemTimeToVariantTime(const SYSTEMTIME* time, DOUBLE* date) MQPORT_NOEXCEPT;
MQPORT_API INT VariantTimeToSystemTime(DOUBLE date, SYSTEMTIME* time) MQPORT_NOEXCEPT;

MQPORT_API SAFEARRAY* SafeArrayCreate(VARTYPE type, UINT dimensions,
                                      const SAFEARRAYBOUND* bounds) MQPORT_NOEXCEPT;
MQPORT_API SAFEARRAY* SafeArrayCreateVector(VARTYPE type, LONG lower_bound, ULONG count) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayDestroy(SAFEARRAY* array) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayCopy(SAFEARRAY* array, SAFEARRAY** copy) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayRedim(SAFEARRAY* array, const SAFEARRAYBOUND* last_bound) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayLock(SAFEARRAY* array) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayUnlock(SAFEARRAY* array) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayAccessData(SAFEARRAY* array, void** data) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayUnaccessData(SAFEARRAY* array) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayPtrOfIndex(SAFEARRAY* array, const LONG* indices, void** element) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayGetElement(SAFEARRAY* array, const LONG* indices, void* value) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayPutElement(SAFEARRAY* array, const LONG* indices,
                                       const void* value) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayGetLBound(SAFEARRAY* array, UINT dimension, LONG* bound) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayGetUBound(SAFEARRAY* array, UINT dimension, LONG* bound) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SafeArrayGetVartype(SAFEARRAY* array, VARTYPE* type) MQPORT_NOEXCEPT;
MQPORT_API UINT SafeArrayGetDim(SAFEARRAY* array) MQPORT_NOEXCEPT;
MQPORT_API UINT SafeArrayGetElemsize(SAFEARRAY* array) MQPORT_NOEXCEPT;

MQPORT_API HRESULT CreateErrorInfo(ICreateErrorInfo** info) MQPORT_NOEXCEPT;
MQPORT_API HRESULT SetErrorInfo(ULONG reserved, IErrorInfo* info) MQPORT_NOEXCEPT;
MQPORT_API HRESULT GetErrorInfo(ULONG reserved, IErrorInfo** info) MQPORT_NOEXCEPT;

MQPORT_END_C

#ifdef __cplusplus
extern "C++" {
#include <mqport/long_overloads.hpp>
}
#endif
