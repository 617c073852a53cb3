#include <oleauto.h>

#include <comkit/vartype.hpp>
#include <mqport/owned.hpp>

#include "guard.hpp"

namespace mqport::shim {
namespace {

bool holds_object(const VARIANT& value) { return value.vt == VT_UNKNOWN || value.vt == VT_DISPATCH; }

bool holds_array(const VARIANT& value) { return (value.vt & (VT_ARRAY | VT_BYREF)) == VT_ARRAY; }

Variant duplicate(const VARIANT& source) {
    if (!is_variant_type(source.vt)) throw Refusal{DISP_E_BADVARTYPE};
    VARIANT copy = source;
    if (holds_array(source)) check(SafeArrayCopy(source.parray, &copy.parray));
    if (source.vt == VT_BSTR) copy.bstrVal = Bstr::copy_of(source.bstrVal).detach();
    if (holds_object(source) && source.punkVal) source.punkVal->AddRef();
    Variant owned;
    owned.attach(copy);
    return owned;
}

// The value that `source` refers to, still owned by whoever owned it.
VARIANT referent_of(const VARIANT& source) {
    if (!(source.vt & VT_BYREF)) return source;
    if (!is_variant_type(source.vt)) throw Refusal{DISP_E_BADVARTYPE};
    if (!source.byref) throw Refusal{E_INVALIDARG};
    const auto type = static_cast<VARTYPE>(source.vt & ~VT_BYREF);
    if (type == VT_VARIANT) {
        // [MS-OAUT] 2.2.29.2 allows one level of this, which also rules out a cycle.
        if (source.pvarVal->vt == source.vt) throw Refusal{E_INVALIDARG};
        return referent_of(*source.pvarVal);
    }
    VARIANT value{};
    if (type == VT_DECIMAL) {
        value.decVal = *source.pdecVal;
    } else {
        memcpy(&value.llVal, source.byref, type & VT_ARRAY ? sizeof(void*) : size_of_value(type));
    }
    value.vt = type;
    return value;
}

void replace_with_copy(VARIANT& destination, const VARIANT& source) {
    // Copied first, because the destination may own the source.
    Variant copy = duplicate(source);
    check(VariantClear(&destination));
    destination = copy.detach();
}

}  // namespace
}  // namespace mqport::shim

void VariantInit(VARIANTARG* value) noexcept {
    if (value) *value = VARIANT{};
}

HRESULT VariantClear(VARIANTARG* value) noexcept {
    using namespace mqport::shim;
    if (!value) return E_INVALIDARG;
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it does not see VARIANT{} zero an unnamed union.
    if (!mqport::is_variant_type(value->vt)) return DISP_E_BADVARTYPE;
    if (holds_array(*value)) {
        if (const HRESULT result = SafeArrayDestroy(value->parray); FAILED(result)) return result;
    }
    // Emptied before Release, which may run code that looks at this VARIANT.
    const VARIANT old = *value;
    value->vt = VT_EMPTY;
    if (old.vt == VT_BSTR) SysFreeString(old.bstrVal);
    if (holds_object(old) && old.punkVal) old.punkVal->Release();
    return S_OK;
}

HRESULT VariantCopy(VARIANTARG* destination, const VARIANTARG* source) noexcept {
    using namespace mqport::shim;
    if (!destination || !source) return E_INVALIDARG;
    if (destination == source) return mqport::is_variant_type(source->vt) ? S_OK : DISP_E_BADVARTYPE;
    return guarded([&] { replace_with_copy(*destination, *source); });
}

HRESULT VariantCopyInd(VARIANT* destination, const VARIANTARG* source) noexcept {
    using namespace mqport::shim;
    if (!destination || !source) return E_INVALIDARG;
    if (!(source->vt & VT_BYREF)) return VariantCopy(destination, source);
    return guarded([&] { replace_with_copy(*destination, referent_of(*source)); });
}
