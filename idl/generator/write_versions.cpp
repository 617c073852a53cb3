// The base classes that src/com/versions.hpp describes.
#include <algorithm>
#include <map>

#include "writers.hpp"

namespace mqport::idl {
namespace {

/// A member's overloads, by their name and parameter types.
using Overloads = std::map<std::string, const Method*>;

/// "Receive" for Receive and Receive_v1.
std::string unversioned_name(const Method& method) {
    const std::string name = method.vtable_name();
    return name.ends_with("_v1") || name.ends_with("_v2") ? name.substr(0, name.size() - 3) : name;
}

/// Parameters are named by position, as a0, a1 and so on.
std::string positional_signature(const Method& method) {
    std::string text = method.vtable_name() + '(';
    for (std::size_t i = 0; i < method.parameters.size(); ++i)
        text += (i > 0 ? ", " : "") + method.parameters[i].type.c_spelling() + " a" + std::to_string(i);
    return text + ')';
}

std::size_t input_count(const Method& method) { return method.parameters.size() - (method.retval() ? 1 : 0); }

struct VersionedClass {
    std::string name;        // "Queue", for MSMQQueue.
    std::string interfaces;  // The newest first, and so the default.
    std::map<std::string, Overloads> members;
};

/// The coclasses that have members with several overloads, and only those members.
std::vector<VersionedClass> versioned_classes(const Library& library) {
    std::vector<VersionedClass> classes;
    for (const auto& coclass : library.coclasses) {
        VersionedClass versioned{coclass.name.substr(library.name.size()), {}, {}};
        for (const auto& member : coclass.members) {
            if (member.is_source) continue;
            versioned.interfaces.insert(0,
                                        member.interface_name + (versioned.interfaces.empty() ? "" : ", "));
            for (const auto* method : library.all_methods(*library.find_interface(member.interface_name)))
                versioned.members[unversioned_name(*method)].emplace(positional_signature(*method), method);
        }
        std::erase_if(versioned.members, [](const auto& member) { return member.second.size() == 1; });
        if (!versioned.members.empty()) classes.push_back(std::move(versioned));
    }
    return classes;
}

void write_overloads(std::ostream& out, const std::string& class_name, const Overloads& overloads) {
    std::size_t most_inputs = 0;
    for (const auto& [signature, method] : overloads)
        most_inputs = std::max(most_inputs, input_count(*method));

    for (const auto& [signature, method] : overloads) {
        const std::size_t inputs = input_count(*method);
        out << "\nHRESULT " << class_name << "Versions::" << signature << " noexcept {\n    return "
            << (method->retval() ? "retval(a" + std::to_string(inputs) + ", " : "boundary(")
            << "[&] { return static_cast<" << class_name << "*>(this)->do_" << unversioned_name(*method)
            << '(';
        for (std::size_t i = 0; i < most_inputs; ++i)
            out << (i > 0 ? ", " : "") << (i < inputs ? 'a' + std::to_string(i) : "nullptr");
        out << "); });\n}\n";
    }
}

}  // namespace

void write_version_classes(std::ostream& out, const Library& library) {
    for (const auto& versioned : versioned_classes(library)) {
        out << "\nclass " << versioned.name << "Versions : public Implements<" << versioned.interfaces
            << "> {\npublic:\n";
        for (const auto& [name, overloads] : versioned.members) {
            for (const auto& [signature, method] : overloads)
                out << "    STDMETHODIMP " << signature << " noexcept final;\n";
        }
        out << "};\n";
    }
}

void write_version_overloads(std::ostream& out, const Library& library) {
    for (const auto& versioned : versioned_classes(library)) {
        for (const auto& [name, overloads] : versioned.members)
            write_overloads(out, versioned.name, overloads);
    }
}

}  // namespace mqport::idl
