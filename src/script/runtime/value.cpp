#include "runtime/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "runtime/automation.hpp"
#include "runtime/error.hpp"
#include "runtime/types.hpp"

namespace mqport::script {
namespace {

char* element_address(SAFEARRAY& array, std::size_t offset) {
    return static_cast<char*>(array.pvData) + offset * array.cbElements;
}

Array array_from(SAFEARRAY* source, VARTYPE element) {
    if (!source) return {element, {}};
    const std::span<const SAFEARRAYBOUND> last_first{&source->rgsabound[0], source->cDims};
    Array array{element, {last_first.rbegin(), last_first.rend()}};
    if (element == VT_UI1) {
        std::copy_n(element_address(*source, 0), array.size(), array.byte_data());
        return array;
    }
    for (std::size_t i = 0; i < array.size(); ++i) {
        VARIANT reference{};
        reference.vt = static_cast<VARTYPE>(VT_BYREF | element);
        reference.byref = element_address(*source, i);
        Variant item;
        check(VariantCopyInd(&item, &reference));
        array.set(i, Value{std::move(item)});
    }
    return array;
}

Variant nested_variant(const Value& value, int depth) {
    if (const Text* text = value.text()) return Variant{text->view()};
    const Array* array = value.array();
    if (!array) return *value.scalar();
    if (depth == most_passed_array_depth) {
        fail(Fault::stack_space,
             fmt::format("an object takes arrays nested at most {} deep.", most_passed_array_depth));
    }
    const VARTYPE element = array->element();
    Variant result = Variant::of_type(value.type());
    if (array->bounds().empty()) return result;
    result.parray =
        SafeArrayCreate(element, static_cast<UINT>(array->bounds().size()), array->bounds().data());
    if (!result.parray) throw std::bad_alloc{};
    if (element == VT_UI1) {
        std::ranges::copy(array->bytes(), element_address(*result.parray, 0));
        return result;
    }
    for (std::size_t i = 0; i < array->size(); ++i) {
        const VARIANT item = nested_variant(array->get(i), depth + 1).detach();
        const bool is_whole = element == VT_VARIANT || element == VT_DECIMAL;
        std::memcpy(element_address(*result.parray, i),
                    is_whole ? static_cast<const void*>(&item) : &item.llVal, result.parray->cbElements);
    }
    return result;
}

HRESULT change_type(const Value& value, VARTYPE type, Variant& result) {
    if (value.array()) return DISP_E_TYPEMISMATCH;
    result = to_variant(value);
    return VariantChangeType(&result, &result, VARIANT_ALPHABOOL, type);
}

}  // namespace

Value::Value(Variant variant) {
    if (variant.vt == VT_BSTR) {
        const std::string_view bytes{reinterpret_cast<const char*>(variant.bstrVal),
                                     SysStringByteLen(variant.bstrVal)};
        held_ = Text{from_bstr_bytes(view_of(variant.bstrVal), bytes)};
    } else if (variant.vt & VT_ARRAY) {
        held_ = std::make_shared<Array>(array_from(variant.parray, variant.vt & VT_TYPEMASK));
    } else {
        held_ = std::move(variant);
    }
}

Value::Value(Array array) : held_{std::make_shared<Array>(std::move(array))} {}

Value Value::date(DATE date) { return convert(Value{date}, VT_DATE); }

VARTYPE Value::type() const noexcept {
    if (const Variant* variant = scalar()) return variant->vt;
    return static_cast<VARTYPE>(text() ? VT_BSTR : VT_ARRAY | array()->element());
}

bool Value::is_missing() const noexcept {
    return type() == VT_ERROR && scalar()->scode == DISP_E_PARAMNOTFOUND;
}

const Array* Value::array() const noexcept {
    const auto* shared = boost::variant2::get_if<2>(&held_);
    return shared ? shared->get() : nullptr;
}

Array& Value::own_array() {
    auto& shared = boost::variant2::get<2>(held_);
    if (shared.use_count() > 1) shared = std::make_shared<Array>(*shared);
    return *shared;
}

Value initial_value(VARTYPE type) { return type == VT_VARIANT ? Value{} : Value{Variant::of_type(type)}; }

Variant to_variant(const Value& value) { return nested_variant(value, 0); }

Value plain(Value value) {
    constexpr int most_default_members = 32;
    for (int depth = 0; value.is_object(); ++depth) {
        if (depth == most_default_members) fail(Fault::type_mismatch, "the object's value is an object.");
        value = invoke(value, {}, DISPATCH_PROPERTYGET);
    }
    return value;
}

Value convert(const Value& value, VARTYPE type) {
    if (value.type() == type) return value;
    if (value.is_object() && type != VT_DISPATCH) return convert(plain(value), type);
    // Bytes are read as Windows lays a string out, which is not how wchar_t does here.
    if (value.type() == byte_array_type && type == VT_BSTR)
        return Value{from_utf16le(value.array()->bytes())};
    if (value.text() && type == byte_array_type) return Value{Array{to_utf16le(value.text()->view())}};
    Variant result;
    const HRESULT outcome = change_type(value, type, result);
    if (SUCCEEDED(outcome)) return Value{std::move(result)};
    if (outcome == E_OUTOFMEMORY) throw std::bad_alloc{};
    fail(value.is_null()              ? Fault::invalid_null
         : outcome == DISP_E_OVERFLOW ? Fault::overflow
                                      : Fault::type_mismatch,
         fmt::format("{} cannot be converted to {}.", describe(value), type_name(type)));
}

// NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a conversion to VT_BSTR gives text or throws.
Text to_text(const Value& value) { return value.text() ? *value.text() : *convert(value, VT_BSTR).text(); }

LONG to_long(const Value& value) {
    return value.type() == VT_I2 ? value.scalar()->iVal : convert(value, VT_I4).scalar()->lVal;
}

double to_double(const Value& value) { return convert(value, VT_R8).scalar()->dblVal; }
bool to_bool(const Value& value) { return convert(value, VT_BOOL).scalar()->boolVal != VARIANT_FALSE; }
DATE to_date(const Value& value) { return convert(value, VT_DATE).scalar()->date; }

bool is_convertible(const Value& value, VARTYPE type) {
    Variant result;
    return SUCCEEDED(change_type(value, type, result));
}

std::string type_name(const Value& value) {
    if (!value.is_object()) return type_name(value.type());
    return value.object() ? class_name(value.object()) : "Nothing";
}

std::string describe(const Value& value) {
    if (const Text* text = value.text()) return "the String " + quote(text->view());
    if (value.array()) return "an array";
    if (value.is_missing()) return "an omitted argument";
    if (value.object()) return "the " + type_name(value);
    if (value.is_empty() || value.is_object() || !is_convertible(value, VT_BSTR)) return type_name(value);
    return fmt::format("the {} {}", type_name(value), to_utf8(to_text(value).view()));
}

}  // namespace mqport::script
