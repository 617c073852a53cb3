#include <objbase.h>

#include <algorithm>
#include <atomic>
#include <comkit/vartype.hpp>
#include <cstddef>
#include <cstdint>
#include <mqport/owned.hpp>
#include <span>

#include "guard.hpp"

namespace mqport::shim {
namespace {

// The element type sits just before the descriptor, as on Windows.
struct ArrayPrefix {
    DWORD padding;
    DWORD type;
};

constexpr std::uint64_t most_array_bytes = UINT32_MAX;
constexpr ULONG most_locks = 0xFFFF;
constexpr USHORT caller_owns_memory = FADF_AUTO | FADF_STATIC | FADF_EMBEDDED;
constexpr USHORT holds_objects = FADF_UNKNOWN | FADF_DISPATCH;
constexpr USHORT holds_resources = FADF_BSTR | FADF_VARIANT | holds_objects;

ArrayPrefix* array_prefix(SAFEARRAY* array) { return reinterpret_cast<ArrayPrefix*>(array) - 1; }

std::span<SAFEARRAYBOUND> bounds_of(SAFEARRAY& array) { return {&array.rgsabound[0], array.cDims}; }

std::atomic_ref<ULONG> locks_of(SAFEARRAY& array) { return std::atomic_ref{array.cLocks}; }

std::byte* data_of(SAFEARRAY& array) { return static_cast<std::byte*>(array.pvData); }

std::int64_t last_index(SAFEARRAYBOUND bound) { return std::int64_t{bound.lLbound} + bound.cElements - 1; }

// The size of the data if the last dimension had this bound.
std::size_t bytes_with(SAFEARRAY& array, SAFEARRAYBOUND last) {
    std::uint64_t bytes = array.cbElements;
    const auto extend = [&](SAFEARRAYBOUND bound) {
        if (last_index(bound) > INT32_MAX) throw Refusal{E_INVALIDARG};
        bytes = std::min(bytes * bound.cElements, most_array_bytes + 1);
    };
    extend(last);
    std::ranges::for_each(bounds_of(array).subspan(1), extend);
    if (bytes > most_array_bytes) throw Refusal{E_OUTOFMEMORY};
    return bytes;
}

std::size_t bytes_of(SAFEARRAY& array) {
    std::size_t bytes = array.cbElements;
    for (const SAFEARRAYBOUND& bound : bounds_of(array)) bytes *= bound.cElements;
    return bytes;
}

void* allocate_zeroed(std::size_t bytes) {
    return memset(detail::require_allocated(CoTaskMemAlloc(bytes)), 0, bytes);
}

USHORT features_for(VARTYPE type) {
    switch (type) {
        case VT_BSTR: return FADF_HAVEVARTYPE | FADF_BSTR;
        case VT_VARIANT: return FADF_HAVEVARTYPE | FADF_VARIANT;
        case VT_UNKNOWN: return FADF_HAVEVARTYPE | FADF_UNKNOWN;
        case VT_DISPATCH: return FADF_HAVEVARTYPE | FADF_DISPATCH;
        default: return FADF_HAVEVARTYPE;
    }
}

// `first` yields the bounds in the descriptor's order.
template <class Iterator>
SafeArray new_array(VARTYPE type, USHORT features, ULONG element_size, USHORT dimensions, Iterator first) {
    auto* prefix = static_cast<ArrayPrefix*>(
        allocate_zeroed(sizeof(ArrayPrefix) + sizeof(SAFEARRAY) + (dimensions - 1) * sizeof(SAFEARRAYBOUND)));
    prefix->type = type;
    SafeArray owner;
    owner.attach(reinterpret_cast<SAFEARRAY*>(prefix + 1));
    SAFEARRAY& array = *owner.get();
    array.cDims = dimensions;
    array.fFeatures = features;
    array.cbElements = element_size;
    std::copy_n(first, dimensions, bounds_of(array).begin());
    array.pvData = allocate_zeroed(bytes_with(array, array.rgsabound[0]));
    return owner;
}

// Overwrites `to` without releasing it.
void copy_element(const SAFEARRAY& array, void* to, const void* from) {
    if (array.fFeatures & FADF_VARIANT) {
        Variant copy;
        check(VariantCopy(&copy, static_cast<const VARIANT*>(from)));
        *static_cast<VARIANT*>(to) = copy.detach();
    } else if (array.fFeatures & FADF_BSTR) {
        *static_cast<BSTR*>(to) = Bstr::copy_of(*static_cast<const BSTR*>(from)).detach();
    } else if (array.fFeatures & holds_objects) {
        *static_cast<IUnknown**>(to) = ComPtr<IUnknown>{*static_cast<IUnknown* const*>(from)}.detach();
    } else {
        memmove(to, from, array.cbElements);
    }
}

void release_element(const SAFEARRAY& array, void* element) {
    if (array.fFeatures & FADF_VARIANT) {
        VariantClear(static_cast<VARIANT*>(element));
    } else if (array.fFeatures & FADF_BSTR) {
        SysFreeString(std::exchange(*static_cast<BSTR*>(element), nullptr));
    } else if (IUnknown* object = std::exchange(*static_cast<IUnknown**>(element), nullptr)) {
        object->Release();
    }
}

void put_pointer(const SAFEARRAY& array, void* element, void* value) {
    if (array.fFeatures & FADF_BSTR) {
        SysFreeString(
            std::exchange(*static_cast<BSTR*>(element), Bstr::copy_of(static_cast<BSTR>(value)).detach()));
    } else {
        ComPtr<IUnknown> object{static_cast<IUnknown*>(value)};
        object.attach(std::exchange(*static_cast<IUnknown**>(element), object.detach()));
    }
}

// Held while an element's Release runs, so that it cannot destroy or resize the array.
class ArrayLock {
public:
    explicit ArrayLock(SAFEARRAY& array) : array_{array} { ++locks_of(array_); }
    ArrayLock(const ArrayLock&) = delete;
    ArrayLock& operator=(const ArrayLock&) = delete;
    ~ArrayLock() { --locks_of(array_); }

private:
    SAFEARRAY& array_;
};

void release_elements_from(SAFEARRAY& array, std::size_t offset) {
    if (!array.pvData || !(array.fFeatures & holds_resources)) return;
    const ArrayLock lock{array};
    for (const std::size_t end = bytes_of(array); offset < end; offset += array.cbElements) {
        release_element(array, data_of(array) + offset);
    }
}

// The first index varies fastest, and its bound is stored last.
void* element_at(SAFEARRAY* array, const LONG* indices) {
    if (!array || !indices || !array->pvData) throw Refusal{E_INVALIDARG};
    std::size_t position = 0;
    const LONG* index = indices + array->cDims;
    for (const SAFEARRAYBOUND& bound : bounds_of(*array)) {
        --index;
        if (*index < bound.lLbound || *index > last_index(bound)) throw Refusal{DISP_E_BADINDEX};
        position =
            position * bound.cElements + static_cast<std::size_t>(std::int64_t{*index} - bound.lLbound);
    }
    return data_of(*array) + position * array->cbElements;
}

SAFEARRAYBOUND bound_of(SAFEARRAY* array, UINT dimension) {
    if (!array) throw Refusal{E_INVALIDARG};
    if (dimension == 0 || dimension > array->cDims) throw Refusal{DISP_E_BADINDEX};
    return bounds_of(*array)[array->cDims - dimension];
}

}  // namespace
}  // namespace mqport::shim

