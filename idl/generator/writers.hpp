// One function for each generated file.
#pragma once

#include <ostream>

#include "model.hpp"

namespace mqport::idl {

// Public headers, valid as C and C++.
void write_interfaces_header(std::ostream& out, const Library& library);
void write_constants_header(std::ostream& out, const Library& library);
void write_errors_header(std::ostream& out, const Library& library);

// The C++ header that stands for mqoa.dll, and the parts it shares with mqoai.h.
void write_import_header(std::ostream& out, const Library& library);
void write_guids(std::ostream& out, const Library& library);
void write_uuid_declarations(std::ostream& out, const Library& library, const std::string& qualifier);
void write_virtual_method(std::ostream& out, const Method& method, const std::string& name);

// Private to the library.
void write_dispatch_header(std::ostream& out, const Library& library);
void write_dispatch_tables(std::ostream& out, const Library& library);
void write_version_classes(std::ostream& out, const Library& library);
void write_version_overloads(std::ostream& out, const Library& library);
void write_result_names(std::ostream& out, const Library& library);

// Private to the script host.
void write_type_library(std::ostream& out, const Library& library);

}  // namespace mqport::idl
