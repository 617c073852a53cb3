// Part of comutil.h: _variant_t.
#pragma once

#include <initializer_list>
#include <mqport/bstr_t.hpp>
#include <mqport/com_util.hpp>
#include <utility>

class _variant_t : public VARIANT {
public:
    _variant_t() noexcept : VARIANT{} {}
    _variant_t(const VARIANT& other) : _variant_t{} {
        _com_util::CheckError(VariantCopy(this, std::addressof(other)));
    }
    _variant_t(const VARIANT* other) : _variant_t{} {
        _com_util::CheckError(other ? VariantCopy(this, other) : E_POINTER);
    }
    _variant_t(const _variant_t& other) : _variant_t{static_cast<const VARIANT&>(other)} {}
    _variant_t(_variant_t&& other) noexcept : VARIANT{other.Detach()} {}
    _variant_t(VARIANT& other, bool make_copy) : _variant_t{} {
        if (make_copy) {
            _com_util::CheckError(VariantCopy(this, &other));
        } else {
            Attach(other);
        }
    }
    ~_variant_t() { VariantClear(this); }

    // A template, so that a pointer cannot become a Boolean.
    template <class Bool>
        requires std::is_same_v<Bool, bool>
    _variant_t(Bool value) noexcept : VARIANT{tagged(VT_BOOL)} {
        boolVal = value ? VARIANT_TRUE : VARIANT_FALSE;
    }
    _variant_t(char value) noexcept : VARIANT{tagged(VT_I1)} { cVal = value; }
    _variant_t(BYTE value) noexcept : VARIANT{tagged(VT_UI1)} { bVal = value; }
    _variant_t(unsigned short value) noexcept : VARIANT{tagged(VT_UI2)} { uiVal = value; }
    _variant_t(unsigned int value) noexcept : VARIANT{tagged(VT_UI4)} { ulVal = value; }
    _variant_t(mqport::Infinite value) noexcept : _variant_t{value.bits} {}
    _variant_t(long long value) noexcept : VARIANT{tagged(VT_I8)} { llVal = value; }
    _variant_t(unsigned long long value) noexcept : VARIANT{tagged(VT_UI8)} { ullVal = value; }
    _variant_t(float value) noexcept : VARIANT{tagged(VT_R4)} { fltVal = value; }
    _variant_t(const CY& value) noexcept : VARIANT{tagged(VT_CY)} { cyVal = value; }
    _variant_t(const DECIMAL& value) noexcept : _variant_t{} {
        decVal = value;
        vt = VT_DECIMAL;
    }
    _variant_t(short value, VARTYPE type = VT_I2) : VARIANT{tagged(type, {VT_I2, VT_BOOL})} {
        iVal = type == VT_BOOL && value ? VARIANT_TRUE : value;
    }
    _variant_t(double value, VARTYPE type = VT_R8) : VARIANT{tagged(type, {VT_R8, VT_DATE})} {
        dblVal = value;
    }
    // `int` is LONG here, so it gives VT_I4.
    _variant_t(int value, VARTYPE type = VT_I4) : VARIANT{tagged(type, {VT_I4, VT_INT, VT_ERROR, VT_BOOL})} {
        if (type == VT_BOOL) {
            boolVal = value ? VARIANT_TRUE : VARIANT_FALSE;
        } else {
            lVal = value;
        }
    }
    // `long` is both Windows's 32-bit type and int64_t. A value that needs more than 32 bits keeps them.
    _variant_t(long value, VARTYPE type = VT_I4) : _variant_t{static_cast<int>(value), type} {
        if (type == VT_I4 && !std::in_range<LONG>(value) && !std::in_range<ULONG>(value))
            *this = LONGLONG{value};
    }
    _variant_t(unsigned long value) noexcept : _variant_t{static_cast<ULONG>(value)} {
        if (!std::in_range<ULONG>(value)) *this = ULONGLONG{value};
    }

    _variant_t(const _bstr_t& text) : VARIANT{tagged(VT_BSTR)} { bstrVal = text.copy(); }
    _variant_t(const wchar_t* text) : _variant_t{} { SetString(text); }
    _variant_t(const char* utf8) : _variant_t{} { SetString(utf8); }
    _variant_t(IDispatch* object, bool add_reference = true) noexcept : VARIANT{tagged(VT_DISPATCH)} {
        pdispVal = object;
        if (object && add_reference) object->AddRef();
    }
    _variant_t(IUnknown* object, bool add_reference = true) noexcept : VARIANT{tagged(VT_UNKNOWN)} {
        punkVal = object;
        if (object && add_reference) object->AddRef();
    }
    template <class Identity>
    _variant_t(const _com_ptr_t<Identity>& object) noexcept : _variant_t{object.GetInterfacePtr()} {}
    template <mqport::detail::PropertyFor<_variant_t> Proxy>
    _variant_t(Proxy& property) : _variant_t(property.mqport_read()) {}
    template <mqport::detail::AtlText Text>
    _variant_t(const Text& text) : _variant_t{static_cast<typename Text::mqport_text>(text)} {}

    template <mqport::detail::AtlBstr Text>
    _variant_t& operator=(const Text& text) {
        return *this = _bstr_t{text.m_str, true};
    }
    _variant_t& operator=(_variant_t other) noexcept {
        std::swap<VARIANT>(*this, other);
        return *this;
    }

