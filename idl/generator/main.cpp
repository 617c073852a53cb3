// Turns the object model's IDL into headers, dispatch tables and Python. The build runs it.
#include <fstream>
#include <iostream>

#include "parser.hpp"
#include "writers.hpp"

namespace mqport::idl {
namespace {

using Writer = void (*)(std::ostream&, const Library&);

void write_file(const std::string& path, const Library& library, Writer writer, std::string_view before,
                std::string_view after) {
    std::ofstream file{path, std::ios::binary};
    file << before;
    writer(file, library);
    file << after;
    file.close();
    if (!file) throw std::runtime_error{"cannot write '" + path + "'"};
}

void generate_python(const Library& library, const std::string& folder) {
    const auto write = [&](const std::string& path, Writer writer) {
        write_file(path, library, writer, "# Generated from mqport's idl/ folder. Do not edit.\n", "");
    };
    write(folder + "/_model.py", write_python_model);
    write(folder + "/constants.py", write_python_constants);
    write(folder + "/_classes.py", write_python_classes);
    write(folder + "/_classes.pyi", write_python_stubs);
}

void generate_cpp(const Library& library, const std::string& public_folder, const std::string& win32_folder,
                  const std::string& private_folder) {
    const auto write = [&](const std::string& path, Writer writer) {
        write_file(path, library, writer,
                   "/* Generated from mqport's idl/ folder. Do not edit. */\n/* NOLINTBEGIN */\n",
                   "/* NOLINTEND */\n");
    };
    write(public_folder + "/mqoai.h", write_interfaces_header);
    write(public_folder + "/mqport/mq_constants.h", write_constants_header);
    write(public_folder + "/mqport/mq_errors.h", write_errors_header);
    write(win32_folder + "/mqport/import.hpp", write_import_header);
    write(private_folder + "/idl/dispatch_tables.hpp", write_dispatch_header);
    write(private_folder + "/dispatch_tables.cpp", write_dispatch_tables);
    write(private_folder + "/idl/version_classes.inc", write_version_classes);
    write(private_folder + "/idl/version_overloads.inc", write_version_overloads);
    write(private_folder + "/result_names.inc", write_result_names);
    write(private_folder + "/idl/type_library.hpp", write_type_library);
}

}  // namespace
}  // namespace mqport::idl

int main(int argc, char** argv) {
    const bool for_python = argc == 4 && std::string_view{argv[2]} == "--python";
    if (argc != 5 && !for_python) {
        std::cerr << "usage: mqport_idl_generator LIBRARY.idl PUBLIC_FOLDER WIN32_FOLDER PRIVATE_FOLDER\n"
                     "       mqport_idl_generator LIBRARY.idl --python PACKAGE_FOLDER\n";
        return 2;
    }
    try {
        const auto library = mqport::idl::parse(argv[1], mqport::idl::read_file);
        if (for_python) {
            mqport::idl::generate_python(library, argv[3]);
        } else {
            mqport::idl::generate_cpp(library, argv[2], argv[3], argv[4]);
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
