#include "command.hpp"

#include <fmt/core.h>

#include "text.hpp"

namespace mqport::cli {

std::string Invocation::text(const std::string& name) const {
    const std::vector<std::string> all = texts(name);
    return all.empty() ? std::string{} : all.back();
}

std::vector<std::string> Invocation::texts(const std::string& name) const {
    const auto found = given_.find(name);
    return found == given_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::int64_t> Invocation::number(const std::string& name, std::int64_t lowest,
                                               std::int64_t highest) const {
    if (!has(name)) return std::nullopt;
    const std::string digits = text(name);
    const auto value = parse_integer<std::int64_t>(digits);
    if (!value || *value < lowest || *value > highest) {
        throw UsageError{fmt::format("{} is \"{}\". Give a whole number from {} to {}.", name,
                                     abridged(digits), lowest, highest)};
    }
    return value;
}

std::optional<std::uint32_t> Invocation::limit(const std::string& name) const {
    const auto value = number(name, -1, UINT32_MAX);
    return value ? std::optional{static_cast<std::uint32_t>(*value)} : std::nullopt;
}

void Invocation::forbid_together(const std::string& one, const std::string& other) const {
    if (has(one) && has(other)) throw UsageError{fmt::format("Give {} or {}, but not both.", one, other)};
}

const Command& program_definition() {
    static const Command program{
        .name = "mqport",
        .summary = "Work with MSMQ queues and run MSMQ scripts",
        .arguments = {{"COMMAND", "One of those below; each has its own --help", Argument::Count::rest}},
        .options = {{"--version", nullptr, "Print the version"}},
        .example = "mqport create orders\nmqport send orders 'two coffees'\nmqport receive orders",
        .run = nullptr,
    };
    return program;
}

std::vector<Option> options_of(const Command& command) {
    std::vector<Option> options = command.options;
    options.push_back(
        {"--store", "STORE", "A directory, :memory: or a postgresql:// URL (default: $MQPORT_STORE)"});
    options.push_back({"--json", nullptr, "Print one JSON object a line"});
    return options;
}

std::string usage_of(const std::vector<Argument>& arguments) {
    std::string usage = "[OPTIONS]";
    for (const Argument& argument : arguments) {
        const bool repeats = argument.count == Argument::Count::one_or_more;
        const std::string word = std::string{argument.name} + (repeats ? "..." : "");
        usage += argument.count == Argument::Count::optional ? " [" + word + "]" : " " + word;
    }
    return usage;
}

}  // namespace mqport::cli
