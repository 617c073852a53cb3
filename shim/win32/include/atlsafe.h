// CComSafeArray and CComSafeArrayBound.
#pragma once

#include <atlbase.h>

#include <type_traits>
#include <utility>

namespace ATL {
namespace detail {

template <class T>
constexpr VARTYPE vartype_of() {
    using std::is_same_v;
    if constexpr (is_same_v<T, BSTR>)
        return VT_BSTR;
    else if constexpr (std::is_base_of_v<VARIANT, T>)
        return VT_VARIANT;
    else if constexpr (is_same_v<T, IDispatch*>)
        return VT_DISPATCH;
    else if constexpr (is_same_v<T, IUnknown*>)
        return VT_UNKNOWN;
    else if constexpr (is_same_v<T, CY>)
        return VT_CY;
    else if constexpr (is_same_v<T, DECIMAL>)
        return VT_DECIMAL;
    else if constexpr (is_same_v<T, float>)
        return VT_R4;
    else if constexpr (is_same_v<T, double>)
        return VT_R8;
    else {
        static_assert(std::is_integral_v<T>, "A SAFEARRAY cannot hold this type");
        constexpr bool is_signed = std::is_signed_v<T> || is_same_v<T, char>;
        if (sizeof(T) == 1) return is_signed ? VT_I1 : VT_UI1;
        if (sizeof(T) == 2) return is_signed ? VT_I2 : VT_UI2;
        if (sizeof(T) == 4) return is_signed ? VT_I4 : VT_UI4;
        return is_signed ? VT_I8 : VT_UI8;
    }
}

/// How an array of T stores an element (Stored), and how it lends one (Lent).
template <class S, class L = S>
struct ElementAs {
    using Stored = S;
    using Lent = L;
};
template <class T>
struct Element : ElementAs<T> {};
template <>
struct Element<long> : ElementAs<LONG> {};
template <>
struct Element<unsigned long> : ElementAs<ULONG> {};
template <>
struct Element<BSTR> : ElementAs<BSTR, CComBSTR> {};
template <>
struct Element<VARIANT> : ElementAs<VARIANT, CComVariant> {};
template <>
struct Element<IUnknown*> : ElementAs<IUnknown*, CComPtr<IUnknown>> {};
template <>
struct Element<IDispatch*> : ElementAs<IDispatch*, CComPtr<IDispatch>> {};

}  // namespace detail

class CComSafeArrayBound : public SAFEARRAYBOUND {
public:
    CComSafeArrayBound(ULONG count = 0, LONG lower = 0) noexcept : SAFEARRAYBOUND{count, lower} {}
    ULONG GetCount() const noexcept { return cElements; }
    ULONG SetCount(ULONG count) noexcept { return cElements = count; }
    LONG GetLowerBound() const noexcept { return lLbound; }
    LONG SetLowerBound(LONG lower) noexcept { return lLbound = lower; }
    LONG GetUpperBound() const noexcept { return lLbound + static_cast<LONG>(cElements) - 1; }
};

// The array is locked while it is held, so that nothing else destroys it.
template <class T, VARTYPE Type = detail::vartype_of<typename detail::Element<T>::Stored>()>
class CComSafeArray {
    using Stored = typename detail::Element<T>::Stored;
    using Lent = typename detail::Element<T>::Lent;

public:
    CComSafeArray() noexcept = default;
    // A template, so that 0 is a count and not a null array.
    template <std::integral Count>
    explicit CComSafeArray(Count count, LONG lower = 0) {
        detail::check(Create(count, lower));
    }
    explicit CComSafeArray(const SAFEARRAYBOUND& bound) { detail::check(Create(&bound)); }
    explicit CComSafeArray(const SAFEARRAYBOUND* bounds, UINT dimensions = 1) {
        detail::check(Create(bounds, dimensions));
    }
    CComSafeArray(const SAFEARRAY* source) { detail::check(CopyFrom(source)); }
    CComSafeArray(const SAFEARRAY& source) : CComSafeArray{&source} {}
    CComSafeArray(const CComSafeArray& other) { *this = other; }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies first.
    CComSafeArray& operator=(const CComSafeArray& other) {
        detail::check(other.m_psa ? CopyFrom(other.m_psa) : Destroy());
        return *this;
    }
    ~CComSafeArray() { Destroy(); }

    operator LPSAFEARRAY() const noexcept { return m_psa; }
    LPSAFEARRAY* GetSafeArrayPtr() noexcept { return &m_psa; }

    template <std::integral Count>
    HRESULT Create(Count count, LONG lower = 0) noexcept {
        const SAFEARRAYBOUND bound{static_cast<ULONG>(count), lower};
        return std::in_range<ULONG>(count) ? Create(&bound) : E_INVALIDARG;
    }
    HRESULT Create() noexcept { return Create(0); }
    HRESULT Create(const SAFEARRAYBOUND* bounds, UINT dimensions = 1) noexcept {
        if (!bounds || dimensions == 0) return E_INVALIDARG;
        SAFEARRAY* array = SafeArrayCreate(Type, dimensions, bounds);
        return array ? adopt(array) : E_OUTOFMEMORY;
    }
    HRESULT Attach(const SAFEARRAY* source) noexcept {
        auto* array = const_cast<SAFEARRAY*>(source);
        VARTYPE type = VT_EMPTY;
        if (!array || FAILED(SafeArrayGetVartype(array, &type)) || type != Type) return E_INVALIDARG;
        if (array == m_psa) return S_OK;
        const HRESULT result = Destroy();
        return FAILED(result) ? result : SafeArrayLock(m_psa = array);
    }
    LPSAFEARRAY Detach() noexcept {
        if (m_psa) SafeArrayUnlock(m_psa);
        return std::exchange(m_psa, nullptr);
    }
    HRESULT Destroy() noexcept {
        return m_psa ? unlocked([&] {
            const HRESULT result = SafeArrayDestroy(m_psa);
            if (SUCCEEDED(result)) m_psa = nullptr;
            return result;
        })
                     : S_OK;
    }
    HRESULT CopyFrom(const SAFEARRAY* source) noexcept {
        SAFEARRAY* copy = nullptr;
        const HRESULT result = SafeArrayCopy(const_cast<SAFEARRAY*>(source), &copy);
        return FAILED(result) ? result : adopt(copy);
    }
    HRESULT CopyTo(LPSAFEARRAY* out) const noexcept { return out ? SafeArrayCopy(m_psa, out) : E_POINTER; }

