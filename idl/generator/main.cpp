// Turns the object model's IDL into headers and dispatch tables. The build runs it.
#include <fstream>
#include <iostream>

#include "parser.hpp"
#include "writers.hpp"

namespace mqport::idl {
namespace {

void generate(const std::string& input, const std::string& public_folder, const std::string& win32_folder,
              const std::string& private_folder) {
    const auto library = parse(input, read_file);
    const auto write = [&](const std::string& path, void (*writer)(std::ostream&, const Library&)) {
        std::ofstream file{path, std::ios::binary};
        file << "/* Generated from mqport's idl/ folder. Do not edit. */\n/* NOLINTBEGIN */\n";
        writer(file, library);
        file << "/* NOLINTEND */\n";
        file.close();
        if (!file) throw std::runtime_error{"cannot write '" + path + "'"};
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
    if (argc != 5) {
        std::cerr << "usage: mqport_idl_generator LIBRARY.idl PUBLIC_FOLDER WIN32_FOLDER PRIVATE_FOLDER\n";
        return 2;
    }
    try {
        mqport::idl::generate(argv[1], argv[2], argv[3], argv[4]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
