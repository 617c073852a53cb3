// move, replay and remove.
#include <fmt/core.h>

#include "admin/repair.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

using engine::Repair;

struct RepairVerbs {
    const char* done;
    const char* would;
};

std::string counted_messages(std::uint64_t count) {
    return fmt::format("{} message{}", count, count == 1 ? "" : "s");
}

Repair repair_of(const Invocation& given, Repair::Kind kind, const char* source) {
    given.forbid_together("--transactional", "--not-transactional");
    Repair order{.kind = kind,
                 .from = utf16_of(format_name_of(given.text(source))),
                 .choice = read_choice(given),
                 .is_dry_run = given.has("--dry-run")};
    if (given.has("--transactional") || given.has("--not-transactional"))
        order.transactional = given.has("--transactional");
    return order;
}

/// However it ends, it prints how many messages were done.
int run_repair(const Invocation& given, const Repair& order, const RepairVerbs& verbs) {
    const char* verb = order.is_dry_run ? verbs.would : verbs.done;
    engine::RepairTally tally;
    std::string failure;
    try {
        Progress progress{verb};
        admin::repair(order, [&](const engine::RepairTally& so_far) {
            tally = so_far;
            progress.reach(tally.done);
            return !interruption().stop_requested();
        });
    } catch (const _com_error& error) {
        failure = describe(error);
        // After a flush that failed, nobody knows.
        if (error.Error() == MQ_ERROR_MESSAGE_STORAGE_FAILED)
            failure += " One more batch may have been done, whole.";
    }

    const bool is_interrupted = interruption().stop_requested();
    const bool is_complete = failure.empty() && !is_interrupted && tally.left == 0;
    const std::string summary = fmt::format("{} {}", verb, counted_messages(tally.done));
    if (!is_complete) {
        const std::string cause = is_interrupted ? "Interrupted." : failure.empty() ? tally.reason : failure;
        complain(fmt::format("{}, and the rest stay where they were. {}", summary, cause));
    }
    if (tally.lifted > 0) {
        complain(fmt::format("Time limits that had run out {} lifted: {}.",
                             given.has("--dry-run") ? "would be" : "are", tally.lifted));
    }
    if (tally.held > 0)
        complain(fmt::format("Messages that open transactions hold are left: {}.", tally.held));
    throw_if_interrupted();
    if (given.json()) {
        print_json({{"MessageCount", tally.done},
                    {"LimitsLifted", tally.lifted},
                    {"DryRun", order.is_dry_run},
                    {"Complete", is_complete}});
    } else if (is_complete) {
        print(summary + ".\n");
    }
    return is_complete ? exit_success : exit_failure;
}

int move_chosen(const Invocation& given) {
    Repair order = repair_of(given, Repair::Kind::move, "FROM");
    order.to = utf16_of(format_name_of(given.text("TO")));
    return run_repair(given, order, {"Moved", "Would move"});
}

int replay_chosen(const Invocation& given) {
    return run_repair(given, repair_of(given, Repair::Kind::replay, "QUEUE"), {"Replayed", "Would replay"});
}

int remove_chosen(const Invocation& given) {
    const Repair order = repair_of(given, Repair::Kind::remove, "QUEUE");
    if (order.choice.is_empty())
        throw UsageError{"remove needs a choice, such as --label or --count. To remove all, use purge."};
    return run_repair(given, order, {"Removed", "Would remove"});
}

std::vector<Option> repair_options(Repair::Kind kind) {
    std::vector<Option> options = choice_options();
    options.push_back({"--dry-run", nullptr, "Say how many, and change nothing"});
    if (kind == Repair::Kind::remove) return options;
    options.push_back({"--transactional", nullptr, "Another computer's queue is transactional"});
    options.push_back({"--not-transactional", nullptr, "It is not. By default a message stays as it is"});
    return options;
}

/// A store that does not exist has nothing to repair.
constexpr auto needs_no_new_store = always;

}  // namespace

Command move_command() {
    return {
        .name = "move",
        .summary = "Move messages to another queue or a subqueue, losing none",
        .arguments = {{"FROM", queue_argument.help},
                      {"TO", "The same, or a subqueue such as 'orders;poison'"}},
        .options = repair_options(Repair::Kind::move),
        .example = "mqport move orders 'orders;poison' --label 'table-4*'\nmqport move orders archive",
        .run = move_chosen,
        .only_reads = needs_no_new_store,
    };
}

Command replay_command() {
    return {
        .name = "replay",
        .summary = "Send dead letters or journal copies to their own queues again",
        .arguments = {queue_argument},
        .options = repair_options(Repair::Kind::replay),
        .example = "mqport replay 'system$;deadletter' --dry-run",
        .run = replay_chosen,
        .only_reads = needs_no_new_store,
    };
}

Command remove_command() {
    return {
        .name = "remove",
        .summary = "Remove chosen messages",
        .arguments = {queue_argument},
        .options = repair_options(Repair::Kind::remove),
        .example = "mqport remove orders --older-than 7d",
        .run = remove_chosen,
        .only_reads = needs_no_new_store,
    };
}

}  // namespace mqport::cli