    VARTYPE GetType() const noexcept { return Type; }
    UINT GetDimensions() const noexcept { return SafeArrayGetDim(m_psa); }
    bool IsSizable() const noexcept { return m_psa && !(m_psa->fFeatures & FADF_FIXEDSIZE); }
    ULONG GetCount(UINT dimension = 0) const { return m_psa ? bound(dimension).GetCount() : 0; }
    LONG GetLowerBound(UINT dimension = 0) const { return bound(dimension).GetLowerBound(); }
    LONG GetUpperBound(UINT dimension = 0) const { return bound(dimension).GetUpperBound(); }

    Lent& GetAt(LONG index) const {
        Stored* element = find(index);
        ATLENSURE_THROW(element, E_INVALIDARG);
        return reinterpret_cast<Lent&>(*element);
    }
    template <std::integral Index>
    Lent& operator[](Index index) const {
        ATLENSURE_THROW(std::in_range<LONG>(+index), E_INVALIDARG);
        return GetAt(static_cast<LONG>(index));
    }
    // Without `copy`, the array takes over what the value owns.
    HRESULT SetAt(LONG index, const Stored& value, BOOL copy = TRUE) {
        Stored* element = find(index);
        if (!element) return E_INVALIDARG;
        if (copy) return MultiDimSetAt(&index, value);
        reinterpret_cast<Lent&>(*element) = Lent{};
        *element = value;
        return S_OK;
    }
    template <std::integral Index>
    HRESULT MultiDimGetAt(const Index* indices, T& value) const {
        Stored element{};
        const HRESULT result =
            SafeArrayGetElement(m_psa, const_cast<Index*>(indices), std::addressof(element));
        if (SUCCEEDED(result)) value = element;
        return result;
    }
    template <std::integral Index>
    HRESULT MultiDimSetAt(const Index* indices, const Stored& value) {
        if constexpr (std::is_pointer_v<Stored>) {
            return SafeArrayPutElement(m_psa, const_cast<Index*>(indices), value);
        } else {
            return SafeArrayPutElement(m_psa, const_cast<Index*>(indices),
                                       const_cast<Stored*>(std::addressof(value)));
        }
    }

    template <std::integral Count>
    HRESULT Resize(Count count, LONG lower = 0) noexcept {
        const SAFEARRAYBOUND bound{static_cast<ULONG>(count), lower};
        return std::in_range<ULONG>(count) ? Resize(&bound) : E_INVALIDARG;
    }
    HRESULT Resize(const SAFEARRAYBOUND* bound) noexcept {
        return m_psa ? unlocked([&] { return SafeArrayRedim(m_psa, bound); }) : Create(bound);
    }
    // By value, since it may be an element that growing moves.
    HRESULT Add(Stored value, BOOL copy = TRUE) { return Add(1, std::addressof(value), copy); }
    HRESULT Add(ULONG count, const Stored* values, BOOL copy = TRUE) {
        if ((count > 0 && !values) || GetDimensions() > 1) return E_INVALIDARG;
        const LONG first = m_psa ? GetUpperBound() + 1 : 0;
        HRESULT result = Resize(ULONGLONG{GetCount()} + count, m_psa ? GetLowerBound() : 0);
        for (ULONG i = 0; i < count && SUCCEEDED(result); ++i)
            result = SetAt(first + static_cast<LONG>(i), values[i], copy);
        return result;
    }
    HRESULT Add(const SAFEARRAY* source) {
        CComSafeArray tail;
        if (FAILED(tail.CopyFrom(source)) || tail.GetDimensions() != 1) return E_INVALIDARG;
        return Add(tail.GetCount(), static_cast<const Stored*>(tail.m_psa->pvData));
    }

    LPSAFEARRAY m_psa = nullptr;

private:
    HRESULT adopt(SAFEARRAY* array) noexcept {
        const HRESULT result = Attach(array);
        if (FAILED(result)) SafeArrayDestroy(array);
        return result;
    }

    // An array that came through GetSafeArrayPtr has no lock to lift.
    template <class Change>
    HRESULT unlocked(Change change) noexcept {
        SafeArrayUnlock(m_psa);
        const HRESULT result = change();
        if (m_psa) SafeArrayLock(m_psa);
        return result;
    }

    CComSafeArrayBound bound(UINT dimension) const {
        ATLENSURE_THROW(dimension < GetDimensions(), E_INVALIDARG);
        const SAFEARRAYBOUND* bounds = m_psa->rgsabound;
        const SAFEARRAYBOUND& found = bounds[m_psa->cDims - 1 - dimension];
        return {found.cElements, found.lLbound};
    }

    Stored* find(LONG index) const noexcept {
        void* element = nullptr;
        const bool found = GetDimensions() == 1 && SUCCEEDED(SafeArrayPtrOfIndex(m_psa, &index, &element));
        return found ? static_cast<Stored*>(element) : nullptr;
    }
};

}  // namespace ATL
