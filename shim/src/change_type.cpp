#include <fmt/core.h>
#include <oleauto.h>

#include <cfloat>
#include <cmath>
#include <comkit/vartype.hpp>
#include <mqport/owned.hpp>
#include <optional>

#include "date.hpp"
#include "decimal.hpp"
#include "guard.hpp"
#include "scanner.hpp"

namespace mqport::shim {
namespace {

constexpr int currency_scale = 4;
// An object's default value may be another object, or the same one.
constexpr int most_default_values = 32;

[[noreturn]] void type_mismatch() { throw Refusal{DISP_E_TYPEMISMATCH}; }

std::optional<IntegerType> integer_type(VARTYPE type) {
    switch (type) {
        case VT_I1:
        case VT_I2:
        case VT_I4:
        case VT_INT:
        case VT_I8: return IntegerType{size_of_value(type) * 8, true};
        case VT_UI1:
        case VT_UI2:
        case VT_UI4:
        case VT_UINT:
        case VT_UI8: return IntegerType{size_of_value(type) * 8, false};
        default: return std::nullopt;
    }
}

std::optional<double> real_in(const VARIANT& value) {
    if (value.vt == VT_R4) return value.fltVal;
    if (value.vt == VT_R8 || value.vt == VT_DATE) return value.dblVal;
    return std::nullopt;
}

int significant_digits(const VARIANT& real) { return real.vt == VT_R4 ? 7 : 15; }

// Parsing stops at the first null, as it does for a C string.
std::wstring_view text_in(const VARIANT& value) { return value.bstrVal ? value.bstrVal : L""; }

// A floating-point value is rounded to `scale` places; any other is exact.
Decimal number_in(const VARIANT& value, int scale = 0) {
    if (const auto real = real_in(value)) return decimal_from_real(*real, std::chars_format::fixed, scale);
    switch (value.vt) {
        case VT_EMPTY: return {};
        case VT_I1: return decimal_from_signed(static_cast<signed char>(value.cVal));
        case VT_I2:
        case VT_BOOL: return decimal_from_signed(value.iVal);
        case VT_I4:
        case VT_INT: return decimal_from_signed(value.lVal);
        case VT_I8: return decimal_from_signed(value.llVal);
        case VT_UI1: return decimal_from_unsigned(value.bVal);
        case VT_UI2: return decimal_from_unsigned(value.uiVal);
        case VT_UI4:
        case VT_UINT: return decimal_from_unsigned(value.ulVal);
        case VT_UI8: return decimal_from_unsigned(value.ullVal);
        case VT_CY: return decimal_from_signed(value.cyVal.int64, -currency_scale);
        case VT_DECIMAL: return decimal_from_automation(value.decVal);
        case VT_BSTR: return parse_decimal(text_in(value));
        default: type_mismatch();
    }
}

double double_in(const VARIANT& value) {
    const auto real = real_in(value);
    return real ? *real : to_double(number_in(value));
}

Variant as_integer(const VARIANT& value, VARTYPE type, IntegerType layout) {
    Variant result = Variant::of_type(type);
    // A change of signedness alone keeps the bits, so that a DWORD such as INFINITE can fill a LONG.
    if (const auto from = integer_type(value.vt); from && from->bits == layout.bits) {
        memcpy(&result.llVal, &value.llVal, size_of_value(type));
        return result;
    }
    // True is all ones in unsigned types too.
    const auto bits = value.vt == VT_BOOL ? static_cast<std::uint64_t>(value.boolVal)
                                          : to_integer(number_in(value), layout);
    switch (layout.bits) {
        case 8: result.bVal = static_cast<BYTE>(bits); break;
        case 16: result.uiVal = static_cast<USHORT>(bits); break;
        case 32: result.ulVal = static_cast<ULONG>(bits); break;
        default: result.ullVal = bits;
    }
    return result;
}

Variant as_float(const VARIANT& value) {
    const double real = double_in(value);
    if (std::abs(real) > FLT_MAX) throw Refusal{DISP_E_OVERFLOW};
    Variant result = Variant::of_type(VT_R4);
    result.fltVal = static_cast<float>(real);
    return result;
}

Variant as_currency(const VARIANT& value) {
    Variant result = Variant::of_type(VT_CY);
    result.cyVal.int64 =
        static_cast<LONGLONG>(to_integer(number_in(value, currency_scale), {64, true}, currency_scale));
    return result;
}

Variant as_decimal(const VARIANT& value) {
    const auto real = real_in(value);
    Variant result;
    result.decVal =
        to_automation(real ? decimal_from_real(*real, std::chars_format::general, significant_digits(value))
                           : number_in(value));
    result.vt = VT_DECIMAL;  // Last, because the DECIMAL overlaps it.
    return result;
}

Variant as_date(const VARIANT& value) {
    Variant result = Variant::of_type(VT_DATE);
    result.date = value.vt == VT_BSTR ? parse_date(text_in(value)) : double_in(value);
    if (!is_valid_date(result.date)) throw Refusal{DISP_E_OVERFLOW};
    return result;
}

Variant as_boolean(const VARIANT& value) {
    if (value.vt == VT_BSTR) {
        const std::wstring_view text = text_in(value);
        if (equal_in_any_case(text, L"True") || text == L"#TRUE#") return Variant{true};
        if (equal_in_any_case(text, L"False") || text == L"#FALSE#") return Variant{false};
    }
    return Variant{double_in(value) != 0};
}

std::string text_for(const VARIANT& value, LCID locale, USHORT flags) {
    if (value.vt == VT_EMPTY) return "";
    if (value.vt == VT_BOOL && (flags & (VARIANT_ALPHABOOL | VARIANT_LOCALBOOL)))
        return value.boolVal ? "True" : "False";
    if (value.vt == VT_DATE) {
        return format_date(value.date,
                           locale == LOCALE_INVARIANT ? DateStyle::invariant : DateStyle::united_states);
    }
    if (const auto real = real_in(value))
        return *real == 0 ? "0" : fmt::format("{:.{}G}", *real, significant_digits(value));
    return to_text(number_in(value));
}

// Another locale would read "1,5" or "1/2/2003" differently, so it is refused rather than guessed at.
void require_known_locale(LCID locale) {
    constexpr LCID english = 0x0009;
    constexpr LCID united_states = 0x0409;
    constexpr LCID language_mask = 0xFFFF;
    switch (locale & language_mask) {
        case LOCALE_NEUTRAL:
        case LOCALE_INVARIANT:
        case LOCALE_USER_DEFAULT:
        case LOCALE_SYSTEM_DEFAULT:
        case english:
        case united_states: return;
        default: throw Refusal{DISP_E_UNKNOWNLCID};
    }
}

Variant as_scalar(const VARIANT& value, VARTYPE type, LCID locale, USHORT flags) {
    if (value.vt == VT_NULL || value.vt == VT_ERROR) type_mismatch();
    if (type == VT_EMPTY || type == VT_NULL) return Variant::of_type(type);
    if (value.vt == VT_BSTR || type == VT_BSTR) require_known_locale(locale);
    if (const auto layout = integer_type(type)) return as_integer(value, type, *layout);
    switch (type) {
        case VT_R4: return as_float(value);
        case VT_R8: return Variant{double_in(value)};
        case VT_CY: return as_currency(value);
        case VT_DECIMAL: return as_decimal(value);
        case VT_DATE: return as_date(value);
        case VT_BOOL: return as_boolean(value);
        case VT_BSTR: {
            const std::string ascii = text_for(value, locale, flags);
            return Variant{std::wstring(ascii.begin(), ascii.end())};
        }
        default: type_mismatch();
    }
}

// Arrays convert only between bytes and a BSTR that holds them.
Variant across_arrays(const VARIANT& value, VARTYPE type) {
    if (value.vt == VT_BSTR && type == byte_array_type) {
        return Variant{SafeArray::from_bytes(value.bstrVal, SysStringByteLen(value.bstrVal))};
    }
    if (value.vt != byte_array_type || type != VT_BSTR) type_mismatch();
    if (SafeArrayGetDim(value.parray) != 1 || SafeArrayGetElemsize(value.parray) != 1)
        throw Refusal{E_INVALIDARG};
    return Variant{Bstr::from_bytes(value.parray->pvData, value.parray->rgsabound[0].cElements)};
}

Variant as_object(const VARIANT& value, VARTYPE type) {
    if (value.vt != VT_UNKNOWN && value.vt != VT_DISPATCH) type_mismatch();
    void* object = nullptr;
    if (value.punkVal)
        check(value.punkVal->QueryInterface(type == VT_DISPATCH ? IID_IDispatch : IID_IUnknown, &object));
    Variant result = Variant::of_type(type);
    result.punkVal = static_cast<IUnknown*>(object);
    return result;
}

Variant default_value_of(Variant value, LCID locale) {
    for (int depth = 0; value.vt == VT_DISPATCH; ++depth) {
        if (!value.pdispVal || depth == most_default_values) type_mismatch();
        DISPPARAMS none{};
        Variant next;
        const HRESULT result = value.pdispVal->Invoke(DISPID_VALUE, IID_NULL, locale, DISPATCH_PROPERTYGET,
                                                      &none, &next, nullptr, nullptr);
        if (FAILED(result)) throw Refusal{result == E_OUTOFMEMORY ? result : DISP_E_TYPEMISMATCH};
        check(VariantCopyInd(&next, &next));
        value = std::move(next);
    }
    return value;
}

Variant changed(const VARIANT& source, VARTYPE type, LCID locale, USHORT flags) {
    if (!is_variant_type(type)) throw Refusal{DISP_E_BADVARTYPE};
    if (source.vt == type && (type & VT_BYREF)) return Variant{source};
    if (type & VT_BYREF) type_mismatch();

    Variant value;
    check(VariantCopyInd(&value, &source));
    if (value.vt == type) return value;
    if (type == VT_UNKNOWN || type == VT_DISPATCH) return as_object(value, type);
    if (value.vt == VT_DISPATCH && type != VT_EMPTY && type != VT_NULL) {
        if (flags & VARIANT_NOVALUEPROP) type_mismatch();
        value = default_value_of(std::move(value), locale);
        if (value.vt == type) return value;
    }
    if ((value.vt | type) & VT_ARRAY) return across_arrays(value, type);
    return as_scalar(value, type, locale, flags);
}

}  // namespace
}  // namespace mqport::shim

HRESULT VariantChangeTypeEx(VARIANTARG* destination, const VARIANTARG* source, LCID locale, USHORT flags,
                            VARTYPE type) noexcept {
    using namespace mqport::shim;
    if (!destination || !source) return E_INVALIDARG;
    return guarded([&] {
        mqport::Variant result = changed(*source, type, locale, flags);
        check(VariantClear(destination));
        *destination = result.detach();
    });
}

HRESULT VariantChangeType(VARIANTARG* destination, const VARIANTARG* source, USHORT flags,
                          VARTYPE type) noexcept {
    return VariantChangeTypeEx(destination, source, LOCALE_USER_DEFAULT, flags, type);
}
