// Owning types for COM's resources. put() releases what is held and gives the address for an out parameter;
// detach() hands the resource over; attach() takes one over. Running out of memory throws std::bad_alloc.
#pragma once

#include <oleauto.h>

#include <cstddef>
#include <new>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <utility>

namespace mqport {

namespace detail {
inline void require_copied(HRESULT result) {
    if (result == E_OUTOFMEMORY) throw std::bad_alloc{};
    if (FAILED(result)) throw std::invalid_argument{"the value is not a valid Automation type"};
}

template <class T>
T* require_allocated(T* pointer) {
    if (!pointer) throw std::bad_alloc{};
    return pointer;
}

inline UINT require_32_bits(std::size_t size) {
    if (size > UINT32_MAX) throw std::bad_alloc{};
    return static_cast<UINT>(size);
}
}  // namespace detail

// The characters of a BSTR, embedded nulls included. A null BSTR is empty.
inline std::wstring_view view_of(BSTR string) noexcept {
    return {string ? string : L"", SysStringLen(string)};
}

class Bstr {
public:
    Bstr() noexcept = default;
    explicit Bstr(std::wstring_view text)
        : string_{detail::require_allocated(
              SysAllocStringLen(text.data(), detail::require_32_bits(text.size())))} {}
    explicit Bstr(const wchar_t* text)
        : string_{text ? detail::require_allocated(SysAllocString(text)) : nullptr} {}
    Bstr(const Bstr& other) : Bstr{copy_of(other.string_)} {}
    Bstr(Bstr&& other) noexcept : string_{other.detach()} {}
    Bstr& operator=(Bstr other) noexcept {
        std::swap(string_, other.string_);
        return *this;
    }
    ~Bstr() { SysFreeString(string_); }

    static Bstr from_bytes(const void* bytes, std::size_t size) {
        Bstr result;
        result.attach(detail::require_allocated(
            SysAllocStringByteLen(static_cast<const char*>(bytes), detail::require_32_bits(size))));
        return result;
    }
    // Exact to the byte, and null for null.
    static Bstr copy_of(BSTR string) {
        return string ? from_bytes(string, SysStringByteLen(string)) : Bstr{};
    }

    BSTR get() const noexcept { return string_; }
    std::wstring_view view() const noexcept { return view_of(string_); }
    explicit operator bool() const noexcept { return string_ != nullptr; }

    void attach(BSTR string) noexcept { SysFreeString(std::exchange(string_, string)); }
    void reset() noexcept { attach(nullptr); }
    BSTR* put() noexcept {
        reset();
        return &string_;
    }
    [[nodiscard]] BSTR detach() noexcept { return std::exchange(string_, nullptr); }

private:
    BSTR string_ = nullptr;
};

class SafeArray {
public:
    SafeArray() noexcept = default;
    // A vector of `count` zeroed elements, indexed from 0.
    SafeArray(VARTYPE type, std::size_t count)
        : array_{detail::require_allocated(SafeArrayCreateVector(type, 0, detail::require_32_bits(count)))} {}
    SafeArray(const SafeArray& other) { detail::require_copied(SafeArrayCopy(other.array_, &array_)); }
    SafeArray(SafeArray&& other) noexcept : array_{other.detach()} {}
    SafeArray& operator=(SafeArray other) noexcept {
        std::swap(array_, other.array_);
        return *this;
    }
    ~SafeArray() { SafeArrayDestroy(array_); }

    static SafeArray from_bytes(const void* bytes, std::size_t size) {
        SafeArray result{VT_UI1, size};
        if (size != 0) memcpy(result.array_->pvData, bytes, size);
        return result;
    }

    SAFEARRAY* get() const noexcept { return array_; }
    explicit operator bool() const noexcept { return array_ != nullptr; }

    // The number of elements, over all dimensions.
    std::size_t size() const noexcept {
        if (!array_) return 0;
        const SAFEARRAYBOUND* bounds = array_->rgsabound;
        std::size_t count = 1;
        for (USHORT i = 0; i < array_->cDims; ++i) count *= bounds[i].cElements;
        return count;
    }
    template <class Element>
    std::span<Element> elements() const {
        if (!array_) return {};
        if (array_->cbElements != sizeof(Element))
            throw std::invalid_argument{"the array's elements have another size"};
        return {static_cast<Element*>(array_->pvData), size()};
    }

