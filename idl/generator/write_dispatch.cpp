// The tables that comkit/dispatch.hpp describes.
#include <map>
#include <sstream>

#include "writers.hpp"

namespace mqport::idl {
namespace {

std::string_view invoke_flag(MethodKind kind) {
    switch (kind) {
        case MethodKind::get: return "DISPATCH_PROPERTYGET";
        case MethodKind::put: return "DISPATCH_PROPERTYPUT";
        case MethodKind::putref: return "DISPATCH_PROPERTYPUTREF";
        case MethodKind::method: break;
    }
    return "DISPATCH_METHOD";
}

std::string_view vartype_of(const Type& type) {
    if (const auto* value = type.value_type()) return value->vartype;
    return type.name == "IUnknown" ? "VT_UNKNOWN" : "VT_DISPATCH";
}

/// The expression that hands the VARIANT a[index] to a method as this parameter.
std::string argument_from_variant(const Parameter& parameter, std::size_t index) {
    const auto variant = "a[" + std::to_string(index) + ']';
    const auto& type = parameter.type;
    if (const auto* value = type.value_type()) {
        const auto field = value->variant_field.empty() ? "" : '.' + std::string{value->variant_field};
        return (type.pointers > 0 ? "&" : "") + variant + field;
    }
    if (parameter.retval) return "ObjectResult<" + type.name + ">{" + variant + "}.put()";
    return "static_cast<" + type.name + "*>(" + variant + ".punkVal)";
}

/// Many methods take the same parameters, so each distinct list is written once.
class ParameterLists {
public:
    std::string name_for(const Method& method) {
        std::ostringstream rows;
        for (const auto& parameter : method.parameters) {
            if (parameter.retval) continue;
            rows << "{\"" << parameter.name << "\", " << vartype_of(parameter.type) << ", "
                 << (parameter.optional ? "true" : "false") << ", "
                 << (parameter.type.value_type() ? "nullptr" : "&IID_" + parameter.type.name) << "}, ";
        }
        if (rows.str().empty()) return "{}";
        return names_.emplace(rows.str(), "parameters_" + std::to_string(names_.size())).first->second;
    }

    void write(std::ostream& out) const {
        for (const auto& [rows, name] : names_)
            out << "constexpr Parameter " << name << "[] = {" << rows << "};\n";
    }

private:
    std::map<std::string, std::string> names_;
};

void write_member(std::ostream& out, const Interface& interface, const Method& method,
                  ParameterLists& lists) {
    const auto* retval = method.retval();
    out << "    {\"" << method.name << "\", " << method.dispid << ", " << invoke_flag(method.kind) << ", "
        << (retval ? vartype_of(retval->type) : "VT_EMPTY") << ", " << lists.name_for(method) << ",\n"
        << "     [](IDispatch* self, VARIANT*" << (method.parameters.empty() ? "" : " a")
        << ") { return static_cast<" << interface.name << "*>(self)->" << method.vtable_name() << '(';
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
        out << (i > 0 ? ", " : "") << argument_from_variant(method.parameters[i], i);
    }
    out << "); }},\n";
}

void write_event_ids(std::ostream& out, const Interface& interface) {
    for (const auto& method : interface.methods)
        out << "    static constexpr DISPID " << method.name << " = " << method.dispid << ";\n";
    out << "    static constexpr std::pair<DISPID, const char*> names[] = {";
    for (const auto& method : interface.methods)
        out << '{' << method.name << ", \"" << method.name << "\"}, ";
    out << "};\n";
}

}  // namespace

void write_dispatch_header(std::ostream& out, const Library& library) {
    out << "#pragma once\n\n#include <mqoai.h>\n\n#include <comkit/implements.hpp>\n\nnamespace mqport {\n";
    for (const auto& interface : library.interfaces) {
        out << "\ntemplate <>\nstruct InterfaceTraits<" << interface.name << "> {\n"
            << "    using Base = " << interface.base << ";\n";
        if (interface.dispatch_only) {
            write_event_ids(out, interface);
        } else {
            out << "    static const dispatch::Table table;\n";
        }
        out << "};\n";
    }
    out << "\n}  // namespace mqport\n";
}

void write_dispatch_tables(std::ostream& out, const Library& library) {
    ParameterLists lists;
    std::ostringstream members;
    std::ostringstream tables;
    for (const auto& interface : library.interfaces) {
        if (interface.dispatch_only) continue;
        const auto& name = interface.name;
        if (!interface.methods.empty()) {
            members << "\nconstexpr Member members_of_" << name << "[] = {\n";
            for (const auto& method : interface.methods) write_member(members, interface, method, lists);
            members << "};\n";
        }
        tables << "constinit const dispatch::Table InterfaceTraits<" << name << ">::table{\"" << name
               << "\", " << (interface.methods.empty() ? "{}" : "dispatch::members_of_" + name) << ", "
               << (interface.base == "IDispatch" ? "nullptr"
                                                 : "&InterfaceTraits<" + interface.base + ">::table")
               << "};\n";
    }
    out << "#include <idl/dispatch_tables.hpp>\n\nnamespace mqport {\nnamespace dispatch {\nnamespace {\n\n";
    lists.write(out);
    out << members.str() << "\n}  // namespace\n}  // namespace dispatch\n\n"
        << tables.str() << "\n}  // namespace mqport\n";
}

}  // namespace mqport::idl
