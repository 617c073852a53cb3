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
/// Declares the GUIDs and classes in `space`, or takes those of `other_space` if the macro `other_header` is
/// defined.
void write_identities(std::ostream& out, const Library& library, const std::string& space,
                      const std::string& other_header, const std::string& other_space);
void write_identity_aliases(std::ostream& out, const Library& library, const std::string& space);
void write_virtual_method(std::ostream& out, const Method& method, const std::string& name,
                          const std::string& scope);

// Private to the library.
void write_dispatch_header(std::ostream& out, const Library& library);
void write_dispatch_tables(std::ostream& out, const Library& library);
void write_version_classes(std::ostream& out, const Library& library);
void write_version_overloads(std::ostream& out, const Library& library);
void write_result_names(std::ostream& out, const Library& library);

// Private to the script host.
void write_type_library(std::ostream& out, const Library& library);

// The Python package.
void write_python_model(std::ostream& out, const Library& library);
void write_python_constants(std::ostream& out, const Library& library);
void write_python_classes(std::ostream& out, const Library& library);
void write_python_stubs(std::ostream& out, const Library& library);

}  // namespace mqport::idl
