// Facts about VARTYPEs that VARIANTs, SAFEARRAYs and message bodies share.
#pragma once

#include <oaidl.h>

namespace mqport {

inline constexpr VARTYPE byte_array_type = VT_ARRAY | VT_UI1;

// The size of a value in an array or behind VT_BYREF; 0 for a type that cannot be there.
constexpr ULONG size_of_value(int type) {
    switch (type) {
        case VT_I1:
        case VT_UI1: return 1;
        case VT_I2:
        case VT_UI2:
        case VT_BOOL: return 2;
        case VT_I4:
        case VT_UI4:
        case VT_INT:
        case VT_UINT:
        case VT_R4:
        case VT_ERROR: return 4;
        case VT_I8:
        case VT_UI8:
        case VT_R8:
        case VT_CY:
        case VT_DATE: return 8;
        case VT_BSTR:
        case VT_UNKNOWN:
        case VT_DISPATCH: return sizeof(void*);
        case VT_DECIMAL: return sizeof(DECIMAL);
        case VT_VARIANT: return sizeof(VARIANT);
        default: return 0;
    }
}

// [MS-OAUT] 2.2.7, without records.
constexpr bool is_variant_type(VARTYPE type) {
    return type == VT_EMPTY || type == VT_NULL || size_of_value(type & ~(VT_ARRAY | VT_BYREF)) != 0;
}

}  // namespace mqport
