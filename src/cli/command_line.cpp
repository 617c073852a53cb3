// The only file that includes CLI11, which is slow to compile.
//
// Each command is parsed as a program of its own. As a CLI11 subcommand it would give a meaning to words,
// such as "++", that may be a message's body.
#include "command_line.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "engine/passwords.hpp"

namespace mqport::cli {
namespace {

std::string help_row(std::string_view name, std::string_view help, std::size_t help_column) {
    return fmt::format("  {:{}} {}\n", name, help_column - 3, help);
}

/// Lists the arguments as they were declared, since CLI11 has no notion of Count::rest.
class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(std::vector<Argument> arguments) : arguments_{std::move(arguments)} {
        column_width(30);
    }

    std::string make_usage(const CLI::App* app, std::string /*name*/) const override {
        return "\nUsage: " + app->get_name() + " " + usage_of(arguments_) + "\n";
    }
    std::string make_positionals(const CLI::App* /*app*/) const override {
        std::string text = arguments_.empty() ? "" : "\nArguments:\n";
        for (const Argument& argument : arguments_)
            text += help_row(argument.name, argument.help, get_column_width());
        return text;
    }

private:
    std::vector<Argument> arguments_;
};

std::string example_section(const std::string& lines) {
    return "Example:\n  " + boost::replace_all_copy(lines, "\n", "\n  ");
}

void declare(CLI::App& app, const Option& option) {
    if (option.value_name != nullptr) {
        CLI::Option* added =
            app.add_option(option.name)->description(option.help)->type_name(option.value_name);
        option.repeats ? added->take_all() : added->take_last();
    } else {
        app.add_flag(option.name)->description(option.help)->disable_flag_override();
    }
}

void declare(CLI::App& app, const Argument& argument) {
    if (argument.count == Argument::Count::rest) {
        app.prefix_command();
        return;
    }
    CLI::Option* positional = app.add_option(argument.name);
    positional->required(argument.count != Argument::Count::optional);
    if (argument.count == Argument::Count::one_or_more) positional->expected(1, -1)->allow_extra_args();
}

[[noreturn]] void refuse(const CLI::App& app, const std::string& problem) {
    const std::string shown = engine::without_passwords(problem);
    throw UsageError{shown + ". See " + app.get_name() + " --help."};
}

/// CLI11 leaves unknown options and "--" among the words that it did not use.
std::vector<std::string> rest_of(const CLI::App& app) {
    std::vector<std::string> rest = app.remaining();
    if (rest.empty()) return rest;
    if (rest.front() == "--") {
        rest.erase(rest.begin());
    } else if (rest.front().starts_with('-') && rest.front() != "-") {
        refuse(app, "There is no option " + rest.front());
    }
    return rest;
}

/// CLI11 would take the next word for the value of "--label=", which is what --label="$unset" becomes.
void separate_empty_values(const Command& command, const std::vector<Option>& options,
                           std::vector<std::string>& words) {
    const bool has_rest =
        !command.arguments.empty() && command.arguments.front().count == Argument::Count::rest;
    const auto takes_value = [&](const std::string& name) {
        const auto option = std::ranges::find(options, name, &Option::name);
        return option != options.end() && option->value_name != nullptr;
    };
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        if (has_rest && (!words[i].starts_with('-') || words[i] == "-")) return;
        if (words[i].ends_with('=') && takes_value(words[i].substr(0, words[i].size() - 1))) {
            words[i].pop_back();
            words.emplace(words.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        }
        if (takes_value(words[i])) ++i;
    }
}

/// CLI11 reads "[a,b]" as two values of an argument that repeats. It leaves alone a word that ends in a null,
/// which no real word can.
void shield_brackets(const Command& command, std::vector<std::string>& words) {
    if (std::ranges::count(command.arguments, Argument::Count::one_or_more, &Argument::count) == 0) return;
    for (std::string& word : words) {
        if (word.starts_with('[')) word += '\0';
    }
}

/// Adds what `words` say to `request`.
void parse(CLI::App& app, const Command& command, std::vector<std::string> words, Request& request) {
    app.formatter(std::make_shared<HelpFormatter>(command.arguments));
    app.set_help_flag(std::string{"-h,"} + help_option.name, help_option.help);
    const std::vector<Option> options = options_of(command);
    for (const Argument& argument : command.arguments) declare(app, argument);
    for (const Option& option : options) declare(app, option);

    separate_empty_values(command, options, words);
    shield_brackets(command, words);
    try {
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::CallForHelp&) {
        request.answer = app.help();
        return;
    } catch (const CLI::ParseError& error) {
        refuse(app, error.what());
    }

    const auto keep = [&](const char* name, std::vector<std::string> values) {
        for (std::string& value : values) std::erase(value, '\0');
        if (!values.empty()) request.invocation.set(name, std::move(values));
    };
    for (const Option& option : options) keep(option.name, app.get_option(option.name)->results());
    for (const auto& [name, help, count, choices] : command.arguments)
        keep(name, count == Argument::Count::rest ? rest_of(app) : app.get_option(name)->results());
}

/// Parses what comes before the command's name, and returns the words from that name on.
std::vector<std::string> parse_prefix(std::span<const Command> commands, std::vector<std::string> words,
                                      Request& request) {
    const Command& program = program_definition();
    std::string footer = "Commands:\n";
    for (const Command& command : commands) footer += help_row(command.name, command.summary, 16);
    footer += "\nExit codes:";
    for (const auto& [code, meaning] : exit_codes) footer += fmt::format(" {} {},", code, meaning);
    footer.back() = '.';
    footer += "\n\n";

    CLI::App app{program.summary, program.name};
    app.footer(footer + example_section(program.example));
    parse(app, program, std::move(words), request);
    if (request.invocation.has("--version")) request.answer = "mqport " MQPORT_VERSION "\n";
    if (request.answer.empty() && !request.invocation.has("COMMAND")) refuse(app, "Name a command");
    return request.invocation.texts("COMMAND");
}

}  // namespace

Request parse_command_line(std::span<const Command> commands, std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    Request request;
    words = parse_prefix(commands, std::move(words), request);
    if (!request.answer.empty()) return request;

    const auto command = std::ranges::find(commands, words.front(), &Command::name);
    if (command == commands.end())
        throw UsageError{"There is no command \"" + engine::without_passwords(words.front()) +
                         "\". See mqport --help."};
    words.erase(words.begin());

    CLI::App app{command->summary, std::string{"mqport "} + command->name};
    app.footer(example_section(command->example));
    parse(app, *command, std::move(words), request);
    if (request.answer.empty()) request.command = &*command;
    return request;
}

}  // namespace mqport::cli
