#include "model.hpp"

#include <algorithm>

namespace mqport::idl {

const ValueType* find_value_type(std::string_view idl_name) {
    static constexpr ValueType types[] = {
        {"long", "LONG", "VT_I4", "lVal"},
        {"short", "short", "VT_I2", "iVal"},
        {"VARIANT_BOOL", "VARIANT_BOOL", "VT_BOOL", "boolVal"},
        {"HRESULT", "HRESULT", "VT_ERROR", "scode"},
        {"BSTR", "BSTR", "VT_BSTR", "bstrVal"},
        {"VARIANT", "VARIANT", "VT_VARIANT", ""},
    };
    for (const auto& type : types) {
        if (type.idl_name == idl_name) return &type;
    }
    return nullptr;
}

std::string Type::c_spelling() const {
    const auto* value = value_type();
    return (value ? std::string{value->c_name} : name) + std::string(pointers, '*');
}

std::string Method::vtable_name() const {
    switch (kind) {
        case MethodKind::get: return "get_" + name;
        case MethodKind::put: return "put_" + name;
        case MethodKind::putref: return "putref_" + name;
        case MethodKind::method: break;
    }
    return name;
}

const Parameter* Method::retval() const {
    return !parameters.empty() && parameters.back().retval ? &parameters.back() : nullptr;
}

bool Enumeration::holds_result_codes() const {
    constexpr std::int64_t facility_msmq = 0x00E;
    return std::all_of(members.begin(), members.end(),
                       [](const Constant& member) { return (member.value >> 16 & 0xFFF) == facility_msmq; });
}

const Interface* Library::find_interface(std::string_view interface_name) const {
    for (const auto& interface : interfaces) {
        if (interface.name == interface_name) return &interface;
    }
    return nullptr;
}

std::vector<const Method*> Library::all_methods(const Interface& interface) const {
    const auto* base = find_interface(interface.base);
    auto methods = base ? all_methods(*base) : std::vector<const Method*>{};
    for (const auto& method : interface.methods) methods.push_back(&method);
    return methods;
}

std::vector<Constant> Library::result_codes() const {
    std::vector<Constant> codes;
    for (const auto& [type, constant] : constants) {
        if (type == "HRESULT") codes.push_back(constant);
    }
    for (const auto& enumeration : enumerations) {
        if (!enumeration.holds_result_codes()) continue;
        codes.insert(codes.end(), enumeration.members.begin(), enumeration.members.end());
    }
    return codes;
}

}  // namespace mqport::idl
