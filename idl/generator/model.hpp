// What an IDL file declares, after checking. The writers read only this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mqport::idl {

/// 32 hexadecimal digits, in the order they are written.
struct Uuid {
    std::string digits;
    bool operator==(const Uuid&) const = default;
};

/// A type that Automation passes by value, and where a VARIANT keeps it.
struct ValueType {
    std::string_view idl_name;
    std::string_view c_name;
    std::string_view vartype;
    std::string_view variant_field;  // Empty for VARIANT itself.
};

const ValueType* find_value_type(std::string_view idl_name);

struct Type {
    std::string name;
    int pointers = 0;

    /// Null for an interface.
    const ValueType* value_type() const { return find_value_type(name); }
    /// As C spells it: MIDL's long is 32 bits, so it becomes LONG.
    std::string c_spelling() const;
};

struct Parameter {
    std::string name;
    Type type;
    bool optional = false;
    bool retval = false;
};

enum class MethodKind { method, get, put, putref };

struct Method {
    std::string name;  // As scripts see it: "Label".
    MethodKind kind = MethodKind::method;
    std::int32_t dispid = 0;
    std::vector<Parameter> parameters;

    /// As C and C++ see it: "get_Label".
    std::string vtable_name() const;
    const Parameter* retval() const;
};

struct Interface {
    std::string name;
    std::string base;
    Uuid uuid;
    bool dispatch_only = false;  // A dispinterface: its methods have no vtable slots.
    std::vector<Method> methods;

    std::string iid_name() const { return (dispatch_only ? "DIID_" : "IID_") + name; }
};

struct Coclass {
    struct Member {
        std::string interface_name;
        bool is_default = false;
        bool is_source = false;
    };
    std::string name;
    Uuid uuid;
    std::vector<Member> members;
};

struct Constant {
    std::string name;
    std::int64_t value = 0;
};

struct TypedConstant {
    std::string type;
    Constant constant;
};

struct Enumeration {
    std::string name;
    std::vector<Constant> members;

    /// True when every member is an HRESULT of FACILITY_MSMQ.
    bool holds_result_codes() const;
};

struct Library {
    std::string name;
    Uuid uuid;
    std::vector<TypedConstant> constants;
    std::vector<Enumeration> enumerations;
    std::vector<Interface> interfaces;  // Each after its base.
    std::vector<Coclass> coclasses;

    const Interface* find_interface(std::string_view interface_name) const;
    /// The methods of an interface and of its bases short of IDispatch, in vtable order.
    std::vector<const Method*> all_methods(const Interface& interface) const;
    /// Every HRESULT, whether declared as a constant or in an enumeration.
    std::vector<Constant> result_codes() const;
};

}  // namespace mqport::idl
