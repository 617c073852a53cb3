// What a command declares, and what it is given. Each is listed in commands.hpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mqport::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;
inline constexpr int exit_no_message = 3;

struct ExitCode {
    int code;
    const char* meaning;
};
inline constexpr ExitCode exit_codes[] = {{exit_success, "success"},
                                          {exit_failure, "failure"},
                                          {exit_usage, "a wrong command line"},
                                          {exit_no_message, "no message before the timeout"}};

/// The command line is wrong: exit_usage. Any other exception, _com_error included, gives exit_failure.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The words that completion offers for a value. Without them it goes by what the help calls the value: FILE,
/// DIR, STORE, or a queue's placeholder.
using Choices = std::vector<std::string> (*)();

inline bool is_queue_placeholder(std::string_view name) {
    return name == "QUEUE" || name == "FROM" || name == "TO";
}

struct Argument {
    enum class Count {
        one,
        optional,
        one_or_more,
        /// Every word from the first that is not an option, untouched, even those that look like options.
        /// It must be the command's only argument.
        rest,
    };
    const char* name;
    const char* help;
    Count count = Count::one;
    Choices choices = nullptr;
};

struct Option {
    /// With its dashes: "--label" or "-e".
    const char* name;
    /// What the help calls its value. Null for a flag.
    const char* value_name;
    const char* help;
    /// Whether every value counts when it is given more than once. Otherwise only the last does.
    bool repeats = false;
    Choices choices = nullptr;
};

inline constexpr Option help_option{"--help", nullptr, "Print this help"};

/// A parsed command line. Arguments and options are found by their declared names.
class Invocation {
public:
    void set(const std::string& name, std::vector<std::string> values) { given_[name] = std::move(values); }

    [[nodiscard]] bool has(const std::string& name) const { return given_.contains(name); }
    /// Empty if it was not given.
    [[nodiscard]] std::string text(const std::string& name) const;
    [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
    /// Throws UsageError unless it is a decimal number within the limits.
    [[nodiscard]] std::optional<std::int64_t> number(const std::string& name, std::int64_t lowest,
                                                     std::int64_t highest) const;
    /// A 32-bit time or size. As in COM, -1 is INFINITE.
    [[nodiscard]] std::optional<std::uint32_t> limit(const std::string& name) const;
    /// Throws UsageError if both were given.
    void forbid_together(const std::string& one, const std::string& other) const;
    [[nodiscard]] bool json() const { return has("--json"); }

private:
    std::map<std::string, std::vector<std::string>> given_;
};

inline bool always(const Invocation& /*given*/) { return true; }

/// Every command also takes --store, which is in force before `run` is called, and --json.
struct Command {
    const char* name;
    const char* summary;
    std::vector<Argument> arguments = {};
    std::vector<Option> options = {};
    /// One or more lines.
    const char* example;
    /// Returns the exit code.
    int (*run)(const Invocation&);
    /// If so, a --store that does not exist is read as empty, and is not made. Null means no.
    bool (*needs_no_new_store)(const Invocation&) = nullptr;
};

/// mqport itself, up to the command's name.
const Command& program_definition();
/// Its own, and then --store and --json.
std::vector<Option> options_of(const Command& command);
/// Such as "[OPTIONS] QUEUE [BODY]".
std::string usage_of(const std::vector<Argument>& arguments);

}  // namespace mqport::cli
