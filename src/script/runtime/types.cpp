#include "runtime/types.hpp"

#include <fmt/core.h>

#include <idl/type_library.hpp>
#include <unordered_map>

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

constexpr std::pair<const char*, SHORT> number_constants[] = {
    {"vbtrue", -1}, {"vbfalse", 0}, {"vbusedefault", -2}, {"vbbinarycompare", 0}, {"vbtextcompare", 1},
    {"vbdatabasecompare", 2},
    {"vbempty", VT_EMPTY}, {"vbnull", VT_NULL}, {"vbinteger", VT_I2}, {"vblong", VT_I4}, {"vbsingle", VT_R4},
    {"vbdouble", VT_R8}, {"vbcurrency", VT_CY}, {"vbdate", VT_DATE}, {"vbstring", VT_BSTR},
    {"vbobject", VT_DISPATCH}, {"vberror", VT_ERROR}, {"vbboolean", VT_BOOL}, {"vbvariant", VT_VARIANT},
    {"vbdataobject", VT_UNKNOWN}, {"vbdecimal", VT_DECIMAL}, {"vbbyte", VT_UI1}, {"vbarray", VT_ARRAY},
    {"vbusesystem", 0}, {"vbusesystemdayofweek", 0}, {"vbsunday", 1}, {"vbmonday", 2}, {"vbtuesday", 3},
    {"vbwednesday", 4}, {"vbthursday", 5}, {"vbfriday", 6}, {"vbsaturday", 7},
    {"vbfirstjan1", 1}, {"vbfirstfourdays", 2}, {"vbfirstfullweek", 3},
    {"vbgeneraldate", 0}, {"vblongdate", 1}, {"vbshortdate", 2}, {"vblongtime", 3}, {"vbshorttime", 4},
    {"vbokonly", 0}, {"vbokcancel", 1}, {"vbabortretryignore", 2}, {"vbyesnocancel", 3}, {"vbyesno", 4},
    {"vbretrycancel", 5}, {"vbcritical", 16}, {"vbquestion", 32}, {"vbexclamation", 48}, {"vbinformation", 64},
    {"vbdefaultbutton1", 0}, {"vbdefaultbutton2", 256}, {"vbdefaultbutton3", 512}, {"vbdefaultbutton4", 768},
    {"vbapplicationmodal", 0}, {"vbsystemmodal", 4096},
    {"vbok", 1}, {"vbcancel", 2}, {"vbabort", 3}, {"vbretry", 4}, {"vbignore", 5}, {"vbyes", 6}, {"vbno", 7}};

constexpr std::pair<const char*, LONG> long_constants[] = {
    {"vbobjecterror", MAKE_HRESULT(SEVERITY_ERROR, FACILITY_ITF, 0)},
    {"vbblack", 0}, {"vbred", 0xFF}, {"vbgreen", 0xFF00}, {"vbyellow", 0xFFFF}, {"vbblue", 0xFF0000},
    {"vbmagenta", 0xFF00FF}, {"vbcyan", 0xFFFF00}, {"vbwhite", 0xFFFFFF}, {"vbmsgboxhelpbutton", 0x4000},
    {"vbmsgboxsetforeground", 0x10000}, {"vbmsgboxright", 0x80000}, {"vbmsgboxrtlreading", 0x100000}};

constexpr std::pair<const char*, std::wstring_view> string_constants[] = {
    {"vbcr", L"\r"}, {"vblf", L"\n"}, {"vbcrlf", L"\r\n"}, {"vbnewline", L"\r\n"}, {"vbtab", L"\t"},
    {"vbformfeed", L"\f"}, {"vbverticaltab", L"\v"}, {"vbnullchar", {L"\0", 1}}, {"vbnullstring", L""}};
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

std::optional<Value> find_msmq_constant(const std::string& name) {
    static const auto constants = [] {
        std::unordered_map<std::string, LONG> all{{"infinite", -1}};
        for (const auto& each : type_library::constants) all.emplace(folded(each.name), each.value);
        return all;
    }();
    const auto found = constants.find(name);
    return found == constants.end() ? std::nullopt : std::optional{Value{found->second}};
}

std::optional<Value> find_language_constant(const std::string& name) {
    if (!name.starts_with("vb")) return std::nullopt;
    for (const auto& [known, value] : long_constants) {
        if (name == known) return Value{value};
    }
    for (const auto& [known, value] : number_constants) {
        if (name == known) return Value{value};
    }
    for (const auto& [known, value] : string_constants) {
        if (name == known) return Value{value};
    }
    return std::nullopt;
}

}  // namespace mqport::script
