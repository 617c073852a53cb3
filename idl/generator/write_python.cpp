// The Python package's tables, constants, classes and type stubs.
#include <algorithm>
#include <map>
#include <stdexcept>

#include "writers.hpp"

namespace mqport::idl {
namespace {

constexpr std::string_view python_model_start =
    R"py("""The classes of the object model, and what each member is."""

from __future__ import annotations

from typing import NamedTuple

# The flags of IDispatch::Invoke.
METHOD = 1
GET = 2
PUT = 4
PUTREF = 8


class Member(NamedTuple):
    name: str
    dispid: int
    kinds: int
    parameters: tuple[str, ...]


class Class(NamedTuple):
    name: str
    progid: str
    clsid: str
    iid: str
    members: dict[str, Member]
    events: dict[int, str]
    events_iid: str | None


def _by_lower_name(*members: Member) -> dict[str, Member]:
    return {member.name.lower(): member for member in members}

)py";

/// A method, or all the accessors of one property.
using Accessors = std::vector<const Method*>;

std::string python_guid(const Uuid& uuid) {
    auto text = uuid.digits;
    for (const auto place : {20, 16, 12, 8}) text.insert(place, "-");
    return '"' + text + '"';
}

const Interface* find_default(const Library& library, const Coclass& coclass, bool is_source) {
    for (const auto& member : coclass.members) {
        if (member.is_default && member.is_source == is_source)
            return library.find_interface(member.interface_name);
    }
    return nullptr;
}

const Interface& default_interface_of(const Library& library, const Coclass& coclass) {
    const auto* interface = find_default(library, coclass, false);
    if (!interface) throw std::runtime_error{coclass.name + " has no default interface"};
    return *interface;
}

std::map<std::string, Accessors> members_by_name(const Library& library, const Coclass& coclass) {
    std::map<std::string, Accessors> members;
    for (const auto* method : library.all_methods(default_interface_of(library, coclass)))
        members[method->name].push_back(method);
    return members;
}

bool is_setter(const Method* method) {
    return method->kind == MethodKind::put || method->kind == MethodKind::putref;
}

/// What goes between the brackets: not the result, nor the value that a property is given.
std::vector<Parameter> arguments_of(const Method& method) {
    auto arguments = method.parameters;
    if (!arguments.empty() && (method.retval() || is_setter(&method))) arguments.pop_back();
    return arguments;
}

std::string_view python_kind(MethodKind kind) {
    switch (kind) {
        case MethodKind::get: return "GET";
        case MethodKind::put: return "PUT";
        case MethodKind::putref: return "PUTREF";
        case MethodKind::method: break;
    }
    return "METHOD";
}

void write_member_row(std::ostream& out, const Accessors& accessors) {
    const auto& first = *accessors.front();
    out << "            Member(\"" << first.name << "\", " << first.dispid << ", ";
    for (const auto* accessor : accessors)
        out << (accessor == &first ? "" : " | ") << python_kind(accessor->kind);
    out << ", (";
    for (const auto& argument : arguments_of(first)) out << '"' << argument.name << "\", ";
    out << ")),\n";
}

void write_class_row(std::ostream& out, const Library& library, const Coclass& coclass) {
    const auto& name = coclass.name;
    out << "    \"" << name << "\": Class(\n        \"" << name << "\",\n        \"" << library.name << '.'
        << name << "\",\n        " << python_guid(coclass.uuid) << ",\n        "
        << python_guid(default_interface_of(library, coclass).uuid) << ",\n        _by_lower_name(\n";
    for (const auto& [member_name, accessors] : members_by_name(library, coclass))
        write_member_row(out, accessors);
    out << "        ),\n        {";
    const auto* source = find_default(library, coclass, true);
    if (source) {
        for (const auto& event : source->methods) out << event.dispid << ": \"" << event.name << "\", ";
    }
    out << "},\n        " << (source ? python_guid(source->uuid) : "None") << ",\n    ),\n";
}

bool is_extended_by_another(const Library& library, const Coclass& coclass) {
    const auto& interface = default_interface_of(library, coclass);
    return std::any_of(library.coclasses.begin(), library.coclasses.end(), [&](const Coclass& other) {
        return default_interface_of(library, other).base == interface.name;
    });
}

void write_python_constant(std::ostream& out, const Constant& constant) {
    out << constant.name << ": _Final = " << static_cast<std::int32_t>(constant.value) << '\n';
}

void write_exported_names(std::ostream& out, const Library& library) {
    out << "__all__ = [\n";
    for (const auto& coclass : library.coclasses) out << "    \"" << coclass.name << "\",\n";
    out << "]\n";
}

/// The bases, in the package's _objects.py, add Python's own protocols.
void write_class_heading(std::ostream& out, const Coclass& coclass) {
    static const std::map<std::string_view, std::string_view> bases{
        {"MSMQQueue", "Queue"}, {"MSMQTransaction", "Transaction"}, {"MSMQCollection", "Collection"}};
    const auto base = bases.find(coclass.name);
    out << "\n\nclass " << coclass.name << "(_objects." << (base == bases.end() ? "Object" : base->second)
        << "):\n";
}

const Coclass* class_that_implements(const Library& library, const std::string& interface_name) {
    for (const auto& coclass : library.coclasses) {
        for (const auto& member : coclass.members) {
            if (member.interface_name == interface_name) return &coclass;
        }
    }
    return nullptr;
}

std::string python_type(const Library& library, const Type& type) {
    if (type.name == "long" || type.name == "short" || type.name == "HRESULT") return "int";
    if (type.name == "VARIANT_BOOL") return "bool";
    if (type.name == "BSTR") return "str";
    const auto* coclass = class_that_implements(library, type.name);
    return coclass ? coclass->name : "Any";
}

/// IDL cannot say this. A read may time out, a list ends, and a message need not name any other queue.
bool may_give_nothing(const Method& method) {
    const auto& name = method.name;
    if (method.kind != MethodKind::method) return name != "QueueInfo";
    return name.starts_with("Receive") || name.starts_with("Peek") || name == "Next";
}

std::string python_result(const Library& library, const Method& method) {
    const auto* value = is_setter(&method) ? &method.parameters.back() : method.retval();
    if (!value) return "None";
    const bool is_optional = class_that_implements(library, value->type.name) && may_give_nothing(method);
    return python_type(library, value->type) + (is_optional ? " | None" : "");
}

void write_member_stub(std::ostream& out, const Library& library, const Accessors& accessors) {
    const auto& first = *accessors.front();
    if (std::any_of(accessors.begin(), accessors.end(), is_setter)) {
        out << "    " << first.name << ": " << python_result(library, first) << '\n';
        return;
    }
    if (first.kind == MethodKind::get) out << "    @property\n";
    out << "    def " << first.name << "(self";
    for (const auto& argument : arguments_of(first)) {
        out << ", " << argument.name << ": " << python_type(library, argument.type)
            << (argument.optional ? " = ..." : "");
    }
    out << ") -> " << python_result(library, first) << ": ...\n";
}

}  // namespace

void write_python_model(std::ostream& out, const Library& library) {
    out << python_model_start << "\nLIBRARY_GUID = " << python_guid(library.uuid) << "\n\n"
        << "# An object is of the first class whose interface it has, so a base comes after what extends "
           "it.\n"
        << "CLASSES: dict[str, Class] = {\n";
    for (const bool extended : {false, true}) {
        for (const auto& coclass : library.coclasses) {
            if (is_extended_by_another(library, coclass) == extended) write_class_row(out, library, coclass);
        }
    }
    out << "}\n\nRESULT_NAMES: dict[int, str] = {\n";
    for (const auto& [name, value] : library.result_codes())
        out << "    " << static_cast<std::int32_t>(value) << ": \"" << name << "\",\n";
    out << "}\n";
}

void write_python_constants(std::ostream& out, const Library& library) {
    out << "\"\"\"MSMQ's constants and result codes, as signed 32-bit numbers.\"\"\"\n\n"
        << "from typing import Final as _Final\n\n";
    for (const auto& typed : library.constants) write_python_constant(out, typed.constant);
    for (const auto& enumeration : library.enumerations) {
        out << "\n# " << enumeration.name << '\n';
        for (const auto& member : enumeration.members) write_python_constant(out, member);
    }
}

void write_python_classes(std::ostream& out, const Library& library) {
    out << "from . import _model, _objects\n\n";
    write_exported_names(out, library);
    for (const auto& coclass : library.coclasses) {
        write_class_heading(out, coclass);
        out << "    __slots__ = ()\n    _class_ = _model.CLASSES[\"" << coclass.name << "\"]\n";
    }
}

void write_python_stubs(std::ostream& out, const Library& library) {
    out << "from typing import Any\n\nfrom . import _objects\n\n";
    write_exported_names(out, library);
    for (const auto& coclass : library.coclasses) {
        write_class_heading(out, coclass);
        for (const auto& [member_name, accessors] : members_by_name(library, coclass))
            write_member_stub(out, library, accessors);
    }
}

}  // namespace mqport::idl