    // Lets `&_variant_t(1000L)` pass a temporary as an optional argument.
    _variant_t* operator&() noexcept { return this; }
    const _variant_t* operator&() const noexcept { return this; }

    operator bool() const { return as(VT_BOOL).boolVal != VARIANT_FALSE; }
    operator char() const { return as(VT_I1).cVal; }
    operator BYTE() const { return as(VT_UI1).bVal; }
    operator short() const { return as(VT_I2).iVal; }
    operator unsigned short() const { return as(VT_UI2).uiVal; }
    operator int() const { return as(VT_I4).lVal; }
    operator unsigned int() const { return as(VT_UI4).ulVal; }
    operator long() const { return as_long<long, LONG>(VT_I4, VT_I8); }
    operator unsigned long() const { return as_long<unsigned long, ULONG>(VT_UI4, VT_UI8); }
    operator long long() const { return as(VT_I8).llVal; }
    operator unsigned long long() const { return as(VT_UI8).ullVal; }
    operator float() const { return as(VT_R4).fltVal; }
    operator double() const { return as(VT_R8).dblVal; }
    operator CY() const { return as(VT_CY).cyVal; }
    operator DECIMAL() const { return as(VT_DECIMAL).decVal; }
    // These two add a reference, which the caller releases.
    operator IDispatch*() const { return as(VT_DISPATCH).Detach().pdispVal; }
    operator IUnknown*() const { return as(VT_UNKNOWN).Detach().punkVal; }

    // Equal in both type and value. A template, so that `value == 5` does not convert `value` instead.
    template <class Other>
        requires std::is_convertible_v<const Other&, _variant_t>
    bool operator==(const Other& other) const {
        return equals(other);
    }

    void Clear() { _com_util::CheckError(VariantClear(this)); }
    void Attach(VARIANT& other) {
        if (&other == this) return;
        Clear();
        GetVARIANT() = std::exchange(other, VARIANT{});
    }
    VARIANT Detach() noexcept { return std::exchange(GetVARIANT(), VARIANT{}); }
    VARIANT& GetVARIANT() noexcept { return *this; }
    VARIANT* GetAddress() {
        Clear();
        return this;
    }
    void ChangeType(VARTYPE type, const _variant_t* source = nullptr) {
        _com_util::CheckError(VariantChangeType(this, source ? source : this, 0, type));
    }
    void SetString(const char* utf8) { adopt_string(_com_util::ConvertStringToBSTR(utf8)); }
    void SetString(const wchar_t* text) {
        BSTR string = SysAllocString(text);
        if (text && !string) _com_issue_error(E_OUTOFMEMORY);
        adopt_string(string);
    }

private:
    static VARIANT tagged(VARTYPE type) noexcept {
        VARIANT value{};
        value.vt = type;
        return value;
    }

    static VARIANT tagged(VARTYPE type, std::initializer_list<VARTYPE> allowed) {
        for (const VARTYPE candidate : allowed) {
            if (type == candidate) return tagged(type);
        }
        _com_issue_error(E_INVALIDARG);
    }

    void adopt_string(BSTR string) noexcept {
        _variant_t old = std::move(*this);
        vt = VT_BSTR;
        bstrVal = string;
    }

    _variant_t as(VARTYPE type) const {
        _variant_t result;
        result.ChangeType(type, this);
        return result;
    }

    // The 32-bit result that Windows would give, or the 64-bit one where Windows would overflow.
    template <class Long, class Narrow>
    Long as_long(VARTYPE narrow_type, VARTYPE wide_type) const {
        _variant_t narrow;
        const HRESULT result = VariantChangeType(&narrow, this, 0, narrow_type);
        if (result == DISP_E_OVERFLOW && sizeof(Long) > sizeof(Narrow)) {
            return static_cast<Long>(as(wide_type).llVal);
        }
        _com_util::CheckError(result);
        return static_cast<Narrow>(narrow.lVal);
    }

    bool equals(const _variant_t& other) const {
        if (vt != other.vt) return false;
        if (vt & (VT_ARRAY | VT_BYREF)) return byref == other.byref;
        switch (vt) {
            case VT_EMPTY:
            case VT_NULL: return true;
            case VT_ERROR: return scode == other.scode;
            case VT_BOOL: return !boolVal == !other.boolVal;
            case VT_R4: return fltVal == other.fltVal;
            case VT_R8:
            case VT_DATE: return dblVal == other.dblVal;
            case VT_CY: return cyVal.int64 == other.cyVal.int64;
            case VT_UNKNOWN:
            case VT_DISPATCH: return punkVal == other.punkVal;
            case VT_BSTR: return bytes_of(bstrVal) == bytes_of(other.bstrVal);
            case VT_DECIMAL: return _bstr_t{*this} == _bstr_t{other};
            default: return as(VT_I8).llVal == other.as(VT_I8).llVal;
        }
    }

    static std::string_view bytes_of(BSTR string) noexcept {
        return {reinterpret_cast<const char*>(string), SysStringByteLen(string)};
    }
};

inline _bstr_t::_bstr_t(const _variant_t& value) : _bstr_t{static_cast<const VARIANT&>(value)} {}

// An omitted optional argument.
inline _variant_t vtMissing{DISP_E_PARAMNOTFOUND, VT_ERROR};
