#include <objbase.h>
#include <propidl.h>

#include <span>

HRESULT PropVariantClear(PROPVARIANT* value) noexcept {
    if (!value) return S_OK;
    switch (value->vt) {
        case VT_EMPTY:
        case VT_NULL:
        case VT_I1:
        case VT_UI1:
        case VT_I2:
        case VT_UI2:
        case VT_I4:
        case VT_UI4:
        case VT_INT:
        case VT_UINT:
        case VT_I8:
        case VT_UI8:
        case VT_R4:
        case VT_R8:
        case VT_BOOL:
        case VT_ERROR:
        case VT_CY:
        case VT_DATE:
        case VT_FILETIME: break;
        case VT_BSTR: SysFreeString(value->bstrVal); break;
        case VT_LPSTR: CoTaskMemFree(value->pszVal); break;
        case VT_LPWSTR: CoTaskMemFree(value->pwszVal); break;
        case VT_CLSID: CoTaskMemFree(value->puuid); break;
        case VT_BLOB: CoTaskMemFree(value->blob.pBlobData); break;
        case VT_VECTOR | VT_LPWSTR:
            for (LPWSTR text : std::span{value->calpwstr.pElems, value->calpwstr.cElems}) CoTaskMemFree(text);
            CoTaskMemFree(value->calpwstr.pElems);
            break;
        case VT_VECTOR | VT_VARIANT:
            for (PROPVARIANT& each : std::span{value->capropvar.pElems, value->capropvar.cElems})
                PropVariantClear(&each);
            CoTaskMemFree(value->capropvar.pElems);
            break;
        case VT_VECTOR | VT_UI1:
        case VT_VECTOR | VT_I2:
        case VT_VECTOR | VT_UI2:
        case VT_VECTOR | VT_I4:
        case VT_VECTOR | VT_UI4:
        case VT_VECTOR | VT_I8:
        case VT_VECTOR | VT_UI8:
        // Every counted array has the same layout.
        case VT_VECTOR | VT_CLSID: CoTaskMemFree(value->caub.pElems); break;
        default: return DISP_E_BADVARTYPE;
    }
    PropVariantInit(value);
    return S_OK;
}
