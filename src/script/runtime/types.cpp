#include "runtime/types.hpp"

#include <fmt/core.h>

#include <idl/type_library.hpp>

#include "runtime/error.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

constexpr Type language_types[] = {
    {VT_VARIANT, "Variant"},
    {VT_BSTR, "String"},
    {VT_BOOL, "Boolean"},
    {VT_UI1, "Byte"},
    {VT_I2, "Integer"},
    {VT_I4, "Long"},
    {VT_I8, "LongLong"},
    {VT_R4, "Single"},
    {VT_R8, "Double"},
    {VT_CY, "Currency"},
    {VT_DATE, "Date"},
    {VT_DISPATCH, "Object"},
    {VT_DISPATCH, "TextStream"},
    {VT_DISPATCH, "Dictionary", nullptr, "Scripting.Dictionary"},
    {VT_DISPATCH, "FileSystemObject", nullptr, "Scripting.FileSystemObject"},
};

/// TypeName gives these objects' interfaces, where a declaration names their classes.
constexpr std::pair<std::string_view, Type> regexp_types[] = {
    {"RegExp", {VT_DISPATCH, "IRegExp2", nullptr, "VBScript.RegExp"}},
    {"MatchCollection", {VT_DISPATCH, "IMatchCollection2"}},
    {"Match", {VT_DISPATCH, "IMatch2"}},
    {"SubMatches", {VT_DISPATCH, "ISubMatches"}},
};

// clang-format off
constexpr std::pair<VARTYPE, const char*> undeclarable_types[] = {
    {VT_EMPTY, "Empty"}, {VT_NULL, "Null"}, {VT_ERROR, "Error"}, {VT_DECIMAL, "Decimal"}, {VT_I1, "SByte"},
    {VT_UI2, "UInteger"}, {VT_UI4, "ULong"}, {VT_UI8, "ULongLong"}};
// clang-format on

}  // namespace

std::optional<Type> find_type(std::string_view name) {
    for (const std::string_view library : {"MSMQ.", "Scripting.", "VBScript_RegExp_55."}) {
        if (is_same_name(name.substr(0, library.size()), library)) name.remove_prefix(library.size());
    }
    for (const Type& type : language_types) {
        if (is_same_name(type.name, name)) return type;
    }
    for (const auto& [declared, type] : regexp_types) {
        if (is_same_name(declared, name)) return type;
    }
    for (const auto& each : type_library::classes) {
        if (is_same_name(each.name, name))
            return Type{VT_DISPATCH, each.name, each.default_interface, {}, each.clsid};
    }
    for (const auto& each : type_library::interfaces) {
        if (is_same_name(each.name, name)) return Type{VT_DISPATCH, each.name, each.iid};
    }
    for (const char* each : type_library::enumerations) {
        if (is_same_name(each, name)) return Type{VT_I4, each};
    }
    return std::nullopt;
}

std::string type_name(VARTYPE type) {
    if (type & VT_ARRAY) return type_name(static_cast<VARTYPE>(type & VT_TYPEMASK)) + "()";
    for (const Type& each : language_types) {
        if (each.vartype == type) return std::string{each.name};
    }
    for (const auto& [vartype, name] : undeclarable_types) {
        if (vartype == type) return name;
    }
    return "Unknown";
}

std::string class_name(IUnknown* object) {
    if (const auto ours = implementation_of<HostObject>(object)) return std::string{ours->name()};
    // A class is declared after any that it extends, so the last match is the closest.
    const char* name = "Object";
    for (const auto& each : type_library::classes) {
        ComPtr<IUnknown> found;
        if (SUCCEEDED(object->QueryInterface(*each.default_interface, found.put_void()))) name = each.name;
    }
    return name;
}

Value conform(Value value, const Type& type) {
    if (type.vartype == VT_VARIANT) return value;
    if (type.vartype != VT_DISPATCH) return convert(value, type.vartype);
    if (IUnknown* object = value.object()) {
        ComPtr<IDispatch> wanted;
        if (type.iid && SUCCEEDED(object->QueryInterface(*type.iid, wanted.put_void()))) return Value{wanted};
        if (!type.iid && (type.name == "Object" || type.name == class_name(object))) return value;
    } else if (value.is_object()) {
        return value;
    }
    fail(value.is_object() ? Fault::type_mismatch : Fault::object_required,
         fmt::format("a variable declared As {} cannot hold {}.", type.name, describe(value)));
}

}  // namespace mqport::script
