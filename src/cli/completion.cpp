#include "completion.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "queue_completion.hpp"
#include "shell_line.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// What the words so far say of the next one.
class LineReader {
public:
    explicit LineReader(std::span<const Command> commands) : commands_{commands} {}

    void read(const ShellWord& word) {
        if (word.is_redirection) return;
        if (awaited_) {
            if (std::exchange(awaited_, std::nullopt)->name == std::string_view{"--store"})
                store_ = word.as_typed;
        } else if (takes_options_ && word.text == "--") {
            takes_options_ = false;
        } else if (takes_options_ && word.text.starts_with('-') && word.text != "-") {
            read_option(word);
        } else if (command_ == &program_definition()) {
            const auto named = std::ranges::find(commands_, word.text, &Command::name);
            if (named != commands_.end()) command_ = &*named;
        } else if (const auto argument = next_argument()) {
            if (argument->count == Argument::Count::rest) takes_options_ = false;
            if (argument->count == Argument::Count::one || argument->count == Argument::Count::optional)
                ++arguments_read_;
        }
    }

    [[nodiscard]] const Command& command() const { return *command_; }
    [[nodiscard]] bool takes_options() const { return takes_options_; }
    /// The option whose value comes next.
    [[nodiscard]] const std::optional<Option>& awaited() const { return awaited_; }
    /// As typed. Empty if the line has no --store.
    [[nodiscard]] const std::string& store() const { return store_; }

    [[nodiscard]] std::optional<Argument> next_argument() const {
        if (arguments_read_ >= command_->arguments.size()) return std::nullopt;
        return command_->arguments[arguments_read_];
    }
    [[nodiscard]] std::optional<Option> option_with_value(std::string_view name) const {
        for (const Option& option : options_of(*command_)) {
            if (option.name == name && option.value_name != nullptr) return option;
        }
        return std::nullopt;
    }

private:
    void read_option(const ShellWord& word) {
        awaited_ = option_with_value(word.text);
        if (word.text.starts_with("--store=")) {
            store_ = word.as_typed;
            store_.erase(store_.find('-'), std::string_view{"--store="}.size());
        }
        // It stands in place of QUEUE.
        if (word.text == "--all" && command_->name == std::string_view{"import"}) ++arguments_read_;
    }

    std::span<const Command> commands_;
    const Command* command_ = &program_definition();
    std::optional<Option> awaited_;
    std::size_t arguments_read_ = 0;
    bool takes_options_ = true;
    std::string store_;
};

LineReader reader_after(std::span<const ShellWord> words, std::span<const Command> commands) {
    LineReader reader{commands};
    for (const ShellWord& word : words.subspan(1)) reader.read(word);
    return reader;
}

/// What readline is to put in place of `replaced`, to add `rest` to the line.
std::string replacement_adding(std::string_view rest, std::string replaced, const ShellLine& line) {
    if (line.ends_in_escape && !replaced.empty()) replaced.pop_back();
    replaced += escaped_for_shell(rest, line.open_quote);
    // Readline takes a quote at either end of a replacement for the one that opens or closes the word.
    if (replaced.starts_with(line.open_quote)) replaced.insert(0, 1, line.open_quote);
    if (replaced.ends_with(line.open_quote)) replaced += line.open_quote;
    return replaced;
}

}  // namespace

std::string completions_at(const Cursor& cursor, std::span<const Command> commands) {
    const ShellLine line = read_shell_line(cursor.before);
    if (line.words.size() < 2 || line.words.back().is_redirection) return "files\n";
    const LineReader reader = reader_after(std::span{line.words}.first(line.words.size() - 1), commands);
    std::string typed = line.words.back().text;

    std::optional<Option> option = reader.awaited();
    const bool is_option = !option && reader.takes_options() && typed.starts_with('-');
    if (const std::size_t sign = typed.find('='); is_option && sign != std::string::npos) {
        option = reader.option_with_value(typed.substr(0, sign));
        if (option) typed.erase(0, sign + 1);
    }

    std::vector<std::string> candidates;
    if (is_option && !option) {
        for (const Option& each : options_of(reader.command())) candidates.emplace_back(each.name);
        candidates.emplace_back(help_option.name);
    } else if (!option && &reader.command() == &program_definition()) {
        for (const Command& command : commands) candidates.emplace_back(command.name);
    } else if (const auto argument = reader.next_argument(); option || argument) {
        const std::string_view value_name = option ? option->value_name : argument->name;
        if (value_name.starts_with("FILE")) return "files\n";
        if (value_name == "DIR" || value_name == "STORE") return "folders\n";
        if (const Choices choices = option ? option->choices : argument->choices) candidates = choices();
        if (is_queue_placeholder(value_name)) {
            const ShellLine whole = read_shell_line(cursor.before + cursor.after);
            candidates = queue_names_for(typed, reader_after(whole.words, commands).store());
        }
    }

    // Commands and options have one case. Values have any, so what was typed of them can stay.
    const bool is_value = option || (!is_option && &reader.command() != &program_definition());
    std::string answer = "words\n";
    for (const std::string& candidate : std::set(candidates.begin(), candidates.end())) {
        const bool fits = is_value ? begins_in_any_case(candidate, typed) : candidate.starts_with(typed);
        if (fits && printable(candidate) == candidate)
            answer += replacement_adding(candidate.substr(typed.size()), cursor.replaced, line) + '\n';
    }
    return answer;
}

}  // namespace mqport::cli
