#include "completion.hpp"

#include <unistd.h>
#include <wordexp.h>

#include <algorithm>
#include <set>
#include <utility>

#include "admin/admin.hpp"
#include "queues.hpp"
#include "shell_line.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// A locked store, or a server that does not answer, holds up the shell no longer than this.
constexpr unsigned seconds_to_complete = 3;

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

/// Expands ~ and exported variables, but runs no command. Returns false if that does not give one word.
bool use_store_as_typed(const std::string& typed) {
    wordexp_t expanded{};
    if (wordexp(typed.c_str(), &expanded, WRDE_NOCMD | WRDE_UNDEF) != 0) return false;
    const std::string store = expanded.we_wordc == 1 ? expanded.we_wordv[0] : "";
    wordfree(&expanded);
    platform::set_environment_variable("MQPORT_STORE", store);
    return !trimmed(store).empty();
}

bool begins_in_any_case(std::string_view text, std::string_view start) {
    return upper_case(text).starts_with(upper_case(start));
}

/// Whether a private queue's own name, as a QUEUE argument, means that queue.
bool works_as_short_name(const std::string& name) {
    try {
        return !name.starts_with('-') && format_name_of(name) == R"(DIRECT=OS:.\private$\)" + name;
    } catch (const UsageError&) {
        return false;
    }
}

/// The ways to name a queue, shortest first.
std::vector<std::string> spellings_of(const admin::Queue& queue) {
    const std::string format_name = utf8_of(queue.status.format_name);
    const std::string path = utf8_of(queue.status.path_name);
    const std::size_t end_of_computer = path.find('\\');
    if (queue.kind == admin::Kind::outgoing && begins_in_any_case(format_name, "DIRECT=OS:"))
        return {format_name.substr(format_name.find(':') + 1), format_name};
    if (queue.kind == admin::Kind::outgoing || end_of_computer == std::string::npos) return {format_name};

    const std::string local_path = '.' + path.substr(end_of_computer);
    std::vector<std::string> spellings{local_path, path, "DIRECT=OS:" + local_path, format_name};
    const std::string name = path.substr(path.rfind('\\') + 1);
    if (begins_in_any_case(local_path, R"(.\private$\)") && works_as_short_name(name))
        spellings.insert(spellings.begin(), name);
    return spellings;
}

/// One name for each queue: the shortest that begins as `typed` does.
std::vector<std::string> queue_names_for(std::string_view typed, const std::string& store_as_typed) {
    std::vector<std::string> names{"system$;deadletter", "system$;deadxact", "system$;journal"};
    alarm(seconds_to_complete);
    if ((!store_as_typed.empty() && !use_store_as_typed(store_as_typed)) || admin::would_create_store())
        return names;

    std::vector<std::string> longer_names;
    const auto offer = [&](const std::vector<std::string>& spellings, const std::string& suffix) {
        const auto fitting = std::ranges::find_if(
            spellings, [&](const std::string& each) { return begins_in_any_case(each + suffix, typed); });
        if (fitting != spellings.end())
            (fitting == spellings.begin() ? names : longer_names).push_back(*fitting + suffix);
    };
    for (const admin::Queue& queue : admin::all_queues()) {
        if (queue.kind == admin::Kind::system || queue.kind == admin::Kind::missing) continue;
        const std::vector<std::string> spellings = spellings_of(queue);
        offer(spellings, "");
        // Every queue has a journal. Offered sooner, it would keep Tab from finishing any name.
        const bool has_journal =
            queue.kind == admin::Kind::private_queue || queue.kind == admin::Kind::public_queue;
        if (has_journal && typed.find(';') != std::string_view::npos) offer(spellings, ";journal");
    }
    for (const engine::DistributionList& list : admin::distribution_lists())
        offer({utf8_of(list.format_name)}, "");

    // Otherwise "p" would fit every private queue, by its PRIVATE= name.
    std::erase_if(names, [&](const std::string& name) { return !begins_in_any_case(name, typed); });
    return names.empty() ? longer_names : names;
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