SAFEARRAY* SafeArrayCreate(VARTYPE type, UINT dimensions, const SAFEARRAYBOUND* bounds) noexcept {
    using namespace mqport::shim;
    if (!bounds || dimensions == 0 || dimensions > UINT16_MAX || mqport::size_of_value(type) == 0)
        return nullptr;
    SAFEARRAY* array = nullptr;
    guarded([&] {
        array = new_array(type, features_for(type), mqport::size_of_value(type),
                          static_cast<USHORT>(dimensions), std::reverse_iterator{bounds + dimensions})
                    .detach();
    });
    return array;
}

SAFEARRAY* SafeArrayCreateVector(VARTYPE type, LONG lower_bound, ULONG count) noexcept {
    const SAFEARRAYBOUND bound{count, lower_bound};
    return SafeArrayCreate(type, 1, &bound);
}

HRESULT SafeArrayDestroy(SAFEARRAY* array) noexcept {
    using namespace mqport::shim;
    if (!array) return S_OK;
    if (locks_of(*array) != 0) return DISP_E_ARRAYISLOCKED;
    release_elements_from(*array, 0);
    if (array->fFeatures & caller_owns_memory) return S_OK;
    CoTaskMemFree(array->pvData);
    CoTaskMemFree(array_prefix(array));
    return S_OK;
}

HRESULT SafeArrayCopy(SAFEARRAY* array, SAFEARRAY** copy) noexcept {
    using namespace mqport::shim;
    if (!copy) return E_INVALIDARG;
    *copy = nullptr;
    if (!array) return S_OK;
    if (array->cDims == 0 || array->cbElements == 0) return E_INVALIDARG;
    const std::size_t bytes = bytes_of(*array);
    if (bytes != 0 && !array->pvData) return E_INVALIDARG;
    return guarded([&] {
        VARTYPE type = VT_EMPTY;
        SafeArrayGetVartype(array, &type);
        const USHORT features = array->fFeatures & (holds_resources | FADF_HAVEVARTYPE);
        auto result = new_array(type, features, array->cbElements, array->cDims, bounds_of(*array).begin());
        if (features & holds_resources) {
            for (std::size_t offset = 0; offset < bytes; offset += array->cbElements) {
                copy_element(*array, data_of(*result.get()) + offset, data_of(*array) + offset);
            }
        } else if (bytes != 0) {
            memcpy(result.get()->pvData, array->pvData, bytes);
        }
        *copy = result.detach();
    });
}

