// Enumerations and result codes. They have headers of their own so that mq.h can share them with mqoai.h.
#include <iomanip>
#include <sstream>

#include "writers.hpp"

namespace mqport::idl {
namespace {

std::string hex32(std::int64_t value) {
    std::ostringstream text;
    text << "0x" << std::uppercase << std::hex << std::setfill('0') << std::setw(8)
         << static_cast<std::uint32_t>(value);
    return text.str();
}

// Like INFINITE, the constant must equal both a DWORD and a long that was read from a property.
void write_dword(std::ostream& out, const Constant& constant) {
    const auto value = hex32(constant.value);
    out << "#ifdef __cplusplus\n#define " << constant.name << " (::mqport::Infinite{" << value << "})\n"
        << "#else\n#define " << constant.name << ' ' << value << "\n#endif\n";
}

}  // namespace

void write_constants_header(std::ostream& out, const Library& library) {
    out << "#pragma once\n\n#include <windows.h>\n\n";
    for (const auto& [type, constant] : library.constants) {
        if (type == "DWORD") write_dword(out, constant);
    }
    for (const auto& enumeration : library.enumerations) {
        if (enumeration.holds_result_codes()) continue;
        out << "\ntypedef enum " << enumeration.name << " {\n";
        for (const auto& [name, value] : enumeration.members) {
            out << "    " << name << " = " << static_cast<std::int32_t>(value) << ",\n";
        }
        out << "} " << enumeration.name << ";\n";
    }
}

void write_errors_header(std::ostream& out, const Library& library) {
    out << "#pragma once\n\n#include <windows.h>\n\n";
    for (const auto& enumeration : library.enumerations) {
        if (enumeration.holds_result_codes()) out << "typedef HRESULT " << enumeration.name << ";\n";
    }
    out << '\n';
    for (const auto& [name, value] : library.result_codes()) {
        out << "#define " << name << " ((HRESULT)" << hex32(value) << "L)\n";
    }
}

void write_result_names(std::ostream& out, const Library& library) {
    for (const auto& code : library.result_codes())
        out << '{' << code.name << ", \"" << code.name << "\"},\n";
}

}  // namespace mqport::idl