    void attach(SAFEARRAY* array) noexcept { SafeArrayDestroy(std::exchange(array_, array)); }
    void reset() noexcept { attach(nullptr); }
    SAFEARRAY** put() noexcept {
        reset();
        return &array_;
    }
    [[nodiscard]] SAFEARRAY* detach() noexcept { return std::exchange(array_, nullptr); }

private:
    SAFEARRAY* array_ = nullptr;
};

template <class T>
class ComPtr {
public:
    ComPtr() noexcept = default;
    ComPtr(std::nullptr_t) noexcept {}
    // Adds a reference; attach() and adopt() take over the caller's.
    ComPtr(T* object) noexcept : object_{object} {
        if (object_) object_->AddRef();
    }
    ComPtr(const ComPtr& other) noexcept : ComPtr{other.object_} {}
    ComPtr(ComPtr&& other) noexcept : object_{other.detach()} {}
    template <class U>
        requires std::is_convertible_v<U*, T*>
    ComPtr(ComPtr<U> other) noexcept : object_{other.detach()} {}
    ComPtr& operator=(ComPtr other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~ComPtr() { reset(); }

    static ComPtr adopt(T* object) noexcept {
        ComPtr result;
        result.object_ = object;
        return result;
    }

    T* get() const noexcept { return object_; }
    T* operator->() const noexcept { return object_; }
    T& operator*() const noexcept { return *object_; }
    explicit operator bool() const noexcept { return object_ != nullptr; }
    friend bool operator==(const ComPtr& a, const ComPtr& b) noexcept { return a.object_ == b.object_; }

    // Null when this is null or the object lacks the interface.
    template <class U>
    ComPtr<U> as() const noexcept {
        void* found = nullptr;
        if (!object_ || FAILED(object_->QueryInterface(__uuidof(U), &found))) return nullptr;
        return ComPtr<U>::adopt(static_cast<U*>(found));
    }

    void attach(T* object) noexcept {
        if (T* old = std::exchange(object_, object)) old->Release();
    }
    void reset() noexcept { attach(nullptr); }
    T** put() noexcept {
        reset();
        return &object_;
    }
    void** put_void() noexcept { return reinterpret_cast<void**>(put()); }
    [[nodiscard]] T* detach() noexcept { return std::exchange(object_, nullptr); }

private:
    T* object_ = nullptr;
};

// Has VARIANT's layout, so an array of them serves as DISPPARAMS::rgvarg.
class Variant : public VARIANT {
public:
    Variant() noexcept : VARIANT{} {}
    explicit Variant(const VARIANT& other) : Variant{} { detail::require_copied(VariantCopy(this, &other)); }
    Variant(const Variant& other) : Variant{static_cast<const VARIANT&>(other)} {}
    Variant(Variant&& other) noexcept : VARIANT{other.detach()} {}
    Variant& operator=(Variant other) noexcept {
        std::swap<VARIANT>(*this, other);
        return *this;
    }
    ~Variant() {
        if (vt != VT_EMPTY) VariantClear(this);
    }

    // A template, so that a pointer cannot become a Boolean.
    template <class Bool>
        requires std::is_same_v<Bool, bool>
    explicit Variant(Bool value) noexcept : Variant{of_type(VT_BOOL)} {
        boolVal = value ? VARIANT_TRUE : VARIANT_FALSE;
    }
    explicit Variant(BYTE value) noexcept : Variant{of_type(VT_UI1)} { bVal = value; }
    explicit Variant(SHORT value) noexcept : Variant{of_type(VT_I2)} { iVal = value; }
    explicit Variant(LONG value) noexcept : Variant{of_type(VT_I4)} { lVal = value; }
    explicit Variant(ULONG value) noexcept : Variant{of_type(VT_UI4)} { ulVal = value; }
    explicit Variant(LONGLONG value) noexcept : Variant{of_type(VT_I8)} { llVal = value; }
    explicit Variant(ULONGLONG value) noexcept : Variant{of_type(VT_UI8)} { ullVal = value; }
    explicit Variant(double value) noexcept : Variant{of_type(VT_R8)} { dblVal = value; }
    explicit Variant(Bstr text) noexcept : Variant{of_type(VT_BSTR)} { bstrVal = text.detach(); }
    explicit Variant(std::wstring_view text) : Variant{Bstr{text}} {}
    explicit Variant(const wchar_t* text) : Variant{Bstr{text}} {}
    explicit Variant(IDispatch* object) noexcept : Variant{of_type(VT_DISPATCH)} {
        pdispVal = ComPtr<IDispatch>{object}.detach();
    }
    explicit Variant(IUnknown* object) noexcept : Variant{of_type(VT_UNKNOWN)} {
        punkVal = ComPtr<IUnknown>{object}.detach();
    }
    explicit Variant(SafeArray array) : Variant{} {
        VARTYPE element = VT_EMPTY;
        detail::require_copied(SafeArrayGetVartype(array.get(), &element));
        vt = static_cast<VARTYPE>(VT_ARRAY | element);
        parray = array.detach();
    }

    // The zero value of a type.
    static Variant of_type(VARTYPE type) noexcept {
        Variant result;
        result.vt = type;
        return result;
    }
    static Variant null() noexcept { return of_type(VT_NULL); }
    // An omitted optional argument.
    static Variant missing() noexcept {
        Variant result = of_type(VT_ERROR);
        result.scode = DISP_E_PARAMNOTFOUND;
        return result;
    }

    VARIANT* get() noexcept { return this; }
    const VARIANT* get() const noexcept { return this; }

    void attach(const VARIANT& value) noexcept {
        VARIANT old = std::exchange(*get(), value);
        VariantClear(&old);
    }
    void reset() noexcept { attach(VARIANT{}); }
    VARIANT* put() noexcept {
        reset();
        return this;
    }
    [[nodiscard]] VARIANT detach() noexcept { return std::exchange(*get(), VARIANT{}); }
};

}  // namespace mqport