HRESULT SafeArrayRedim(SAFEARRAY* array, const SAFEARRAYBOUND* last_bound) noexcept {
    using namespace mqport::shim;
    if (!array || !last_bound || array->cDims == 0) return E_INVALIDARG;
    if (locks_of(*array) != 0 || (array->fFeatures & (FADF_FIXEDSIZE | caller_owns_memory)))
        return DISP_E_ARRAYISLOCKED;
    return guarded([&] {
        const std::size_t bytes = bytes_with(*array, *last_bound);
        void* data = allocate_zeroed(bytes);
        release_elements_from(*array, bytes);
        memcpy(data, array->pvData, std::min(bytes, bytes_of(*array)));
        CoTaskMemFree(std::exchange(array->pvData, data));
        array->rgsabound[0] = *last_bound;
    });
}

HRESULT SafeArrayLock(SAFEARRAY* array) noexcept {
    using namespace mqport::shim;
    if (!array) return E_INVALIDARG;
    if (++locks_of(*array) <= most_locks) return S_OK;
    --locks_of(*array);
    return E_UNEXPECTED;
}

HRESULT SafeArrayUnlock(SAFEARRAY* array) noexcept {
    if (!array) return E_INVALIDARG;
    const auto locks = mqport::shim::locks_of(*array);
    for (ULONG seen = locks; seen != 0;) {
        if (locks.compare_exchange_weak(seen, seen - 1)) return S_OK;
    }
    return E_UNEXPECTED;
}

HRESULT SafeArrayAccessData(SAFEARRAY* array, void** data) noexcept {
    if (!array || !data) return E_INVALIDARG;
    const HRESULT result = SafeArrayLock(array);
    *data = SUCCEEDED(result) ? array->pvData : nullptr;
    return result;
}

HRESULT SafeArrayUnaccessData(SAFEARRAY* array) noexcept { return SafeArrayUnlock(array); }

HRESULT SafeArrayPtrOfIndex(SAFEARRAY* array, const LONG* indices, void** element) noexcept {
    using namespace mqport::shim;
    if (!element) return E_INVALIDARG;
    return guarded([&] { *element = element_at(array, indices); });
}

HRESULT SafeArrayGetElement(SAFEARRAY* array, const LONG* indices, void* value) noexcept {
    using namespace mqport::shim;
    if (!array || !value) return E_INVALIDARG;
    return guarded([&] { copy_element(*array, value, element_at(array, indices)); });
}

HRESULT SafeArrayPutElement(SAFEARRAY* array, const LONG* indices, const void* value) noexcept {
    using namespace mqport::shim;
    if (!array) return E_INVALIDARG;
    return guarded([&] {
        void* element = element_at(array, indices);
        const ArrayLock lock{*array};
        if (array->fFeatures & (FADF_BSTR | holds_objects)) {
            // Strings and objects are passed as themselves, not by address.
            put_pointer(*array, element, const_cast<void*>(value));
        } else if (!value) {
            throw Refusal{E_INVALIDARG};
        } else if (array->fFeatures & FADF_VARIANT) {
            check(VariantCopy(static_cast<VARIANT*>(element), static_cast<const VARIANT*>(value)));
        } else {
            copy_element(*array, element, value);
        }
    });
}

HRESULT SafeArrayGetLBound(SAFEARRAY* array, UINT dimension, LONG* bound) noexcept {
    using namespace mqport::shim;
    if (!bound) return E_INVALIDARG;
    return guarded([&] { *bound = bound_of(array, dimension).lLbound; });
}

HRESULT SafeArrayGetUBound(SAFEARRAY* array, UINT dimension, LONG* bound) noexcept {
    using namespace mqport::shim;
    if (!bound) return E_INVALIDARG;
    return guarded([&] { *bound = static_cast<LONG>(last_index(bound_of(array, dimension))); });
}

HRESULT SafeArrayGetVartype(SAFEARRAY* array, VARTYPE* type) noexcept {
    using namespace mqport::shim;
    if (!array || !type) return E_INVALIDARG;
    if (array->fFeatures & FADF_HAVEVARTYPE) {
        *type = static_cast<VARTYPE>(array_prefix(array)->type);
        return S_OK;
    }
    for (const VARTYPE candidate : {VT_BSTR, VT_VARIANT, VT_DISPATCH, VT_UNKNOWN}) {
        if (array->fFeatures & features_for(candidate)) {
            *type = candidate;
            return S_OK;
        }
    }
    return E_INVALIDARG;
}

UINT SafeArrayGetDim(SAFEARRAY* array) noexcept { return array ? array->cDims : 0; }

UINT SafeArrayGetElemsize(SAFEARRAY* array) noexcept { return array ? array->cbElements : 0; }
