// Part of oleauto.h. Windows code passes `long*` where the signature says LONG*, which is narrower here.
// These are templates so that a NULL argument still picks the plain function.
#pragma once

namespace mqport::detail {

template <class T>
concept Long = std::is_same_v<std::remove_const_t<T>, long>;

template <class Use>
HRESULT with_narrow_indices(SAFEARRAY* array, const long* indices, Use use) noexcept {
    constexpr UINT most_dimensions = 64;
    const UINT dimensions = SafeArrayGetDim(array);
    if (!indices || dimensions > most_dimensions) return E_INVALIDARG;
    LONG narrow[most_dimensions] = {};
    for (UINT i = 0; i < dimensions; ++i) {
        narrow[i] = static_cast<LONG>(indices[i]);
        if (narrow[i] != indices[i]) return DISP_E_BADINDEX;
    }
    return use(narrow);
}

template <class Get>
HRESULT with_narrow_bound(long* bound, Get get) noexcept {
    LONG narrow = 0;
    const HRESULT result = get(bound ? &narrow : nullptr);
    if (bound && SUCCEEDED(result)) *bound = narrow;
    return result;
}

}  // namespace mqport::detail

template <mqport::detail::Long T>
HRESULT SafeArrayGetLBound(SAFEARRAY* array, UINT dimension, T* bound) noexcept {
    return mqport::detail::with_narrow_bound(
        bound, [&](LONG* out) { return SafeArrayGetLBound(array, dimension, out); });
}

template <mqport::detail::Long T>
HRESULT SafeArrayGetUBound(SAFEARRAY* array, UINT dimension, T* bound) noexcept {
    return mqport::detail::with_narrow_bound(
        bound, [&](LONG* out) { return SafeArrayGetUBound(array, dimension, out); });
}

template <mqport::detail::Long T>
HRESULT SafeArrayPtrOfIndex(SAFEARRAY* array, T* indices, void** element) noexcept {
    return mqport::detail::with_narrow_indices(
        array, indices, [&](const LONG* at) { return SafeArrayPtrOfIndex(array, at, element); });
}

template <mqport::detail::Long T>
HRESULT SafeArrayGetElement(SAFEARRAY* array, T* indices, void* value) noexcept {
    return mqport::detail::with_narrow_indices(
        array, indices, [&](const LONG* at) { return SafeArrayGetElement(array, at, value); });
}

template <mqport::detail::Long T>
HRESULT SafeArrayPutElement(SAFEARRAY* array, T* indices, const void* value) noexcept {
    return mqport::detail::with_narrow_indices(
        array, indices, [&](const LONG* at) { return SafeArrayPutElement(array, at, value); });
}
