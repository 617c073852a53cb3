// _com_ptr_t.
#pragma once

#include <comutil.h>

#include <mqport/owned.hpp>
#include <type_traits>

template <class Type, const IID* Id>
struct _com_IIID {
    using Interface = Type;
    static const IID& GetIID() noexcept { return *Id; }
};

namespace mqport::detail {
template <class T>
concept Queryable = requires(T* object, void** out) { object->QueryInterface(IID_IUnknown, out); };

template <class T>
concept Character = std::is_same_v<T, char> || std::is_same_v<T, wchar_t>;

// What a smart pointer's operator-> returns. The #import wrappers ask for more than a pointer.
template <class Interface>
auto arrow(Interface* object) noexcept {
    if constexpr (requires { typename Interface::template mqport_arrow<Interface>; }) {
        return typename Interface::template mqport_arrow<Interface>{object};
    } else {
        return object;
    }
}
}  // namespace mqport::detail

// A constructor or assignment that finds no such interface leaves the pointer null. Any other failure throws.
template <class Identity>
class _com_ptr_t {
public:
    using ThisIIID = Identity;
    using Interface = typename Identity::Interface;

    static const IID& GetIID() noexcept { return Identity::GetIID(); }

    _com_ptr_t() noexcept = default;
    // The only overload that takes 0, NULL or nullptr without a conversion to a class.
    _com_ptr_t(Interface* object) noexcept : object_{object} {}
    _com_ptr_t(Interface* object, bool add_reference) noexcept { Attach(object, add_reference); }
    template <mqport::detail::Queryable Other>
    _com_ptr_t(Other* object) {
        require(query(object));
    }
    template <class Other>
    _com_ptr_t(const _com_ptr_t<Other>& other) : _com_ptr_t{other.GetInterfacePtr()} {}
    _com_ptr_t(const VARIANT& value) {
        mqport::Variant object;
        _com_util::CheckError(VariantChangeType(&object, &value, 0, VT_UNKNOWN));
        require(query(object.punkVal));
    }
    template <mqport::detail::PropertyFor<_com_ptr_t> Proxy>
    _com_ptr_t(Proxy& property) : _com_ptr_t{property.mqport_read()} {}

    explicit _com_ptr_t(const CLSID& clsid, IUnknown* outer = nullptr, DWORD context = CLSCTX_ALL) {
        require(CreateInstance(clsid, outer, context));
    }
    template <mqport::detail::Character Char>
    explicit _com_ptr_t(const Char* name, IUnknown* outer = nullptr, DWORD context = CLSCTX_ALL) {
        require(CreateInstance(name, outer, context));
    }
    explicit _com_ptr_t(const _bstr_t& name, IUnknown* outer = nullptr, DWORD context = CLSCTX_ALL) {
        require(CreateInstance(name, outer, context));
    }

    HRESULT CreateInstance(const CLSID& clsid, IUnknown* outer = nullptr,
                           DWORD context = CLSCTX_ALL) noexcept {
        return CoCreateInstance(clsid, outer, context, GetIID(), object_.put_void());
    }
    // `name` is a ProgID, or a CLSID in braces.
    template <mqport::detail::Character Char>
    HRESULT CreateInstance(const Char* name, IUnknown* outer = nullptr, DWORD context = CLSCTX_ALL) noexcept {
        object_.reset();
        if (!name) return E_INVALIDARG;
        CLSID clsid{};
        const HRESULT result = clsid_from(name, clsid);
        return FAILED(result) ? result : CreateInstance(clsid, outer, context);
    }
    HRESULT CreateInstance(const _bstr_t& name, IUnknown* outer = nullptr,
                           DWORD context = CLSCTX_ALL) noexcept {
        return CreateInstance(static_cast<const wchar_t*>(name), outer, context);
    }

    template <class Other>
    HRESULT QueryInterface(const IID& iid, Other** out) const noexcept {
        return object_ ? object_->QueryInterface(iid, reinterpret_cast<void**>(out)) : E_POINTER;
    }
    template <mqport::detail::Queryable Other>
    HRESULT QueryInterface(const IID& iid, Other*& out) const noexcept {
        return QueryInterface(iid, &out);
    }

    void Attach(Interface* object, bool add_reference = false) noexcept {
        if (object && add_reference) object->AddRef();
        object_.attach(object);
    }
    Interface* Detach() noexcept { return object_.detach(); }
    Interface* GetInterfacePtr() const noexcept { return object_.get(); }
    void AddRef() { non_null()->AddRef(); }
    void Release() {
        non_null();
        object_.reset();
    }

    operator Interface*() const noexcept { return object_.get(); }
    auto operator->() const { return mqport::detail::arrow(non_null()); }
    Interface& operator*() const { return *non_null(); }
    // Releases what is held, ready for an out parameter.
    Interface** operator&() noexcept { return object_.put(); }

    // Two pointers are equal when they lead to the same object.
    bool operator==(Interface* other) const noexcept { return same_object(other); }
    template <mqport::detail::Queryable Other>
    bool operator==(Other* other) const noexcept {
        return same_object(other);
    }
    template <class Other>
    bool operator==(const _com_ptr_t<Other>& other) const noexcept {
        return same_object(other.GetInterfacePtr());
    }
    // A test macro's reference turns NULL into a number.
    template <class Null>
        requires std::is_integral_v<Null>
    bool operator==(const Null& null) const {
        if (null != 0) _com_issue_error(E_POINTER);
        return !object_;
    }

private:
    static void require(HRESULT result) {
        if (result != E_NOINTERFACE) _com_util::CheckError(result);
    }

    static HRESULT clsid_from(const wchar_t* name, CLSID& clsid) noexcept {
        return CLSIDFromString(name, &clsid);
    }
    static HRESULT clsid_from(const char* name, CLSID& clsid) noexcept {
        try {
            return clsid_from(static_cast<const wchar_t*>(_bstr_t{name}), clsid);
        } catch (...) {
            return E_OUTOFMEMORY;
        }
    }

    template <class Other>
    static const void* identity_of(Other* object) noexcept {
        void* identity = nullptr;
        if (!object || FAILED(object->QueryInterface(IID_IUnknown, &identity))) return object;
        object->Release();
        return identity;
    }

    template <class Other>
    bool same_object(Other* other) const noexcept {
        return identity_of(object_.get()) == identity_of(other);
    }

    template <class Other>
    HRESULT query(Other* object) {
        return object ? object->QueryInterface(GetIID(), object_.put_void()) : E_NOINTERFACE;
    }

    Interface* non_null() const {
        if (!object_) _com_issue_error(E_POINTER);
        return object_.get();
    }

    mqport::ComPtr<Interface> object_;
};

template <class Identity>
struct mqport::Uuid<_com_ptr_t<Identity>> : Uuid<typename Identity::Interface> {};
