// receive and peek.
#include <fmt/core.h>

#include "body.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "message_classes.hpp"
#include "message_json.hpp"
#include "queue_walker.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

struct Limits {
    engine::Choice choice;
    std::uint64_t count = 1;
    /// For each message.
    std::uint32_t timeout = 0;
};

Limits limits_of(const Invocation& given) {
    given.forbid_together("--count", "--all");
    const engine::Choice choice = read_choice(given);
    const bool follows = given.has("--follow");
    const bool means_all = follows || given.has("--all") || given.has("--table") || choice.has_conditions();
    return {choice, choice.count.value_or(means_all ? UINT64_MAX : 1),
            given.limit("--timeout").value_or(follows ? engine::infinite : 0)};
}

void print_message(const Invocation& given, const admin::Message& message) {
    print(given.json() ? json_line(json_of(message)) : plain_body(message));
}

/// `print_next` returns false when no message came in time.
template <class PrintNext>
int print_messages(const Invocation& given, const Limits& limits, PrintNext print_next) {
    std::uint64_t printed = 0;
    for (; printed < limits.count; ++printed) {
        throw_if_interrupted();
        if (!print_next()) break;
    }
    if (printed > 0) return exit_success;
    complain(fmt::format("{}: No {}message came in \"{}\" within {} ms.", result_title(MQ_ERROR_IO_TIMEOUT),
                         limits.choice.has_conditions() ? "matching " : "", abridged(given.text("QUEUE")),
                         limits.timeout));
    return exit_no_message;
}

std::optional<admin::Message> claim_next(admin::Transaction& transaction, IMSMQQueue4& queue,
                                         std::uint32_t timeout) {
    const std::stop_callback cancel{interruption(), [&] { queue.Close(); }};
    return interruptibly([&] { return transaction.claim(queue, timeout); });
}

/// Returns when the message is safe to remove.
void hand_over(const Invocation& given, const admin::Message& message) {
    print_message(given, message);
    make_output_durable();
    wait_until_output_is_taken();
}

bool receive_first(const Invocation& given, IMSMQQueue4& queue, std::uint32_t timeout) {
    admin::Transaction transaction;
    const auto message = claim_next(transaction, queue, timeout);
    if (!message) return false;
    hand_over(given, *message);
    transaction.commit();
    return true;
}

bool receive_chosen(const Invocation& given, IMSMQQueue4& queue, QueueWalker& walker) {
    while (const auto sighting = walker.next()) {
        admin::ClaimedMessage claimed{queue, sighting->lookup_id};
        const auto& message = claimed.message();
        if (!message) continue;
        hand_over(given, *message);
        claimed.remove();
        return true;
    }
    return false;
}

int receive_messages(const Invocation& given) {
    const Limits limits = limits_of(given);
    const auto queue = open_queue(given.text("QUEUE"), MQ_RECEIVE_ACCESS);
    if (!limits.choice.has_conditions())
        return print_messages(given, limits, [&] { return receive_first(given, *queue, limits.timeout); });
    QueueWalker walker{*queue, limits.choice, limits.timeout, QueueWalker::Purpose::receive};
    return print_messages(given, limits, [&] { return receive_chosen(given, *queue, walker); });
}

/// Prints a page at a time, so that a long queue takes no more memory than a short one.
class MessageTable {
public:
    void add(const admin::Message& message, engine::Duration age) {
        if (rows_.empty() && widths_.empty())
            rows_.push_back({"LOOKUP ID", "AGE", "LABEL", "CLASS", "SIZE", "ABORTS", "BODY"});
        rows_.push_back({std::to_string(message.lookup_id), age_text(age), utf8_of(message.label),
                         class_name(message.message_class), std::to_string(message.body.size()),
                         std::to_string(message.abort_count), start_of_body(message)});
        if (rows_.size() == rows_in_page) flush();
    }
    void flush() {
        if (!rows_.empty()) print_more_of_table(std::exchange(rows_, {}), widths_);
    }

private:
    static constexpr std::size_t rows_in_page = 1000;

    std::vector<Row> rows_;
    std::vector<std::size_t> widths_;
};

int peek_at_messages(const Invocation& given) {
    given.forbid_together("--table", "--json");
    const Limits limits = limits_of(given);
    const auto queue = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    QueueWalker walker{*queue, limits.choice, limits.timeout, QueueWalker::Purpose::peek};
    MessageTable table;
    const int exit_code = print_messages(given, limits, [&] {
        auto sighting = walker.next_without_waiting();
        if (!sighting && limits.timeout != 0) {
            table.flush();
            sighting = walker.next();
        }
        if (!sighting || !sighting->message) return false;
        given.has("--table") ? table.add(*sighting->message, sighting->age)
                             : print_message(given, *sighting->message);
        return true;
    });
    table.flush();
    return exit_code;
}

/// System and outgoing queues need no creating, so a reader may wait at one before the store's first use.
bool reader_needs_no_new_store(const Invocation& given) {
    const std::string name = format_name_of(given.text("QUEUE"));
    const bool needs_creating =
        name.starts_with("DIRECT=OS:.\\") && upper_case(name).find("SYSTEM$;") == std::string::npos;
    return needs_creating || limits_of(given).timeout == 0;
}

std::vector<Option> reading_options(std::initializer_list<Option> more = {}) {
    std::vector<Option> options = choice_options();
    options.insert(options.end(),
                   {{"--all", nullptr, "Every message (default: the first, or every one that is chosen)"},
                    {"--follow", nullptr, "Every message, waiting for more until Ctrl-C"},
                    {"--timeout", "MS", "How long to wait for each message (default: 0; -1 is for ever)"}});
    options.insert(options.end(), more);
    return options;
}

}  // namespace

Command receive_command() {
    return {
        .name = "receive",
        .summary = "Print messages, and remove each once it has been written",
        .arguments = {queue_argument},
        .options = reading_options(),
        .example = "mqport receive orders --timeout 5000 > order.xml\nmqport receive orders --follow --json",
        .run = receive_messages,
        .needs_no_new_store = reader_needs_no_new_store,
    };
}

Command peek_command() {
    return {
        .name = "peek",
        .summary = "Print messages, and leave them in the queue",
        .arguments = {queue_argument},
        .options =
            reading_options({{"--table", nullptr, "A line for each message, with the start of its body"}}),
        .example =
            "mqport peek orders --count 10\nmqport peek orders --table --label 'table-*' --older-than 15m\n"
            "mqport peek 'system$;deadletter' --all --json",
        .run = peek_at_messages,
        .needs_no_new_store = reader_needs_no_new_store,
    };
}

}  // namespace mqport::cli
