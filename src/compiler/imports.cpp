#include "imports.hpp"

#include <stdexcept>

namespace mqport::compiler {
namespace {

using Attributes = std::multimap<std::string_view, Words>;

bool names_msmq(std::string_view library) {
    const auto name = lower_case(library);
    if (name.starts_with("libid:")) return name.find("d7d6e071-dccd-11d0-aa4b-0060970debae") != nowhere;
    if (name.starts_with("progid:")) return name.starts_with("progid:msmq.");
    return is_any(name.substr(name.find_last_of("\\/:") + 1),
                  {"mqoa.dll", "mqoa.tlb", "mqoa10.tlb", "mqoa20.tlb", "mqoa30.tlb"});
}

Attributes read_attributes(const Tokens& directive) {
    Attributes attributes;
    for (std::size_t i = 2; i < directive.size(); ++i) {
        if (directive.text(i) == ",") continue;
        auto& arguments = attributes.emplace(directive.text(i), Words{})->second;
        if (directive.text(i + 1) != "(") continue;
        for (i += 2; i < directive.size() && directive.text(i) != ")"; ++i) {
            if (directive.text(i) != ",") arguments.push_back(replace_all(directive.text(i), "\"", ""));
        }
    }
    return attributes;
}

void check_attributes(const Attributes& attributes) {
    const bool is_raw = attributes.contains("raw_interfaces_only");
    for (const auto& [name, arguments] : attributes) {
        // GUIDs always have names, wrappers are inline, and this library refers to no other.
        const bool changes_nothing =
            is_any(name,
                   {"named_guids", "no_implementation", "implementation_only", "auto_search", "auto_rename",
                    "no_auto_exclude", "no_registry", "no_function_mapping", "version", "lcid"}) ||
            (is_raw && is_any(name, {"raw_native_types", "raw_dispinterfaces"}));
        const bool is_honoured = is_any(name, {"no_namespace", "raw_interfaces_only"}) ||
                                 (name == "rename_namespace" && arguments.size() == 1) ||
                                 (name == "rename" && arguments.size() == 2);
        if (!changes_nothing && !is_honoured) {
            throw std::runtime_error{"the #import attribute " + std::string{name} +
                                     " is not supported in this form"};
        }
    }
}

/// Includes the header with each renamed name defined as a macro.
std::string include_renamed(std::string_view header, const Attributes& attributes) {
    std::string before;
    std::string after;
    for (auto [rename, end] = attributes.equal_range("rename"); rename != end; ++rename) {
        for (const std::string prefix : {"", "Get", "Put", "PutRef", "get_", "put_", "putref_", "raw_"}) {
            const auto name = prefix + rename->second[0];
            before.append("#pragma push_macro(\"").append(name).append("\")\n#undef ").append(name);
            before.append("\n#define ")
                .append(name)
                .append(" ")
                .append(prefix)
                .append(rename->second[1])
                .append("\n");
            after.append("#pragma pop_macro(\"").append(name).append("\")\n");
        }
    }
    return before.append("#include <").append(header).append(">\n").append(after);
}

/// mqoai.h has the raw interfaces, as global names. This gives each a second name in the library's namespace.
std::string namespace_of_raw_interfaces(const IncludePath& path) {
    std::string members;
    std::set<std::string> seen;
    for (const char* name : {"mqoai.h", "mqport/mq_constants.h"}) {
        const auto header = path.find(name, {});
        if (!header) throw std::runtime_error{std::string{name} + " is missing from this installation"};
        const Source source{read_file(header->path)};
        const auto& code = source.code;
        for (std::size_t i = 0; i < code.size(); ++i) {
            const std::string word{code.text(i)};
            const bool is_enum = code.text(i - 1) == "enum" && code.is_word(i);
            const bool is_declared = is_any(code.text(i - 1), {"struct", "class", ">"}) ||
                                     code.text(i - 2) == "MQPORT_DEFINE_GUID";
            const bool is_member =
                is_enum || (is_declared && word.find("MSMQ") != nowhere && !word.ends_with("Vtbl"));
            if (!is_member || !seen.insert(word).second) continue;
            members.append("using ::").append(word).append("; ");
            if (is_enum) members.append("using enum ::").append(word).append("; ");
        }
    }
    return "namespace MSMQ { " + members + "}\n";
}

}  // namespace

std::string translate_import(const Tokens& directive, const IncludePath& path) {
    const auto name = directive.text(1);
    if (directive[1].kind != Token::Kind::header_name || !names_msmq(name.substr(1, name.size() - 2))) {
        throw std::runtime_error{"#import of " + std::string{name} +
                                 " needs Windows: only MSMQ's mqoa.dll is here"};
    }
    const auto attributes = read_attributes(directive);
    check_attributes(attributes);

    // What the generated headers include comes first, out of a rename's reach.
    std::string text = "#include <windows.h>\n#include <comdef.h>\n";
    if (attributes.contains("raw_interfaces_only")) {
        text += include_renamed("mqoai.h", attributes);
        if (!attributes.contains("no_namespace")) text += namespace_of_raw_interfaces(path);
    } else {
        text += "#include <mqport/property.hpp>\n#include <mqport/wrapper.hpp>\n";
        if (!attributes.contains("no_namespace"))
            text += "#undef MQPORT_IMPORT_KEEP_NAMESPACE\n#define MQPORT_IMPORT_KEEP_NAMESPACE\n";
        text += include_renamed("mqport/import.hpp", attributes);
    }
    if (const auto alias = attributes.find("rename_namespace");
        alias != attributes.end() && alias->second[0] != "MSMQ") {
        text += "namespace " + alias->second[0] + " = MSMQ;\n";
    }
    return text;
}

}  // namespace mqport::compiler
