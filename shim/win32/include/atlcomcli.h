// ATL's smart types: CComPtr, CComQIPtr, CComBSTR and CComVariant. They throw _com_error, not CAtlException.
#pragma once

#include <atlconv.h>
#include <comdef.h>

#include <concepts>
#include <cwctype>

namespace ATL {

template <class T>
class CComPtr {
public:
    CComPtr() noexcept = default;
    CComPtr(T* object) noexcept : p{object} {
        if (p) p->AddRef();
    }
    CComPtr(const CComPtr& other) noexcept : CComPtr{other.p} {}
    CComPtr(CComPtr&& other) noexcept : p{other.Detach()} {}
    ~CComPtr() { Release(); }

    CComPtr& operator=(T* object) noexcept {
        if (object) object->AddRef();
        Attach(object);
        return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the reference is added first.
    CComPtr& operator=(const CComPtr& other) noexcept { return *this = other.p; }
    template <class Other>
    CComPtr& operator=(const CComPtr<Other>& other) noexcept {
        Attach(queried(other.p, __uuidof(T)));
        return *this;
    }

    operator T*() const noexcept { return p; }
    T& operator*() const noexcept { return *p; }
    auto operator->() const noexcept { return mqport::detail::arrow(p); }
    // Unlike _com_ptr_t's, this releases nothing.
    T** operator&() noexcept { return &p; }

    void Release() noexcept { Attach(nullptr); }
    void Attach(T* object) noexcept {
        if (T* old = std::exchange(p, object)) old->Release();
    }
    T* Detach() noexcept { return std::exchange(p, nullptr); }
    HRESULT CopyTo(T** out) const noexcept {
        if (!out) return E_POINTER;
        *out = CComPtr{p}.Detach();
        return S_OK;
    }
    bool IsEqualObject(IUnknown* other) const noexcept {
        return mqport::ComPtr<IUnknown>{p}.as<IUnknown>() == mqport::ComPtr<IUnknown>{other}.as<IUnknown>();
    }
    template <class Other>
    HRESULT QueryInterface(Other** out) const noexcept {
        return p ? p->QueryInterface(__uuidof(Other), reinterpret_cast<void**>(out)) : E_POINTER;
    }

    HRESULT CoCreateInstance(REFCLSID clsid, IUnknown* outer = nullptr, DWORD context = CLSCTX_ALL) noexcept {
        Release();
        return ::CoCreateInstance(clsid, outer, context, __uuidof(T), reinterpret_cast<void**>(&p));
    }
    HRESULT CoCreateInstance(LPCOLESTR progid, IUnknown* outer = nullptr,
                             DWORD context = CLSCTX_ALL) noexcept {
        CLSID clsid{};
        const HRESULT result = CLSIDFromProgID(progid, &clsid);
        return FAILED(result) ? result : CoCreateInstance(clsid, outer, context);
    }
    HRESULT Advise(IUnknown* sink, REFIID iid, LPDWORD cookie) noexcept;

    // Late binding. InvokeN takes the last argument first, as IDispatch::Invoke does.
    HRESULT GetIDOfName(LPCOLESTR name, DISPID* id) const
        requires std::same_as<T, IDispatch>
    {
        auto* names = const_cast<LPOLESTR>(name);
        return p ? p->GetIDsOfNames(IID_NULL, &names, 1, LOCALE_USER_DEFAULT, id) : E_INVALIDARG;
    }
    HRESULT GetProperty(DISPID id, VARIANT* value) const {
        return invoke(id, DISPATCH_PROPERTYGET, {}, value);
    }
    HRESULT GetPropertyByName(LPCOLESTR name, VARIANT* value) const {
        return invoke(name, DISPATCH_PROPERTYGET, {}, value);
    }
    HRESULT PutProperty(DISPID id, VARIANT* value) const { return put(id, value); }
    HRESULT PutPropertyByName(LPCOLESTR name, VARIANT* value) const { return put(name, value); }
    HRESULT Invoke0(auto member, VARIANT* result = nullptr) const {
        return InvokeN(member, nullptr, 0, result);
    }
    HRESULT Invoke1(auto member, VARIANT* argument, VARIANT* result = nullptr) const {
        return InvokeN(member, argument, 1, result);
    }
    HRESULT Invoke2(auto member, VARIANT* first, VARIANT* second, VARIANT* result = nullptr) const {
        if (!first || !second) return E_INVALIDARG;
        VARIANT arguments[] = {*second, *first};
        return InvokeN(member, arguments, 2, result);
    }
    HRESULT InvokeN(auto member, VARIANT* arguments, int count, VARIANT* result = nullptr) const {
        return invoke(member, DISPATCH_METHOD, {arguments, nullptr, static_cast<UINT>(count), 0}, result);
    }

    T* p = nullptr;

private:
    template <class Member>
    HRESULT invoke(Member member, WORD kind, DISPPARAMS arguments, VARIANT* result) const {
        if constexpr (std::is_integral_v<Member> || std::is_enum_v<Member>) {
            if (!p) return E_INVALIDARG;
            return p->Invoke(member, IID_NULL, LOCALE_USER_DEFAULT, kind, &arguments, result, nullptr,
                             nullptr);
        } else {
            DISPID id = 0;
            const HRESULT found = GetIDOfName(member, &id);
            return FAILED(found) ? found : invoke(id, kind, arguments, result);
        }
    }
    HRESULT put(auto member, VARIANT* value) const {
        if (!value) return E_INVALIDARG;
        DISPID name = DISPID_PROPERTYPUT;
        const DISPPARAMS arguments{value, &name, 1, 1};
        const bool is_object = value->vt == VT_DISPATCH || value->vt == VT_UNKNOWN;
        if (is_object && SUCCEEDED(invoke(member, DISPATCH_PROPERTYPUTREF, arguments, nullptr))) return S_OK;
        return invoke(member, DISPATCH_PROPERTYPUT, arguments, nullptr);
    }

protected:
    static T* queried(IUnknown* object, REFIID iid) noexcept {
        void* found = nullptr;
        return object && SUCCEEDED(object->QueryInterface(iid, &found)) ? static_cast<T*>(found) : nullptr;
    }
};

template <class T, const IID* Id = &__uuidof(T)>
class CComQIPtr : public CComPtr<T> {
public:
    CComQIPtr() noexcept = default;
    CComQIPtr(T* object) noexcept : CComPtr<T>{object} {}
    // Any other interface pointer, or a smart pointer to one.
    template <class Other>
        requires std::is_convertible_v<Other&, IUnknown*> && (!std::is_convertible_v<Other&, T*>)
    CComQIPtr(Other&& object) {
        this->Attach(this->queried(object, *Id));
    }
    template <class Other>
        requires std::is_convertible_v<Other&, T*> &&
                 (!std::is_base_of_v<CComQIPtr, std::remove_cvref_t<Other>>) &&
                 std::is_class_v<std::remove_cvref_t<Other>>
    CComQIPtr(Other&& object) : CComPtr<T>{static_cast<T*>(object)} {}
};

using CComDispatchDriver = CComQIPtr<IDispatch>;

namespace detail {
template <class Use>
HRESULT with_connection_point(IUnknown* source, REFIID iid, Use use) noexcept {
    if (!source) return E_INVALIDARG;
    CComPtr<IConnectionPointContainer> container;
    CComPtr<IConnectionPoint> point;
    HRESULT result = source->QueryInterface(&container);
    if (SUCCEEDED(result)) result = container->FindConnectionPoint(iid, &point);
    return FAILED(result) ? result : use(*point);
}
}  // namespace detail

inline HRESULT AtlAdvise(IUnknown* source, IUnknown* sink, REFIID iid, LPDWORD cookie) noexcept {
    return detail::with_connection_point(source, iid,
                                         [&](IConnectionPoint& point) { return point.Advise(sink, cookie); });
}
inline HRESULT AtlUnadvise(IUnknown* source, REFIID iid, DWORD cookie) noexcept {
    return detail::with_connection_point(source, iid,
                                         [&](IConnectionPoint& point) { return point.Unadvise(cookie); });
}
template <class T>
HRESULT CComPtr<T>::Advise(IUnknown* sink, REFIID iid, LPDWORD cookie) noexcept {
    return AtlAdvise(p, sink, iid, cookie);
}

// Holds a CComPtr or a CComBSTR in a container that takes its elements' addresses.
template <class T>
struct CAdapt {
    CAdapt() = default;
    CAdapt(const T& value) : m_T{value} {}
    operator T&() noexcept { return m_T; }
    operator const T&() const noexcept { return m_T; }
    T& operator->() noexcept { return m_T; }
    const T& operator->() const noexcept { return m_T; }

