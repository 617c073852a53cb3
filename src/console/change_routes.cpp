// Changes, each made by the command of the same name.

#include <algorithm>
#include <tuple>

#include "../cli/answers.hpp"
#include "../cli/commands.hpp"
#include "../cli/queue_json.hpp"
#include "../cli/queues.hpp"
#include "../cli/text.hpp"
#include "answering.hpp"
#include "engine/passwords.hpp"

namespace mqport::console {
namespace {

/// For a command that prints nothing without --json.
template <cli::Command (*command)()>
Reply answer_by_running(const Request& request) {
    command().run(invocation_of(request, command()));
    return Json::object();
}

admin::Queue inspect_by_name(const std::string& name) {
    return admin::inspect(*cli::open_local_or_outgoing(name, MQ_PEEK_ACCESS));
}

Reply answer_create(const Request& request) {
    const cli::Invocation given = invocation_of(request, cli::create_command());
    cli::create_command().run(given);
    return Json{{"Name", cli::shown_name(inspect_by_name(given.text("QUEUE")).status)}};
}

Reply answer_send(const Request& request) {
    const cli::Invocation given = invocation_of(request, cli::send_command());
    // The command would read the console's own files, or its standard input.
    if (given.has("--file") || !given.has("BODY"))
        throw cli::UsageError{"Give the body as text, and no file."};
    return cli::send_as_given(given);
}

std::uint64_t count_to_purge(const std::string& name) {
    const auto opened = cli::open_local_or_outgoing(name, MQ_PEEK_ACCESS);
    const engine::QueueStatus status = admin::inspect(*opened).status;
    if (status.is_outgoing && status.message_count == 0) {
        // Purging an empty outgoing queue gives up on the messages that await a final acknowledgment.
        const Json unread = cli::send_info_json(name)["EodNoReadCount"];
        return unread.is_null() ? 0 : unread.get<std::uint64_t>();
    }
    // A purge leaves the subqueues' messages, which the queue's count includes.
    std::uint64_t count = status.message_count;
    for (const admin::Text& subqueue : status.subqueues) {
        const std::string part = cli::shown_name(status) + ';' + cli::utf8_of(subqueue);
        count -= std::min(count, inspect_by_name(part).status.message_count);
    }
    return count;
}

std::uint64_t count_to_delete(const std::string& name) {
    const engine::QueueStatus status = inspect_by_name(name).status;
    return status.message_count + status.journal_message_count;
}

template <cli::Command (*command)(), std::uint64_t (*count_of)(const std::string&)>
Reply answer_by_counting_first(const Request& request) {
    const cli::Invocation given = invocation_of(request, command(), {{"--dry-run", nullptr, "Only count"}});
    const std::uint64_t count = count_of(given.text("QUEUE"));
    if (!given.has("--dry-run")) command().run(given);
    return Json{{"MessageCount", count}};
}

// The page keeps a repair's state between slices, so that one which is abandoned leaves nothing here.

auto fields_between_slices(engine::RepairState& state, std::int64_t& source_made, std::int64_t& began) {
    engine::RepairTally& tally = state.tally;
    return std::tie(tally.done, tally.lifted, tally.left, tally.reason, tally.held, state.source, source_made,
                    began, state.newest_counter, state.position_reached, state.refusing, state.planned_bytes);
}

std::string text_of_state(engine::RepairState state) {
    std::int64_t source_made = state.source_made.time_since_epoch().count();
    std::int64_t began = state.began.time_since_epoch().count();
    const auto as_array = [](const auto&... fields) { return Json::array({Json(fields)...}); };
    return cli::json_line(std::apply(as_array, fields_between_slices(state, source_made, began)));
}

engine::RepairState state_in_text(const std::string& text) {
    engine::RepairState state;
    std::int64_t source_made = 0, began = 0;
    try {
        const Json values = Json::parse(text);
        std::size_t at = 0;
        std::apply([&](auto&... fields) { (values.at(at++).get_to(fields), ...); },
                   fields_between_slices(state, source_made, began));
    } catch (const Json::exception&) {
        throw cli::UsageError{
            "\"after\" is not the Next of an earlier answer. Leave it out, to start again."};
    }
    state.source_made = engine::TimePoint{engine::Duration{source_made}};
    state.began = engine::TimePoint{engine::Duration{began}};
    return state;
}

/// The state from which a real run does just what the dry run counted, and leaves later arrivals alone.
engine::RepairState rewound(const engine::RepairState& dry_run) {
    engine::RepairState first;
    first.tally.held = dry_run.tally.held;
    first.source = dry_run.source;
    first.source_made = dry_run.source_made;
    first.began = dry_run.began;
    first.newest_counter = dry_run.newest_counter;
    return first;
}

template <cli::Command (*command)(), engine::Repair::Kind kind>
Reply answer_repair(const Request& request) {
    const cli::Invocation given = invocation_of(request, command(), {after_option});
    const engine::Repair order = cli::repair_order(given, kind);
    engine::RepairState state =
        given.has("--after") ? state_in_text(given.text("--after")) : engine::RepairState{};
    const Slice slice{request};
    std::string failure;
    try {
        admin::continue_repair(order, state, [&](const engine::RepairTally&) { return !slice.is_over(); });
    } catch (const _com_error& error) {
        // Once the repair has begun, the answer must say how many were done.
        if (state.source == 0) throw;
        failure = engine::without_passwords(cli::describe_repair_failure(error));
    }
    const bool goes_on = !state.is_over && failure.empty();
    cli::RepairReport report = cli::report_repair(order, state.tally, goes_on ? "It was stopped." : failure);
    report.record["Summary"] = report.summary;
    report.record["Notes"] = report.notes;
    report.record["Next"] = goes_on ? Json(text_of_state(state)) : Json();
    if (order.is_dry_run) report.record["Counted"] = text_of_state(rewound(state));
    return std::move(report.record);
}

}  // namespace

std::vector<Route> change_routes() {
    using Kind = engine::Repair::Kind;
    return {{"create", Method::post, answer_create},
            {"set", Method::post, answer_by_running<cli::set_command>},
            {"send", Method::post, answer_send},
            {"purge", Method::post, answer_by_counting_first<cli::purge_command, count_to_purge>},
            {"delete", Method::post, answer_by_counting_first<cli::delete_command, count_to_delete>},
            {"move", Method::post, answer_repair<cli::move_command, Kind::move>},
            {"replay", Method::post, answer_repair<cli::replay_command, Kind::replay>},
            {"remove", Method::post, answer_repair<cli::remove_command, Kind::remove>},
            {"pause", Method::post, answer_by_running<cli::pause_command>},
            {"resume", Method::post, answer_by_running<cli::resume_command>},
            {"resend", Method::post, answer_by_running<cli::resend_command>}};
}

}  // namespace mqport::console
