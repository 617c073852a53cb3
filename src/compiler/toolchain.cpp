#include "toolchain.hpp"

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

namespace mqport::compiler {
namespace {

fs::path this_program() { return fs::read_symlink("/proc/self/exe"); }

std::string environment(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? value : "";
}

/// The files that a command's name may mean, in the order of PATH.
std::vector<fs::path> programs_named(const std::string& name) {
    std::vector<fs::path> found;
    std::istringstream folders{name.find('/') == std::string::npos ? environment("PATH") : "."};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (is_file(fs::path{folder} / name)) found.push_back(fs::path{folder} / name);
    }
    return found;
}

std::string real_name(const std::string& command) {
    const auto found = programs_named(command);
    return (found.empty() ? fs::path{command} : fs::canonical(found[0])).filename().string();
}

bool names_wrapper(const std::string& command) {
    return is_any(real_name(command), {"mqport-c++", "mqport-cc", this_program().filename().native()});
}

}  // namespace

Installation find_installation() {
    const auto here = this_program().parent_path();
    // Only a build tree has this file.
    const auto list = here / "mqport-compiler-folders.txt";
    std::istringstream lines{is_file(list) ? read_file(list)
                                           : replace_all(MQPORT_INSTALLED_FOLDERS, ":", "\n")};
    Folders folders;
    for (std::string line; std::getline(lines, line);) folders.push_back((here / line).lexically_normal());
    if (folders.empty() || !fs::is_directory(folders.back())) {
        throw std::runtime_error{"mqport's headers are not near " + here.string() +
                                 ". Move the whole installation, or link to this program"};
    }
    return {folders[0], {folders.begin() + 1, folders.end()}};
}

Words choose_compiler(bool is_cpp_driver, bool ignores_environment) {
    const std::string variable = is_cpp_driver ? "CXX" : "CC";
    for (const auto& name : {"MQPORT_" + variable, variable}) {
        const auto value = ignores_environment ? "" : environment(name);
        auto words = is_file(value) ? Words{value} : split_words(value);
        if (!words.empty() && std::none_of(words.begin(), words.end(), names_wrapper)) return words;
    }
    const std::string usual = is_cpp_driver ? "c++" : "cc";
    for (const auto& program : programs_named(usual)) {
        if (!names_wrapper(program.string())) return {program.string()};
    }
    throw std::runtime_error{"there is no " + usual + " on PATH. Name a compiler in MQPORT_" + variable};
}

bool is_clang(const Words& compiler) {
    std::string command;
    for (const auto& word : compiler) {
        const auto name = word.starts_with('-') ? "" : real_name(word);
        if (name.find("clang") != std::string::npos) return true;
        if (name.find("g++") != std::string::npos || name.find("gcc") != std::string::npos) return false;
        command.append("'").append(replace_all(word, "'", "'\\''")).append("' ");
    }
    // A script, or a link to ccache, does not tell by its name.
    FILE* output = popen((command + "--version 2>/dev/null </dev/null").c_str(), "r");
    if (!output) return false;
    std::string version(4096, '\0');
    version.resize(std::fread(version.data(), 1, version.size(), output));
    pclose(output);
    return version.find("clang") != std::string::npos;
}

// docs/porting.md has the reasons.
Words compile_flags(const Installation& installation, bool is_cpp, bool for_clang) {
    Words flags = split_words(MQPORT_WIN32_FLAGS);
    // g++ does not know it, and says so after any other warning.
    std::erase(flags, "-Wno-extra-tokens");
    for (const auto& folder : installation.header_folders) append(flags, {"-isystem", folder.string()});
    append(flags, {"-DMQPORT_VARIANT_TAKES_NUMBER", "-fno-strict-aliasing", "-Wtype-limits",
                   "-Wsign-conversion", for_clang ? "-Wcast-align" : "-Wcast-align=strict"});
    if (is_cpp) append(flags, {"-Wno-write-strings", "-Wno-register", "-Wno-conversion-null"});
    if (is_cpp && !for_clang) append(flags, {"-fpermissive", "-Wno-literal-suffix"});
    if (is_cpp && for_clang) {
        append(flags, {"-fms-extensions", "-Wno-microsoft", "-Wno-error=address-of-temporary",
                       "-Wno-reserved-user-defined-literal"});
    }
    if (!is_cpp) flags.emplace_back("-fcommon");
    if (!is_cpp && for_clang) {
        append(flags, {"-fdeclspec", "-Wno-error=implicit-int", "-Wno-error=int-conversion",
                       "-Wno-error=incompatible-function-pointer-types"});
    }
    return flags;
}

Words standard_flags(std::string_view users_standard, bool is_cpp) {
    const auto year = users_standard.substr(std::max<std::size_t>(users_standard.size(), 2) - 2);
    const std::string family = users_standard.starts_with("gnu") ? "-std=gnu" : "-std=c";
    if (is_cpp && !year.starts_with('2')) return {family + "++20"};
    if (!is_cpp && is_any(year, {"89", "90"})) return {family + "99"};
    return {};
}

Words link_flags(const Installation& installation) {
    const auto folder = installation.library_folder.string();
    return {"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", folder, "-lmqport", "-lm", "-pthread"};
}

}  // namespace mqport::compiler