    T m_T;
};

class CComBSTR {
public:
    CComBSTR() noexcept = default;
    CComBSTR(LPCOLESTR text) : m_str{_bstr_t{text}.Detach()} {}
    CComBSTR(LPCSTR utf8) : m_str{_com_util::ConvertStringToBSTR(utf8)} {}
    // A template, so that NULL is a length of 0, as on Windows.
    template <std::integral Length>
    CComBSTR(Length length, LPCOLESTR text = nullptr) {
        _com_util::CheckError(std::in_range<UINT>(length) ? S_OK : E_INVALIDARG);
        if (length == 0) return;
        m_str = SysAllocStringLen(text, static_cast<UINT>(length));
        _com_util::CheckError(m_str ? S_OK : E_OUTOFMEMORY);
    }
    template <mqport::detail::AtlText Text>
    CComBSTR(const Text& text) : m_str{_bstr_t{text}.Detach()} {}
    CComBSTR(REFGUID guid) {
        OLECHAR text[39];
        StringFromGUID2(guid, text, 39);
        m_str = _bstr_t{text}.Detach();
    }
    CComBSTR(const CComBSTR& other) : m_str{_bstr_t{other.m_str, true}.Detach()} {}
    CComBSTR(CComBSTR&& other) noexcept : m_str{other.Detach()} {}
    CComBSTR& operator=(CComBSTR other) noexcept {
        std::swap(m_str, other.m_str);
        return *this;
    }
    // A _bstr_t, or an #import property that is one.
    template <class Text>
        requires std::is_same_v<Text, _bstr_t> || std::is_same_v<typename Text::mqport_value, _bstr_t>
    CComBSTR& operator=(const Text& text) {
        Attach(_bstr_t(text).copy());
        return *this;
    }
    ~CComBSTR() { SysFreeString(m_str); }

