#include "driver.hpp"

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "adapter.hpp"
#include "arguments.hpp"
#include "help.hpp"
#include "outputs.hpp"
#include "process.hpp"
#include "toolchain.hpp"

namespace mqport::compiler {
namespace {

/// With more words than this, they go in a response file, as they may have come.
constexpr std::size_t longest_command = 2000;

/// How many wrappers are above this one. $CXX may be a script that runs the wrapper again.
int enter_wrapper() {
    const char* const variable = "MQPORT_COMPILER_DEPTH";
    const char* value = std::getenv(variable);
    const int depth = value ? std::atoi(value) : 0;
    if (depth > 1)
        throw std::runtime_error{
            "the compiler runs this program again. Name g++ or clang in MQPORT_CXX and MQPORT_CC"};
    setenv(variable, std::to_string(depth + 1).c_str(), 1);
    return depth;
}

/// A project file spells its paths as loosely as its sources do.
void mend_paths(Arguments& arguments) {
    for (auto& argument : arguments.all) {
        const bool is_source = argument.kind == Argument::Kind::source;
        if (!is_source && !is_any(argument.option, {"-I", "-iquote"})) continue;
        std::error_code ignored;
        if (argument.value == "-" || fs::exists(argument.value, ignored)) continue;
        if (const auto path = find_as_windows_does({}, argument.value)) {
            argument.value = path->string();
            argument.words = is_source ? Words{argument.value} : Words{argument.option, argument.value};
            if (is_source && path->extension() != lower_case(path->extension().string()))
                argument.language = arguments.dialect.is_cpp ? "c++" : "c";
        }
    }
}

IncludePath include_path_of(const Arguments& arguments, const Installation& installation) {
    IncludePath path{installation.header_folders};
    for (const auto& argument : arguments.all) {
        if (is_any(argument.option, {"-I", "-iquote", "-isystem", "-idirafter"}))
            path.add(argument.option, argument.value);
    }
    return path;
}

/// The user's arguments, naming the copies if any file had to be adapted.
Words adapt_inputs(const Arguments& arguments, Adapter& adapter) {
    std::map<const Argument*, fs::path> copies;
    for (const auto& argument : arguments.all) {
        if (argument.option == "-D") adapter.define(argument.value);
        if (argument.option != "-include") continue;
        if (const auto copy = adapter.add_forced_include(argument.value)) copies[&argument] = *copy;
    }
    for (const auto& argument : arguments.all) {
        if (argument.kind == Argument::Kind::source) copies[&argument] = adapter.add_source(argument.value);
    }

    Words words;
    for (const auto& argument : arguments.all) {
        if (!argument.language.empty()) append(words, {"-x", argument.language});
        if (!adapter.needs_copies() || !copies.contains(&argument)) {
            append(words, argument.words);
        } else if (argument.kind == Argument::Kind::source) {
            // The folder is for __has_include, and for an #include of a macro that was not understood.
            const auto folder = fs::path{argument.value}.parent_path();
            append(words, {"-iquote", folder.empty() ? "." : folder.string(), copies[&argument].string()});
        } else {
            append(words, {argument.option, copies[&argument].string()});
        }
        // clang warns of an -x after the last input.
        const auto is_input = [](const Argument& later) { return later.kind != Argument::Kind::option; };
        if (!argument.language.empty() &&
            std::any_of(&argument + 1, arguments.all.data() + arguments.all.size(), is_input)) {
            append(words, {"-x", "none"});
        }
    }
    return words;
}

int run_in_workspace(Words command, Words words, const Arguments& arguments, const Adapter& adapter,
                     const fs::path& folder) {
    Workspace workspace{folder};
    const bool has_copies = adapter.needs_copies();
    if (has_copies) {
        for (const auto& copy : adapter.copies()) {
            fs::create_directory(copy.path.parent_path());
            write_file(copy.path, copy.text);
        }
        append(words, prefix_maps(adapter.copies()));
    }
    if (words.size() > longest_command) {
        std::string text;
        for (const auto& word : words) text.append(as_literal(word)).append("\n");
        write_file(folder / "arguments", text);
        words = {'@' + (folder / "arguments").string()};
    }
    append(command, words);

    const auto printed = has_copies && prints_paths(arguments) ? folder / "printed" : fs::path{};
    const int status = workspace.run(command, printed);
    if (has_copies) restore_written(arguments, adapter.copies());
    if (!printed.empty() &&
        !(std::cout << restore_printed(read_file(printed), arguments, adapter.copies()) << std::flush)) {
        throw std::runtime_error{"cannot write the output"};
    }
    return status;
}

void print_help(std::string_view name) {
    std::cout << name << ' ' << purpose << ". It adds:\n" << std::left;
    for (const auto& option : own_options)
        std::cout << "  " << std::setw(22) << option.name << option.help << '\n';
    std::cout << '\n' << std::flush;
}

int compile(const Words& given, bool is_cpp_driver, std::string_view name) {
    if (enter_wrapper() > 0) {
        auto command = choose_compiler(is_cpp_driver, true);
        append(command, given);
        become(command);
    }
    auto arguments = read_arguments(given, is_cpp_driver);
    mend_paths(arguments);
    auto command = arguments.launched.empty() ? choose_compiler(is_cpp_driver, false) : arguments.launched;
    const auto installation = find_installation();
    const auto folder = unused_temporary_path();
    Adapter adapter{arguments.dialect, include_path_of(arguments, installation), folder};

    const bool is_cpp = arguments.dialect.is_cpp;
    const bool compiles = arguments.has(Argument::Kind::source);
    const bool links = (compiles || arguments.has(Argument::Kind::other_input)) &&
                       !arguments.has({"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "-r"});
    auto words = compiles ? compile_flags(installation, is_cpp, is_clang(command)) : Words{};
    append(words, adapt_inputs(arguments, adapter));
    if (compiles)
        append(words, standard_flags(arguments.has({"-ansi"}) ? "c89" : arguments.value_of("-std="), is_cpp));
    // Last, or the user's -fsanitize=undefined would turn it on again.
    if (compiles) words.emplace_back("-fno-sanitize=vptr");
    if (links) append(words, link_flags(installation));

    if (arguments.has({"--help"})) print_help(name);
    if (arguments.explains) {
        for (const auto& note : adapter.notes()) std::cerr << note << '\n';
        if (adapter.notes().empty()) std::cerr << name << ": nothing needed adapting\n";
    }
    if (adapter.needs_copies() || words.size() > longest_command)
        return run_in_workspace(command, words, arguments, adapter, folder);
    append(command, words);
    become(command);
}

}  // namespace

int drive(int argc, char** argv, bool is_cpp_driver) noexcept {
    const char* name = is_cpp_driver ? "mqport-c++" : "mqport-cc";
    try {
        return compile({argv + 1, argv + argc}, is_cpp_driver, name);
    } catch (const std::exception& error) {
        std::cerr << name << ": error: " << error.what() << '\n';
        return 1;
    }
}

}  // namespace mqport::compiler
