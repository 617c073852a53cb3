// write_man_pages FOLDER DATE: the build runs it to make the man pages from the definitions that --help
// prints.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "../../compiler/help.hpp"
#include "../commands.hpp"
#include "roff.hpp"

namespace mqport::cli {
namespace {

std::string page_name_of(const Command& command) { return std::string{"mqport-"} + command.name; }

void add_options(ManPage& page, const Command& command) {
    page.section("OPTIONS");
    for (const Option& option : options_of(command))
        page.item(option.name, option.value_name != nullptr ? option.value_name : "", option.help);
    page.item(std::string{"-h, "} + help_option.name, "", help_option.help);
}

void add_exit_status(ManPage& page, const Command& command) {
    const bool is_program = &command == &program_definition();
    const bool waits = std::ranges::count(command.options, std::string_view{"--timeout"}, &Option::name) > 0;
    page.section("EXIT STATUS");
    for (const auto& [code, meaning] : exit_codes) {
        if (code != exit_no_message || waits || is_program) page.item(std::to_string(code), "", meaning);
    }
    if (is_program || command.name == std::string_view{"run"})
        page.paragraph("mqport run exits with the code that its script gives to WScript.Quit.");
}

/// The sections from OPTIONS to EXAMPLES.
void add_reference(ManPage& page, const Command& command) {
    add_options(page, command);
    add_exit_status(page, command);
    page.section("ENVIRONMENT");
    page.item("MQPORT_STORE", "",
              "The store, unless --store names one. Programs that use mqport read it too");
    page.item("MQPORT_COMPUTER_NAME", "",
              "The name that a new store gives its computer (default: the host's)");
    page.section("EXAMPLES");
    page.example(command.example);
}

void add_see_also(ManPage& page, const std::vector<std::string>& pages, const std::string& chapter) {
    page.section("SEE ALSO");
    page.references(pages);
    page.paragraph("The manual: " MQPORT_DOC_FOLDER "/docs/" + chapter +
                   ", under the installation's prefix.");
}

ManPage program_page(const std::vector<Command>& commands, std::string_view date) {
    const Command& program = program_definition();
    ManPage page{program.name, program.summary, date};
    page.section("SYNOPSIS");
    page.synopsis(program.name, usage_of(program.arguments));
    page.section("DESCRIPTION");
    page.paragraph(
        "mqport is Microsoft Message Queuing's programming model, off Windows. This command looks after its "
        "queues. It works on the same store as your programs, and needs no service.");
    page.section("COMMANDS");
    page.paragraph("Each has its own --help, and its own page, such as mqport-send(1).");
    for (const Command& command : commands) page.item(command.name, "", command.summary);
    page.section("QUEUE NAMES");
    page.paragraph(R"(Put a name with \, $ or ; in single quotes.)");
    page.item("orders", "", R"(Short for .\private$\orders)");
    page.item(R"('.\private$\orders', '.\orders')", "", "A private queue; a public one");
    page.item(R"('warehouse\private$\orders')", "", "Another computer's queue, or the outgoing queue to it");
    page.item(R"('DIRECT=TCP:10.0.0.7\private$\orders')", "", "Any format name");
    page.item("'orders;journal', 'orders;poison'", "", "A queue's journal; one of its subqueues");
    page.item("'system$;deadletter', 'system$;deadxact', 'system$;journal'", "", "The system queues");
    add_reference(page, program);
    add_see_also(page, {"mqport-c++", "mqport-cc"}, "command.md");
    return page;
}

ManPage command_page(const Command& command, std::string_view date) {
    ManPage page{page_name_of(command), command.summary, date};
    page.section("SYNOPSIS");
    page.synopsis(std::string{"mqport "} + command.name, usage_of(command.arguments));
    page.section("DESCRIPTION");
    page.paragraph(std::string{command.summary} + '.');
    for (const Argument& argument : command.arguments) page.item("", argument.name, argument.help);
    if (std::ranges::any_of(command.arguments, is_queue_placeholder, &Argument::name))
        page.paragraph("mqport(1) lists the ways to name a queue.");
    add_reference(page, command);
    add_see_also(page, {"mqport"}, "command.md");
    return page;
}

struct Wrapper {
    std::string name, compiler, variable, source, twin;
};

ManPage wrapper_page(const Wrapper& wrapper, std::string_view date) {
    ManPage page{wrapper.name, compiler::purpose, date};
    page.section("SYNOPSIS");
    page.synopsis(wrapper.name, "[OPTIONS] [COMPILER ARGUMENTS] FILE...");
    page.section("DESCRIPTION");
    page.paragraph(
        wrapper.name + ' ' + compiler::purpose + ". Use it in place of " + wrapper.compiler +
        ". Where a source needs adapting, it compiles a temporary copy, and leaves yours as it is.");
    page.section("OPTIONS");
    for (const auto& [name, help] : compiler::own_options) page.item(name, "", help);
    page.paragraph("Every other argument is the compiler's.");
    page.section("EXIT STATUS");
    page.paragraph("The compiler's, or 1 if " + wrapper.name + " itself fails.");
    page.section("ENVIRONMENT");
    page.item("MQPORT_" + wrapper.variable + ", " + wrapper.variable, "",
              "The compiler to run. The first that is set counts (default: " + wrapper.compiler + ')');
    page.item("TMPDIR", "", "Where the adapted copies go");
    page.section("EXAMPLES");
    page.example(wrapper.name + ' ' + wrapper.source + " -o client\nmake " + wrapper.variable + '=' +
                 wrapper.name);
    add_see_also(page, {wrapper.compiler, "mqport", wrapper.twin}, "porting.md");
    return page;
}

void write_pages(const std::filesystem::path& folder, std::string_view date) {
    const auto write = [&](const std::string& name, const ManPage& page) {
        std::ofstream file{folder / (name + ".1")};
        if (!(file << page.roff() << std::flush))
            throw std::runtime_error{"Cannot write " + name + ".1 in " + folder.string()};
    };
    std::filesystem::create_directories(folder);
    const std::vector<Command> commands = all_commands();
    write("mqport", program_page(commands, date));
    for (const Command& command : commands) write(page_name_of(command), command_page(command, date));
    for (const Wrapper& wrapper : {Wrapper{"mqport-c++", "c++", "CXX", "client.cpp", "mqport-cc"},
                                   Wrapper{"mqport-cc", "cc", "CC", "client.c", "mqport-c++"}}) {
        write(wrapper.name, wrapper_page(wrapper, date));
    }
}

}  // namespace
}  // namespace mqport::cli

int main(int count, char** words) {
    try {
        if (count != 3) throw std::runtime_error{"Usage: write_man_pages FOLDER DATE"};
        mqport::cli::write_pages(words[1], words[2]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