    operator BSTR() const noexcept { return m_str; }
    BSTR* operator&() noexcept { return &m_str; }
    unsigned int Length() const noexcept { return SysStringLen(m_str); }
    unsigned int ByteLength() const noexcept { return SysStringByteLen(m_str); }

    void Attach(BSTR string) noexcept {
        if (string != m_str) SysFreeString(std::exchange(m_str, string));
    }
    BSTR Detach() noexcept { return std::exchange(m_str, nullptr); }
    void Empty() noexcept { Attach(nullptr); }
    BSTR Copy() const noexcept {
        return m_str ? SysAllocStringByteLen(reinterpret_cast<LPCSTR>(m_str), ByteLength()) : nullptr;
    }
    HRESULT CopyTo(BSTR* out) const noexcept {
        if (!out) return E_POINTER;
        *out = Copy();
        return m_str && !*out ? E_OUTOFMEMORY : S_OK;
    }

    HRESULT CopyTo(VARIANT* out) const noexcept {
        if (!out) return E_POINTER;
        out->vt = VT_BSTR;
        return CopyTo(&out->bstrVal);
    }
    HRESULT AssignBSTR(BSTR text) noexcept {
        BSTR copy =
            text ? SysAllocStringByteLen(reinterpret_cast<LPCSTR>(text), SysStringByteLen(text)) : nullptr;
        if (text && !copy) return E_OUTOFMEMORY;
        Attach(copy);
        return S_OK;
    }
    HRESULT ToLower() noexcept { return map(std::towlower); }
    HRESULT ToUpper() noexcept { return map(std::towupper); }

    HRESULT Append(LPCOLESTR text, int length) noexcept {
        if (length < 0) return E_INVALIDARG;
        if (!text) return S_OK;
        BSTR joined = SysAllocStringLen(nullptr, Length() + static_cast<UINT>(length));
        if (!joined) return E_OUTOFMEMORY;
        std::copy_n(text, length, std::copy_n(m_str, Length(), joined));
        Attach(joined);
        return S_OK;
    }
    HRESULT Append(LPCOLESTR text) noexcept {
        return Append(text, text ? static_cast<int>(wcslen(text)) : 0);
    }
    HRESULT Append(const CComBSTR& text) noexcept { return AppendBSTR(text); }
    template <mqport::detail::AtlText Text>
    HRESULT Append(const Text& text) {
        return Append(CComBSTR{text});
    }
    template <mqport::detail::Character Char>
    HRESULT Append(Char letter) {
        const Char text[]{letter, 0};
        return Append(text);
    }
    HRESULT AppendBSTR(BSTR text) noexcept { return Append(text, static_cast<int>(SysStringLen(text))); }
    CComBSTR& operator+=(const CComBSTR& text) {
        _com_util::CheckError(Append(text));
        return *this;
    }

