// Prints every DISPID, for describe.sh.
#include <generator/parser.hpp>
#include <idl/dispatch_tables.hpp>
#include <iostream>

namespace {

const char* prefix_of(WORD kind) {
    switch (kind) {
        case DISPATCH_PROPERTYGET: return "get_";
        case DISPATCH_PROPERTYPUT: return "put_";
        case DISPATCH_PROPERTYPUTREF: return "putref_";
        default: return "";
    }
}

void print(const char* interface, const mqport::dispatch::Table& table) {
    for (const auto& member : table.members)
        std::cout << "dispid " << interface << "::" << prefix_of(member.kind) << member.name << ' '
                  << member.id << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument{"usage: release_dispids LIBRARY.idl"};
#define LIST_TABLE(Interface) print(#Interface, mqport::InterfaceTraits<Interface>::table);
#include <declarations.inc>

    // The client implements the event interfaces, so the library has no tables for them.
    const auto library = mqport::idl::parse(argv[1], mqport::idl::read_file);
    for (const auto& each : library.interfaces) {
        if (!each.dispatch_only) continue;
        for (const auto& method : each.methods)
            std::cout << "dispid " << each.name << "::" << method.vtable_name() << ' ' << method.dispid
                      << '\n';
    }
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
