// Lists the IDL's declarations as macro calls, so that a test can ask the compiler about each one.
#include <fstream>
#include <generator/parser.hpp>
#include <iostream>

namespace {

void list(std::ostream& out, const mqport::idl::Library& library) {
    for (const auto& each : library.interfaces) {
        out << "LIST_INTERFACE(" << each.name << ", " << each.base << ", " << each.iid_name() << ")\n";
        if (each.dispatch_only) continue;
        out << "LIST_TABLE(" << each.name << ")\n";
        for (const auto& method : each.methods) {
            std::string types;
            for (const auto& parameter : method.parameters) {
                types += (types.empty() ? "" : ", ") + parameter.type.c_spelling();
            }
            out << "LIST_METHOD(" << each.name << ", " << method.vtable_name() << ", (" << types << "))\n";
        }
    }
    for (const auto& coclass : library.coclasses) out << "LIST_COCLASS(" << coclass.name << ")\n";
    for (const auto& typed : library.constants) out << "LIST_CONSTANT(" << typed.constant.name << ")\n";
    for (const auto& enumeration : library.enumerations) {
        for (const auto& member : enumeration.members) out << "LIST_CONSTANT(" << member.name << ")\n";
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument{"usage: idl_list_declarations LIBRARY.idl OUTPUT"};
    const auto library = mqport::idl::parse(argv[1], mqport::idl::read_file);
    constexpr const char* macros[] = {"LIST_INTERFACE", "LIST_TABLE", "LIST_METHOD", "LIST_COCLASS",
                                      "LIST_CONSTANT"};
    std::ofstream out{argv[2]};
    for (const auto* macro : macros) out << "#ifndef " << macro << "\n#define " << macro << "(...)\n#endif\n";
    out << "/* NOLINTBEGIN */\n";
    list(out, library);
    out << "/* NOLINTEND */\n";
    for (const auto* macro : macros) out << "#undef " << macro << '\n';
    return out.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