    // Templates, so that text is never compared as a pointer, and NULL always is.
    template <class Other>
        requires std::is_same_v<Other, CComBSTR> || std::is_pointer_v<std::decay_t<Other>>
    std::strong_ordering operator<=>(const Other& other) const {
        return mqport::view_of(m_str) <=> mqport::view_of(CComBSTR(other));
    }
    template <class Other>
        requires std::is_same_v<Other, CComBSTR> || std::is_pointer_v<std::decay_t<Other>>
    bool operator==(const Other& other) const {
        return std::is_eq(*this <=> other);
    }

    // Lets printf take one, as it does on Windows.
    using mqport_printable = BSTR;

    BSTR m_str = nullptr;

private:
    HRESULT map(wint_t (*change)(wint_t)) noexcept {
        std::transform(m_str, m_str + Length(), m_str, change);
        return S_OK;
    }
};

class CComVariant : public VARIANT {
public:
    CComVariant() noexcept : VARIANT{} {}
    CComVariant(const CComVariant& other) : CComVariant{static_cast<const VARIANT&>(other)} {}
    CComVariant(CComVariant&& other) noexcept : VARIANT{std::exchange<VARIANT>(other, {})} {}
    CComVariant(const VARIANT& other) : VARIANT{_variant_t(other).Detach()} {}
    CComVariant(const CComBSTR& text) : VARIANT{_variant_t(_bstr_t{text.m_str, true}).Detach()} {}
    template <class T>
    CComVariant(const CComPtr<T>& object) : CComVariant{object.p} {}
    // Copies a SAFEARRAY or a CComSafeArray.
    template <class Array>
        requires std::is_convertible_v<const Array&, const SAFEARRAY*> && (!std::is_null_pointer_v<Array>)
    CComVariant(const Array& source) : VARIANT{} {
        auto* array = const_cast<SAFEARRAY*>(static_cast<const SAFEARRAY*>(source));
        _com_util::CheckError(SafeArrayGetVartype(array, &vt));
        _com_util::CheckError(SafeArrayCopy(array, &parray));
        vt |= VT_ARRAY;
    }
    // Whatever else a _variant_t takes.
    template <class Value>
        requires(!std::is_base_of_v<VARIANT, std::remove_cvref_t<Value>>) &&
                std::is_convertible_v<Value&, _variant_t>
    CComVariant(Value&& value) : VARIANT{_variant_t(value).Detach()} {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    CComVariant(Number value, VARTYPE type) : VARIANT{_variant_t(value, type).Detach()} {}
    CComVariant& operator=(CComVariant other) noexcept {
        std::swap<VARIANT>(*this, other);
        return *this;
    }
    ~CComVariant() { Clear(); }

    // Lets `&CComVariant(1000L)` pass a temporary as an optional argument.
    CComVariant* operator&() noexcept { return this; }
    const CComVariant* operator&() const noexcept { return this; }
    bool operator==(const CComVariant& other) const { return _variant_t(*this) == _variant_t(other); }

    HRESULT Clear() noexcept { return VariantClear(this); }
    HRESULT Copy(const VARIANT* source) noexcept { return VariantCopy(this, source); }
    HRESULT ChangeType(VARTYPE type, const VARIANT* source = nullptr) noexcept {
        return VariantChangeType(this, source ? source : this, 0, type);
    }
    HRESULT CopyTo(BSTR* out) const noexcept {
        if (!out) return E_POINTER;
        if (vt != VT_BSTR) return DISP_E_TYPEMISMATCH;
        CComBSTR text;
        const HRESULT result = text.AssignBSTR(bstrVal);
        *out = text.Detach();
        return result;
    }
    HRESULT Attach(VARIANT* source) noexcept { return move(source, this); }
    HRESULT Detach(VARIANT* destination) noexcept { return move(this, destination); }

private:
    static HRESULT move(VARIANT* from, VARIANT* to) noexcept {
        if (!from || !to) return E_INVALIDARG;
        if (from == to) return S_OK;
        const HRESULT result = VariantClear(to);
        if (SUCCEEDED(result)) *to = std::exchange(*from, VARIANT{});
        return result;
    }
};

}  // namespace ATL
