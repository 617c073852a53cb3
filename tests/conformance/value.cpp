#include "value.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <mqport/catch.hpp>
#include <mqport/testing_steps.hpp>
#include <sstream>
#include <stdexcept>

namespace conformance {
namespace {

using mqport::Variant;

std::wstring widened(const std::string& ascii) { return {ascii.begin(), ascii.end()}; }

const VARIANT& typed(const Value& value, int type) {
    if (value->vt == type) return *value.ptr();
    std::ostringstream complaint;
    complaint << "expected VARIANT type " << type << " but have " << value;
    throw std::runtime_error{complaint.str()};
}

Bytes bytes_of(BSTR text) {
    const auto* first = reinterpret_cast<const BYTE*>(text);
    return {first, first + SysStringByteLen(text)};
}

void print_bytes(std::ostream& out, const Bytes& bytes) {
    out << bytes.size() << " bytes" << std::hex;
    for (std::size_t i = 0; i < std::min<std::size_t>(bytes.size(), 32); ++i) out << ' ' << int{bytes[i]};
}

void print_text(std::ostream& out, BSTR text) {
    if (SysStringByteLen(text) % sizeof(OLECHAR) != 0) return print_bytes(out << "BSTR of ", bytes_of(text));
    out << '"' << std::hex;
    for (const wchar_t character : mqport::view_of(text).substr(0, 300)) {
        if (character >= L' ' && character <= L'~') {
            out << static_cast<char>(character);
        } else {
            out << "\\u{" << static_cast<std::uint32_t>(character) << '}';
        }
    }
    out << '"';
}

std::uint64_t bits_of(const VARIANT& value) {
    switch (value.vt) {
        case VT_EMPTY:
        case VT_NULL: return 0;
        case VT_I1:
        case VT_UI1: return value.bVal;
        case VT_I2:
        case VT_UI2:
        case VT_BOOL: return value.uiVal;
        case VT_I4:
        case VT_UI4:
        case VT_R4:
        case VT_ERROR: return value.ulVal;
        default: return value.ullVal;
    }
}

/// What a step of the kit gives, or its failure as a value.
template <class Step>
Value outcome_of(IDispatch* object, const std::string& name, Step step) {
    if (!object) throw std::runtime_error{"there is no object to ask for " + name};
    try {
        Variant result;
        *result.put() = step().Detach();
        return Value{std::move(result)};
    } catch (const mqport::testing::StepFailed& failed) {
        return failure(failed.code());
    }
}

Value invoke_by_name(IDispatch* object, const std::string& name, WORD flags,
                     std::initializer_list<Value> arguments, Properties named = {}) {
    std::vector<VARIANT> values;
    std::vector<std::string> names;
    for (const Value& argument : arguments) values.push_back(*argument.ptr());
    for (const Property& argument : named) {
        names.push_back(argument.name);
        values.push_back(*argument.value.ptr());
    }
    return outcome_of(object, name,
                      [&] { return mqport::testing::invoke_member(object, name, flags, values, names); });
}

}  // namespace

Value::Value() : variant_{Variant::missing()} {}
Value::Value(Variant variant) : variant_{std::move(variant)} {}
Value::Value(bool value) : variant_{value} {}
Value::Value(LONG value) : variant_{value} {}
Value::Value(const char* ascii) : Value{widened(ascii)} {}
Value::Value(const std::string& ascii) : Value{widened(ascii)} {}
Value::Value(const wchar_t* text) : variant_{text} {}
Value::Value(const std::wstring& text) : variant_{std::wstring_view{text}} {}
Value::Value(const Bytes& bytes) : variant_{mqport::SafeArray::from_bytes(bytes.data(), bytes.size())} {}

Value Value::of(VARTYPE type, std::uint64_t bits) {
    Variant variant = Variant::of_type(type);
    variant.ullVal = bits;
    return Value{std::move(variant)};
}

Value Value::by_reference() const {
    Variant reference = Variant::of_type(variant_.vt | VT_BYREF);
    reference.byref = &variant_.ullVal;
    return Value{std::move(reference)};
}

LONG Value::number() const { return typed(*this, VT_I4).lVal; }
std::uint64_t Value::big_number() const { return typed(*this, VT_UI8).ullVal; }
BSTR Value::bstr() const { return typed(*this, VT_BSTR).bstrVal; }
IDispatch* Value::object() const { return typed(*this, VT_DISPATCH).pdispVal; }

std::string Value::text() const {
    const _bstr_t copy{bstr(), true};
    const char* narrow = copy;
    return narrow ? narrow : "";
}

Bytes Value::bytes() const {
    const SAFEARRAY* array = typed(*this, VT_ARRAY | VT_UI1).parray;
    const auto* first = static_cast<const BYTE*>(array->pvData);
    return {first, first + array->rgsabound[0].cElements};
}

std::vector<Value> Value::elements() const {
    const SAFEARRAY* array = typed(*this, VT_ARRAY | VT_VARIANT).parray;
    std::vector<Value> result;
    for (ULONG i = 0; i < array->rgsabound[0].cElements; ++i)
        result.emplace_back(Variant{static_cast<const VARIANT*>(array->pvData)[i]});
    return result;
}

bool operator==(const Value& one, const Value& other) {
    if (one->vt != other->vt) return false;
    if (one->vt == VT_BSTR) return bytes_of(one.bstr()) == bytes_of(other.bstr());
    if (one->vt == (VT_ARRAY | VT_UI1)) return one.bytes() == other.bytes();
    // A DATE counts days, so the same second can differ in its last bits. This allows a millisecond.
    if (one->vt == VT_DATE) return std::abs(one->date - other->date) < 1e-8;
    return bits_of(*one.ptr()) == bits_of(*other.ptr());
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
    std::ostringstream text;
    switch (value->vt) {
        case VT_EMPTY: text << "Empty"; break;
        case VT_NULL: text << "Null"; break;
        case VT_I4: text << value->lVal << " (0x" << std::hex << value->lVal << ')'; break;
        case VT_BOOL: text << "Boolean " << value->boolVal; break;
        case VT_DATE: text << "Date " << std::setprecision(14) << value->date; break;
        case VT_BSTR: print_text(text, value.bstr()); break;
        case VT_ARRAY | VT_UI1: print_bytes(text, value.bytes()); break;
        case VT_DISPATCH: text << (value.object() ? "an object" : "Nothing"); break;
        case VT_ERROR: text << mqport::hresult_name(value->scode) << " 0x" << std::hex << value->scode; break;
        default: text << bits_of(*value.ptr()) << " of type " << value->vt;
    }
    return out << text.str();
}

Value i2(SHORT value) { return Value{Variant{value}}; }
Value ui8(std::uint64_t value) { return Value::of(VT_UI8, value); }
Value real(double value) { return Value{Variant{value}}; }
Value failure(HRESULT code) { return Value::of(VT_ERROR, static_cast<ULONG>(code)); }

void must(HRESULT result) {
    if (result != S_OK) throw std::runtime_error{Catch::Detail::stringify(mqport::testing::Hr{result})};
}

Value get(IDispatch* object, const std::string& path) {
    return outcome_of(object, path, [&] { return mqport::testing::get_property(object, path); });
}

HRESULT put(IDispatch* object, const std::string& name, const Value& value) {
    const WORD flags = value->vt == VT_DISPATCH ? DISPATCH_PROPERTYPUTREF : DISPATCH_PROPERTYPUT;
    const Value result = invoke_by_name(object, name, flags, {value});
    return result->vt == VT_ERROR ? result->scode : S_OK;
}

void put_all(IDispatch* object, Properties properties) {
    for (const auto& [name, value] : properties) must(put(object, name, value));
}

Value call(IDispatch* object, const std::string& name, std::initializer_list<Value> arguments,
           Properties named) {
    return invoke_by_name(object, name, DISPATCH_METHOD, arguments, named);
}

DISPID dispid_of(IDispatch* object, const std::string& name) {
    std::wstring wide = widened(name);
    LPOLESTR names[] = {wide.data()};
    DISPID id = DISPID_UNKNOWN;
    must(object->GetIDsOfNames(IID_NULL, names, 1, 0, &id));
    return id;
}

void check_value(const std::string& what, const Value& actual, const Value& expected,
                 std::source_location where) {
    INFO(what << " at " << where.file_name() << ':' << where.line());
    CHECK(actual == expected);
}

void expect(IDispatch* object, Properties expected, std::source_location where) {
    for (const auto& [path, value] : expected) check_value(path, get(object, path), value, where);
}

}  // namespace conformance
