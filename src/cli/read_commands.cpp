// receive and peek.
#include <fmt/core.h>

#include "body.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "message_json.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

struct Limits {
    std::int64_t count = 1;
    /// For each message.
    std::uint32_t timeout = 0;
};

Limits limits_of(const Invocation& given) {
    given.forbid_together("--count", "--all");
    const bool follows = given.has("--follow");
    return {
        given.number("--count", 1, INT64_MAX).value_or(follows || given.has("--all") ? INT64_MAX : 1),
        given.limit("--timeout").value_or(follows ? engine::infinite : 0),
    };
}

void print_message(const Invocation& given, const admin::Message& message) {
    print(given.json() ? json_line(json_of(message)) : plain_body(message));
}

/// `print_next` returns false when no message came in time.
template <class PrintNext>
int print_messages(const Invocation& given, const Limits& limits, PrintNext print_next) {
    std::int64_t printed = 0;
    for (; printed < limits.count; ++printed) {
        throw_if_interrupted();
        if (!print_next()) break;
    }
    if (printed > 0) return exit_success;
    complain(fmt::format("{}: No message came in \"{}\" within {} ms.", result_title(MQ_ERROR_IO_TIMEOUT),
                         abridged(given.text("QUEUE")), limits.timeout));
    return exit_no_message;
}

std::optional<admin::Message> claim_next(admin::Transaction& transaction, IMSMQQueue4& queue,
                                         std::uint32_t timeout) {
    try {
        const std::stop_callback cancel{interruption(), [&] { queue.Close(); }};
        return transaction.claim(queue, timeout);
    } catch (const _com_error&) {
        throw_if_interrupted();
        throw;
    }
}

int receive_messages(const Invocation& given) {
    const Limits limits = limits_of(given);
    const auto queue = open_queue(given.text("QUEUE"), MQ_RECEIVE_ACCESS);
    return print_messages(given, limits, [&] {
        admin::Transaction transaction;
        const auto message = claim_next(transaction, *queue, limits.timeout);
        if (!message) return false;
        print_message(given, *message);
        make_output_durable();
        wait_until_output_is_taken();
        transaction.commit();
        return true;
    });
}

/// Shows each message once. A cursor would not do: it misses a message of a higher priority that arrives
/// behind it.
class Browser {
public:
    explicit Browser(ComPtr<IMSMQQueue4> queue) : queue_{std::move(queue)} {}

    std::optional<admin::Message> next(std::uint32_t timeout) {
        using Clock = std::chrono::steady_clock;
        const auto deadline = Clock::now() + std::chrono::milliseconds{timeout};
        for (;;) {
            if (auto message = next_in_pass()) return message;
            if (timeout == 0) return std::nullopt;
            // Read the clock first, so that the last pass is made at or after the deadline.
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
            place_ = 0;
            if (auto message = next_in_pass()) return message;
            if (timeout != engine::infinite && left.count() <= 0) return std::nullopt;
            sleep_unless_interrupted(timeout == engine::infinite ? between_passes
                                                                 : std::min(left, between_passes));
        }
    }

private:
    static constexpr std::chrono::milliseconds between_passes{100};

    std::optional<admin::Message> next_in_pass() {
        while (auto message = admin::peek_after(*queue_, place_)) {
            std::uint64_t& last_shown = last_shown_[message->priority];
            const bool is_new = message->lookup_id > last_shown;
            place_ = last_shown = std::max(last_shown, message->lookup_id);
            if (is_new) return message;
        }
        return std::nullopt;
    }

    ComPtr<IMSMQQueue4> queue_;
    std::uint64_t place_ = 0;
    /// Lookup ids, by priority.
    std::map<std::uint8_t, std::uint64_t> last_shown_;
};

int peek_at_messages(const Invocation& given) {
    const Limits limits = limits_of(given);
    Browser browser{open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS)};
    return print_messages(given, limits, [&] {
        const auto message = browser.next(limits.timeout);
        if (message) print_message(given, *message);
        return message.has_value();
    });
}

/// System and outgoing queues need no creating, so a reader may wait at one before the store's first use.
bool has_no_use_for_new_store(const Invocation& given) {
    const std::string name = format_name_of(given.text("QUEUE"));
    const bool needs_creating =
        name.starts_with("DIRECT=OS:.\\") && upper_case(name).find("SYSTEM$;") == std::string::npos;
    return needs_creating || limits_of(given).timeout == 0;
}

std::vector<Option> reading_options() {
    return {{"--timeout", "MS", "How long to wait for each message (default: 0; -1 is for ever)"},
            {"--count", "N", "Up to this many messages (default: 1)"},
            {"--all", nullptr, "Every message, until the queue has no more"},
            {"--follow", nullptr, "Every message, waiting for more until Ctrl-C"}};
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
        .only_reads = has_no_use_for_new_store,
    };
}

Command peek_command() {
    return {
        .name = "peek",
        .summary = "Print messages, and leave them in the queue",
        .arguments = {queue_argument},
        .options = reading_options(),
        .example = "mqport peek orders --count 10\nmqport peek 'system$;deadletter' --all --json",
        .run = peek_at_messages,
        .only_reads = has_no_use_for_new_store,
    };
}

}  // namespace mqport::cli
