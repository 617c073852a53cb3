// What a script may name: constants, classes and interfaces. On Windows a type library holds these.
#include "writers.hpp"

namespace mqport::idl {
namespace {

constexpr std::string_view type_library_start = R"(#pragma once

#include <mqoai.h>

namespace mqport::type_library {

struct Constant { const char* name; LONG value; };
struct Interface { const char* name; const IID* iid; };
struct Class { const char* name; const CLSID* clsid; const IID* default_interface; };
)";

void write_constant_row(std::ostream& out, const Constant& constant) {
    out << "    {\"" << constant.name << "\", " << static_cast<std::int32_t>(constant.value) << "},\n";
}

}  // namespace

void write_type_library(std::ostream& out, const Library& library) {
    out << type_library_start << "\ninline constexpr Constant constants[] = {\n";
    for (const auto& typed : library.constants) write_constant_row(out, typed.constant);
    for (const auto& enumeration : library.enumerations) {
        for (const auto& member : enumeration.members) write_constant_row(out, member);
    }
    out << "};\n\ninline constexpr const char* enumerations[] = {\n";
    for (const auto& enumeration : library.enumerations) out << "    \"" << enumeration.name << "\",\n";
    out << "};\n\ninline constexpr Interface interfaces[] = {\n";
    for (const auto& interface : library.interfaces)
        out << "    {\"" << interface.name << "\", &" << interface.iid_name() << "},\n";
    out << "};\n\ninline constexpr Class classes[] = {\n";
    for (const auto& coclass : library.coclasses) {
        for (const auto& member : coclass.members) {
            if (!member.is_default || member.is_source) continue;
            out << "    {\"" << coclass.name << "\", &CLSID_" << coclass.name << ", &IID_"
                << member.interface_name << "},\n";
        }
    }
    out << "};\n\n}  // namespace mqport::type_library\n";
}

}  // namespace mqport::idl
