// What MSVC's #import makes of the type library: smart pointers, throwing wrappers and properties.
#include <set>

#include "writers.hpp"

namespace mqport::idl {
namespace {

std::string raw_name(const Method& method) {
    return (method.kind == MethodKind::method ? "raw_" : "") + method.vtable_name();
}

std::string wrapper_name(const Method& method) {
    switch (method.kind) {
        case MethodKind::get: return "Get" + method.name;
        case MethodKind::put: return "Put" + method.name;
        case MethodKind::putref: return "PutRef" + method.name;
        case MethodKind::method: break;
    }
    return method.name;
}

/// The type that owns a value of `type`, whatever its pointers.
std::string owning_type(const Type& type) {
    if (!type.value_type()) return type.name + "Ptr";
    if (type.name == "BSTR") return "_bstr_t";
    return type.name == "VARIANT" ? "_variant_t" : std::string{type.value_type()->c_name};
}

std::string wrapper_result(const Method& method) {
    if (method.retval()) return owning_type(method.retval()->type);
    return method.kind == MethodKind::method ? "HRESULT" : "void";
}

std::string wrapper_parameters(const Method& method, bool with_defaults) {
    std::string text;
    for (const auto& [name, type, optional, retval] : method.parameters) {
        if (retval) continue;
        const bool owned = type.pointers == 0 && (type.name == "BSTR" || type.name == "VARIANT");
        text += text.empty() ? "" : ", ";
        text += owned ? "const " + owning_type(type) + '&' : type.c_spelling();
        text += ' ' + name;
        if (optional && with_defaults) text += owned ? " = vtMissing" : " = &vtMissing";
    }
    return text;
}

void write_properties(std::ostream& out, const Interface& interface) {
    std::set<std::string> written;
    for (const auto& property : interface.methods) {
        if (property.kind == MethodKind::method || !written.insert(property.name).second) continue;
        std::string getter;
        std::string setter;
        for (const auto& method : interface.methods) {
            if (method.name != property.name) continue;
            (method.kind == MethodKind::get ? getter : setter) = ", " + wrapper_name(method);
        }
        out << "    MQPORT_PROPERTY" << (getter.empty() ? "" : "_GET") << (setter.empty() ? "" : "_PUT")
            << '(' << interface.name << ", " << owning_type(property.parameters.back().type) << ", "
            << property.name << getter << setter << ");\n";
    }
}

// After mqoai.h a smart pointer's bare name is the wrapper's, so the wrapper takes that header's calls too:
// with the result as the last argument, and with its interfaces as arguments.
void write_raw_overloads(std::ostream& out, const Library& library, const Interface& interface,
                         const Method& method) {
    std::string wrapped;
    std::string raw;
    std::string arguments;
    for (const auto& parameter : method.parameters) {
        const std::string comma = arguments.empty() ? "" : ", ";
        const auto declaration = parameter.type.c_spelling() + ' ' + parameter.name;
        const bool ours = library.find_interface(parameter.type.name) != nullptr;
        wrapped.append(comma).append(declaration);
        raw.append(comma).append(ours ? "::" : "").append(declaration);
        arguments += comma + parameter.name;
    }
    const auto name = method.vtable_name();
    if (method.kind == MethodKind::method && method.retval()) {
        out << "    HRESULT " << name << '(' << wrapped << ") { return " << raw_name(method) << '('
            << arguments << "); }\n";
    }
    // A template, so that a call with NULL is not ambiguous.
    if (raw != wrapped) {
        out << "    template <class Raw = ::" << interface.name << "> HRESULT " << name << '(' << raw
            << ") { return reinterpret_cast<Raw*>(this)->" << name << '(' << arguments << "); }\n";
    }
}

void write_wrapper_class(std::ostream& out, const Library& library, const Interface& interface) {
    out << "\nstruct " << interface.name << " : public " << interface.base << " {\n"
        << "    template <class Self> using mqport_arrow = mqport::detail::Arrow<Self>;\n";
    for (const auto& method : interface.methods) {
        if (!interface.dispatch_only) write_virtual_method(out, method, raw_name(method), "");
        out << "    " << wrapper_result(method) << ' ' << wrapper_name(method) << '('
            << wrapper_parameters(method, true) << ");\n";
    }
    if (!interface.dispatch_only) {
        out << "#ifdef MQPORT_RAW_INTERFACES_ARE_GLOBAL\n";
        for (const auto& method : interface.methods) write_raw_overloads(out, library, interface, method);
        out << "#endif\n";
    }
    write_properties(out, interface);
    out << "};\nMQPORT_CHECK_PROPERTIES(" << interface.name << ");\n";
}

void write_wrapper_body(std::ostream& out, const Interface& interface, const Method& method) {
    std::string arguments;
    for (const auto& parameter : method.parameters) {
        arguments += arguments.empty() ? "" : ", ";
        if (!parameter.retval) {
            arguments += parameter.name;
        } else {
            arguments += parameter.type.name == "BSTR" ? "result.GetAddress()" : "&result";
        }
    }
    const auto call = interface.dispatch_only ? "mqport::detail::invoke(this, " +
                                                    std::to_string(method.dispid) + ", {" + arguments + "})"
                                              : raw_name(method) + '(' + arguments + ')';
    const auto checked = "mqport::detail::checked(" + call + ", this, " + interface.iid_name() + ");";
    const auto result = wrapper_result(method);
    out << "inline " << result << ' ' << interface.name << "::" << wrapper_name(method) << '('
        << wrapper_parameters(method, false) << ") { ";
    if (method.retval()) {
        out << result << " result{}; " << checked << " return result; }\n";
    } else {
        out << (result == "void" ? "" : "return ") << checked << " }\n";
    }
}

void write_import_constants(std::ostream& out, const Library& library) {
    for (const auto& enumeration : library.enumerations) {
        const auto& name = enumeration.name;
        if (enumeration.holds_result_codes()) {
            out << "typedef HRESULT " << name << ";\n";
        } else {
            out << "using ::" << name << ";\nusing enum ::" << name << ";\n";
        }
    }
    // Not macros, so that MSMQ:: can qualify them. As on Windows, those of mq.h win.
    for (const auto& [name, value] : library.result_codes()) {
        out << "#ifndef " << name << "\ninline constexpr HRESULT " << name << " = "
            << static_cast<std::int32_t>(value) << ";\n#endif\n";
    }
}

// mqoai.h has smart pointers of the same names, which Windows's has not. A file with both gets the wrappers'.
// A file that itself asks to keep the namespace gets mqoai.h's. mqport-c++ asks too, and is known by its
// macro.
void write_smart_pointers(std::ostream& out, const Library& library) {
    out << "\n#if !defined(MQPORT_IMPORT_KEEP_NAMESPACE) || defined(MQPORT_VARIANT_TAKES_NUMBER)\n"
           "#define MQPORT_SMART_POINTERS_ARE_WRAPPERS\n#endif\n"
        << "namespace " << library.name << " {\n";
    for (const auto& interface : library.interfaces) {
        out << "_COM_SMARTPTR_TYPEDEF(" << interface.name << ", __uuidof(" << interface.name << "));\n";
    }
    out << "}\n#if defined(MQPORT_SMART_POINTERS_ARE_WRAPPERS) && "
           "defined(MQPORT_RAW_INTERFACES_ARE_GLOBAL)\n";
    for (const auto& interface : library.interfaces) {
        const auto name = interface.name + "Ptr";
        out << "namespace " << library.name << " { using mqport_" << name << " = " << name << "; }\nusing "
            << library.name << "::mqport_" << name << ";\n#define " << name << " mqport_" << name << '\n';
    }
    out << "#endif\n";
}

// Through a namespace of their own, so that a later mqoai.h can add names to the library's that are not
// global.
void write_global_names(std::ostream& out, const Library& library) {
    const auto alias = [&](const std::string& name) {
        out << "using " << library.name << "::" << name << ";\n";
    };
    out << "\n/* The compiler hides #import's attributes from us, so no_namespace is assumed. */\n"
           "#if !defined(MQPORT_IMPORT_KEEP_NAMESPACE) && !defined(MQPORT_RAW_INTERFACES_ARE_GLOBAL)\n"
           "#define MQPORT_WRAPPERS_ARE_GLOBAL\nnamespace mqport_imported {\n";
    write_identity_aliases(out, library, library.name);
    for (const auto& interface : library.interfaces) {
        alias(interface.name);
        alias(interface.name + "Ptr");
    }
    for (const auto& [name, value] : library.result_codes()) {
        out << "#ifndef " << name << '\n';
        alias(name);
        out << "#endif\n";
    }
    out << "}\nusing namespace mqport_imported;\n";
    for (const auto& enumeration : library.enumerations) {
        if (enumeration.holds_result_codes()) out << "typedef HRESULT " << enumeration.name << ";\n";
    }
    out << "#endif\n";
}

}  // namespace

void write_import_header(std::ostream& out, const Library& library) {
    const auto& space = library.name;
    out << "#pragma once\n#pragma GCC system_header\n\n#define MQPORT_IMPORTED\n\n"
           "#include <mqport/mq_constants.h>\n\n"
           "#include <mqport/long_result.hpp>\n#include <mqport/property.hpp>\n#include "
           "<mqport/wrapper.hpp>\n\n"
        << "namespace " << space << " {\n";
    write_import_constants(out, library);
    for (const auto& interface : library.interfaces) out << "struct " << interface.name << ";\n";
    out << "}\n\n";
    write_identities(out, library, space, "MQPORT_RAW_INTERFACES_ARE_GLOBAL", "");
    write_smart_pointers(out, library);

    out << "\nnamespace " << space << " {\n";
    for (const auto& interface : library.interfaces) write_wrapper_class(out, library, interface);
    out << '\n';
    for (const auto& interface : library.interfaces) {
        for (const auto& method : interface.methods) write_wrapper_body(out, interface, method);
    }
    out << "}\n";
    write_global_names(out, library);
}

}  // namespace mqport::idl
