// move, replay and remove.
#include <fmt/core.h>

#include "admin/repair.hpp"
#include "answers.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

using engine::Repair;

const char* repair_verb(const Repair& order) {
    switch (order.kind) {
        case Repair::Kind::move: return order.is_dry_run ? "Would move" : "Moved";
        case Repair::Kind::replay: return order.is_dry_run ? "Would replay" : "Replayed";
        case Repair::Kind::remove: break;
    }
    return order.is_dry_run ? "Would remove" : "Removed";
}

/// However it ends, it prints how many messages were done.
template <Repair::Kind kind>
int run_repair(const Invocation& given) {
    const Repair order = repair_order(given, kind);
    engine::RepairTally tally;
    std::string failure;
    try {
        Progress progress{repair_verb(order)};
        admin::repair(order, [&](const engine::RepairTally& so_far) {
            tally = so_far;
            progress.reach(tally.done);
            return !interruption().stop_requested();
        });
    } catch (const _com_error& error) {
        failure = describe_repair_failure(error);
    }

    const RepairReport report =
        report_repair(order, tally, interruption().stop_requested() ? "Interrupted." : failure);
    for (const std::string& note : report.notes) complain(note);
    throw_if_interrupted();
    if (given.json()) {
        print_json(report.record);
    } else if (report.is_complete) {
        print(report.summary + '\n');
    }
    return report.is_complete ? exit_success : exit_failure;
}

std::vector<Option> repair_options(Repair::Kind kind) {
    std::vector<Option> options = choice_options();
    options.push_back({"--dry-run", nullptr, "Say how many, and change nothing"});
    if (kind == Repair::Kind::remove) return options;
    options.push_back({"--transactional", nullptr, "Another computer's queue is transactional"});
    options.push_back(
        {"--not-transactional", nullptr,
         "Another computer's queue is not transactional. With neither option, a message stays as it is"});
    return options;
}

}  // namespace

Repair repair_order(const Invocation& given, Repair::Kind kind) {
    given.forbid_together("--transactional", "--not-transactional");
    Repair order{.kind = kind,
                 .from = utf16_of(format_name_of(given.text(kind == Repair::Kind::move ? "FROM" : "QUEUE"))),
                 .choice = read_choice(given),
                 .is_dry_run = given.has("--dry-run")};
    if (given.has("--transactional") || given.has("--not-transactional"))
        order.transactional = given.has("--transactional");
    if (kind == Repair::Kind::move) order.to = utf16_of(format_name_of(given.text("TO")));
    if (kind == Repair::Kind::remove && order.choice.is_empty())
        throw UsageError{"remove needs a choice, such as --label or --count. To remove all, use purge."};
    return order;
}

std::string describe_repair_failure(const _com_error& error) {
    // If the flush to the disk failed, the last batch may or may not have lasted.
    const bool is_in_doubt = error.Error() == MQ_ERROR_MESSAGE_STORAGE_FAILED;
    return describe(error) + (is_in_doubt ? " One more batch may have been done, whole." : "");
}

RepairReport report_repair(const Repair& order, const engine::RepairTally& tally,
                           const std::string& stopped_by) {
    const bool is_complete = stopped_by.empty() && tally.left == 0;
    const std::string done =
        fmt::format("{} {} message{}", repair_verb(order), tally.done, tally.done == 1 ? "" : "s");
    std::vector<std::string> notes;
    if (!is_complete) {
        notes.push_back(fmt::format("{}, and the rest stay where they were. {}", done,
                                    stopped_by.empty() ? tally.reason : stopped_by));
    }
    if (tally.lifted > 0) {
        notes.push_back(fmt::format("Time limits that had run out {} lifted: {}.",
                                    order.is_dry_run ? "would be" : "are", tally.lifted));
    }
    if (tally.held > 0)
        notes.push_back(fmt::format("Messages that open transactions hold are left: {}.", tally.held));
    return {is_complete,
            done + '.',
            std::move(notes),
            {{"MessageCount", tally.done},
             {"LimitsLifted", tally.lifted},
             {"DryRun", order.is_dry_run},
             {"Complete", is_complete}}};
}

Command move_command() {
    return {
        .name = "move",
        .summary = "Move messages to another queue or a subqueue, losing none",
        .arguments = {{"FROM", queue_argument.help},
                      {"TO", "A queue, or a subqueue such as 'orders;poison'"}},
        .options = repair_options(Repair::Kind::move),
        .example = "mqport move orders 'orders;poison' --label 'table-4*'\nmqport move orders archive",
        .run = run_repair<Repair::Kind::move>,
        .needs_no_new_store = always,
    };
}

Command replay_command() {
    return {
        .name = "replay",
        .summary = "Send dead letters or journal copies to their own queues again",
        .arguments = {queue_argument},
        .options = repair_options(Repair::Kind::replay),
        .example = "mqport replay 'system$;deadletter' --dry-run",
        .run = run_repair<Repair::Kind::replay>,
        .needs_no_new_store = always,
    };
}

Command remove_command() {
    return {
        .name = "remove",
        .summary = "Remove chosen messages",
        .arguments = {queue_argument},
        .options = repair_options(Repair::Kind::remove),
        .example = "mqport remove orders --older-than 7d",
        .run = run_repair<Repair::Kind::remove>,
        .needs_no_new_store = always,
    };
}

}  // namespace mqport::cli
