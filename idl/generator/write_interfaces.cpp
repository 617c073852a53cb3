// mqoai.h: GUIDs, then the interfaces as C++ classes and as C structures.
#include "writers.hpp"

namespace mqport::idl {
namespace {

/// The eleven numbers that DEFINE_GUID takes.
std::string guid_arguments(const Uuid& uuid) {
    const auto& digits = uuid.digits;
    auto text = "0x" + digits.substr(0, 8) + ", 0x" + digits.substr(8, 4) + ", 0x" + digits.substr(12, 4);
    for (std::size_t i = 16; i < digits.size(); i += 2) text += ", 0x" + digits.substr(i, 2);
    return text;
}

template <class Spell>
std::string parameter_list(const Method& method, Spell spell) {
    std::string text;
    for (const auto& parameter : method.parameters) text += (text.empty() ? "" : ", ") + spell(parameter);
    return text;
}

std::string declaration(const Parameter& parameter) {
    return parameter.type.c_spelling() + ' ' + parameter.name;
}

/// `scope` goes before each interface's name.
std::string declaration_in(const std::string& scope, const Parameter& parameter) {
    return (parameter.type.value_type() ? "" : scope) + declaration(parameter);
}

bool is_long_pointer(const Parameter& parameter) { return parameter.retval && parameter.type.name == "long"; }

// A template, so that a call with NULL is not ambiguous.
void write_long_overload(std::ostream& out, const Method& method, const std::string& name,
                         const std::string& scope) {
    const auto parameters = parameter_list(method, [&](const Parameter& parameter) {
        return is_long_pointer(parameter) ? "Long* " + parameter.name : declaration_in(scope, parameter);
    });
    const auto arguments = parameter_list(method, [](const Parameter& parameter) {
        return is_long_pointer(parameter) ? "mqport::detail::LongResult(" + parameter.name + ").get()"
                                          : parameter.name;
    });
    out << "    template <std::same_as<long> Long>\n"
        << "    HRESULT " << name << '(' << parameters << ") { return " << name << '(' << arguments
        << "); }\n";
}

// Names are qualified, since an earlier #import may have made its own global.
void write_class(std::ostream& out, const Interface& interface) {
    out << "\nstruct " << interface.name << " : public ::" << interface.base << " {\n";
    if (!interface.dispatch_only) {
        for (const auto& method : interface.methods)
            write_virtual_method(out, method, method.vtable_name(), "::");
    }
    out << "};\n";
}

// An earlier #import made the wrappers global on a guess. This header's interfaces take the names back.
void write_reclaimed_names(std::ostream& out, const Library& library) {
    out << "\n#ifdef MQPORT_WRAPPERS_ARE_GLOBAL\n";
    for (const auto& interface : library.interfaces) {
        const auto& name = interface.name;
        out << "using mqport_" << name << " = ::" << name << ";\nnamespace " << library.name
            << " { using mqport_" << name << " = " << name << "; }\n#define " << name << " mqport_" << name
            << '\n';
    }
    out << "#endif\n";
}

void write_cpp(std::ostream& out, const Library& library) {
    out << "extern \"C++\" {\n\n#include <mqport/long_result.hpp>\n\n";
    for (const auto& interface : library.interfaces) out << "struct " << interface.name << ";\n";
    write_identities(out, library, "", "MQPORT_IMPORTED", library.name);
    for (const auto& interface : library.interfaces) write_class(out, interface);

    out << "\n/* Usable once comdef.h is included, before or after this header. */\n"
           "template <class Identity> class _com_ptr_t;\n"
           "template <class Type, const IID* Id> struct _com_IIID;\n"
           "#ifdef MQPORT_SMART_POINTERS_ARE_WRAPPERS\n";
    for (const auto& interface : library.interfaces) {
        out << "using " << library.name << "::" << interface.name << "Ptr;\n";
    }
    out << "#else\n";
    for (const auto& interface : library.interfaces) {
        const auto& name = interface.name;
        out << "typedef _com_ptr_t<_com_IIID<::" << name << ", &__uuidof(::" << name << ")>> " << name
            << "Ptr;\n";
    }
    out << "#endif\n";
    write_reclaimed_names(out, library);
    out << "\n} /* extern \"C++\" */\n";
}

struct Slot {
    std::string result;
    std::string name;
    std::string parameters;
    std::string arguments;
};

std::vector<Slot> vtable_slots(const Library& library, const Interface& interface) {
    std::vector<Slot> slots{
        {"HRESULT", "QueryInterface", "REFIID riid, void** object", "riid, object"},
        {"ULONG", "AddRef", "", ""},
        {"ULONG", "Release", "", ""},
        {"HRESULT", "GetTypeInfoCount", "UINT* count", "count"},
        {"HRESULT", "GetTypeInfo", "UINT index, LCID lcid, ITypeInfo** info", "index, lcid, info"},
        {"HRESULT", "GetIDsOfNames", "REFIID riid, LPOLESTR* names, UINT count, LCID lcid, DISPID* ids",
         "riid, names, count, lcid, ids"},
        {"HRESULT", "Invoke",
         "DISPID id, REFIID riid, LCID lcid, WORD flags, DISPPARAMS* arguments, VARIANT* result, "
         "EXCEPINFO* exception, UINT* bad_argument",
         "id, riid, lcid, flags, arguments, result, exception, bad_argument"},
    };
    if (interface.dispatch_only) return slots;
    for (const auto* method : library.all_methods(interface)) {
        slots.push_back({"HRESULT", method->vtable_name(), parameter_list(*method, declaration),
                         parameter_list(*method, [](const Parameter& parameter) { return parameter.name; })});
    }
    return slots;
}

void write_c_structure(std::ostream& out, const Library& library, const Interface& interface) {
    const auto& name = interface.name;
    const auto slots = vtable_slots(library, interface);
    const auto after_this = [](const std::string& list) { return list.empty() ? "This" : "This, " + list; };

    out << "\ntypedef struct " << name << "Vtbl {\n";
    for (const auto& slot : slots) {
        out << "    " << slot.result << " (STDMETHODCALLTYPE* " << slot.name << ")(" << name << "* "
            << after_this(slot.parameters) << ");\n";
    }
    out << "} " << name << "Vtbl;\n"
        << "struct " << name << " { const " << name << "Vtbl* lpVtbl; };\n"
        << "#ifdef COBJMACROS\n";
    for (const auto& slot : slots) {
        const auto arguments = after_this(slot.arguments);
        out << "#define " << name << '_' << slot.name << '(' << arguments << ") (This)->lpVtbl->" << slot.name
            << '(' << arguments << ")\n";
    }
    out << "#endif\n";
}

struct NamedGuid {
    std::string name;
    Uuid uuid;
};

std::vector<NamedGuid> named_guids(const Library& library) {
    std::vector<NamedGuid> guids{{"LIBID_" + library.name, library.uuid}};
    for (const auto& interface : library.interfaces) guids.push_back({interface.iid_name(), interface.uuid});
    for (const auto& coclass : library.coclasses) guids.push_back({"CLSID_" + coclass.name, coclass.uuid});
    return guids;
}

void write_guids(std::ostream& out, const Library& library) {
    for (const auto& [name, uuid] : named_guids(library)) {
        out << "MQPORT_DEFINE_GUID(" << name << ", " << guid_arguments(uuid) << ");\n";
    }
}

}  // namespace

void write_identity_aliases(std::ostream& out, const Library& library, const std::string& space) {
    for (const auto& [name, uuid] : named_guids(library)) out << "using " << space << "::" << name << ";\n";
    for (const auto& coclass : library.coclasses) out << "using " << space << "::" << coclass.name << ";\n";
}

void write_identities(std::ostream& out, const Library& library, const std::string& space,
                      const std::string& other_header, const std::string& other_space) {
    const auto open = space.empty() ? "" : "namespace " + space + " {\n";
    const auto* close = space.empty() ? "" : "}\n";
    const auto declare_uuid = [&](const auto& type) {
        out << "MQPORT_DECLARE_UUID(" << space << "::" << type.name << ", " << guid_arguments(type.uuid)
            << ");\n";
    };
    for (const auto& interface : library.interfaces) declare_uuid(interface);
    out << "#ifdef " << other_header << '\n' << open;
    write_identity_aliases(out, library, other_space);
    out << close << "#else\n" << open;
    write_guids(out, library);
    for (const auto& coclass : library.coclasses) {
        out << (space.empty() ? "class " : "struct ") << coclass.name << ";\n";
    }
    out << close;
    for (const auto& coclass : library.coclasses) declare_uuid(coclass);
    out << "#endif\n";
}

void write_virtual_method(std::ostream& out, const Method& method, const std::string& name,
                          const std::string& scope) {
    const auto declared = [&](const Parameter& parameter) { return declaration_in(scope, parameter); };
    out << "    virtual HRESULT STDMETHODCALLTYPE " << name << '(' << parameter_list(method, declared)
        << ") = 0;\n";
    if (method.retval() && is_long_pointer(*method.retval())) write_long_overload(out, method, name, scope);
}

void write_interfaces_header(std::ostream& out, const Library& library) {
    out << "#pragma once\n\n#define MQPORT_RAW_INTERFACES_ARE_GLOBAL\n\n"
           "#include <windows.h>\n#include <oaidl.h>\n\n"
           "#include <mqport/mq_constants.h>\n#include <mqport/mq_errors.h>\n\n#ifdef __cplusplus\n";
    write_cpp(out, library);
    out << "#else\n";
    write_guids(out, library);
    for (const auto& interface : library.interfaces) {
        out << "typedef struct " << interface.name << ' ' << interface.name << ";\n";
    }
    for (const auto& interface : library.interfaces) write_c_structure(out, library, interface);
    out << "\n#endif\n";
}

}  // namespace mqport::idl
