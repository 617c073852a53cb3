// Looking at the computer, its queues and their discards.
#include <algorithm>
#include <map>

#include "../cli/answers.hpp"
#include "../cli/message_classes.hpp"
#include "../cli/queue_json.hpp"
#include "../cli/queues.hpp"
#include "../cli/text.hpp"
#include "answering.hpp"

namespace mqport::console {
namespace {

/// The discard log knows a queue by its direct name.
std::string discard_log_key(const engine::QueueStatus& status) {
    return cli::upper_case((status.path_name.empty() ? "" : "DIRECT=OS:") + cli::shown_name(status));
}

std::string discard_log_key(const admin::ExplainedDiscard& discard) {
    return cli::upper_case(cli::utf8_of(discard.format_name));
}

Json parent_name_of(const admin::Queue& queue) {
    if (queue.kind != admin::Kind::subqueue && queue.kind != admin::Kind::journal) return nullptr;
    const std::string name = cli::shown_name(queue.status);
    return name.substr(0, name.find(';'));
}

/// Thousands are made every few seconds, so it has only what the list shows, and copies nothing as it grows.
Json queue_row(const admin::Queue& queue, std::optional<std::int64_t> last_discard_age) {
    constexpr std::size_t keys = 15;
    const engine::QueueStatus& status = queue.status;
    const auto& properties = queue.properties;
    const std::string reason = cli::why_not_moving(status);
    Json::object_t row;
    row.reserve(keys);
    row.emplace_back("Name", cli::shown_name(status));
    row.emplace_back("Parent", parent_name_of(queue));
    row.emplace_back("Kind", cli::kind_name(queue.kind));
    row.emplace_back("Label", properties ? Json(cli::utf8_of(properties->label)) : Json());
    row.emplace_back("IsTransactional", cli::number_or_null(status.transactional));
    row.emplace_back("MessageCount", status.message_count);
    row.emplace_back("Journal", properties ? Json(properties->journal ? 1 : 0) : Json());
    row.emplace_back("JournalMessageCount", status.journal_message_count);
    row.emplace_back("OldestMessageAge", cli::number_or_null(cli::oldest_age_of(status)));
    row.emplace_back("TotalIn", std::to_string(status.total_in));
    row.emplace_back("TotalOut", std::to_string(status.total_out));
    row.emplace_back("StateName",
                     queue.kind != admin::Kind::missing ? Json(cli::state_name(status.state)) : Json());
    row.emplace_back("Reason", reason.empty() ? Json() : Json(reason));
    row.emplace_back("Discards", cli::discard_counts_of(queue));
    row.emplace_back("LastDiscardAge", cli::number_or_null(last_discard_age));
    return row;
}

Reply answer_about(const Request& request) {
    return Json{{"readOnly", request.read_only},
                {"computer", cli::utf8_of(admin::settings().name)},
                {"version", MQPORT_VERSION}};
}

Reply answer_queues(const Request& /*request*/) {
    std::map<std::string, engine::TimePoint> last_discards;
    for (const admin::ExplainedDiscard& discard : admin::latest_discards())
        last_discards[discard_log_key(discard)] = discard.time;

    const std::vector<admin::Queue> queues = admin::all_queues();
    engine::TimePoint now;
    for (const admin::Queue& queue : queues) now = std::max(now, queue.status.as_of);
    Json rows = Json::array();
    for (const admin::Queue& queue : queues) {
        const auto last =
            queue.discards.empty() ? last_discards.end() : last_discards.find(discard_log_key(queue.status));
        rows.push_back(queue_row(
            queue, last != last_discards.end() ? cli::seconds_since(last->second, now) : std::nullopt));
    }
    Json answer{{"AsOf", now.time_since_epoch().count()}};
    answer["Queues"] = std::move(rows);
    return answer;
}

Reply answer_queue(const Request& request) {
    const std::string name = invocation_on_queue(request).text("QUEUE");
    const auto opened = cli::open_local_or_outgoing(name, MQ_PEEK_ACCESS);
    const std::vector<engine::QueueUser> users = admin::queue_users(*opened);
    const admin::Queue queue = admin::inspect(*opened);
    const engine::QueueStatus& status = queue.status;

    Json record = cli::status_of(queue);
    record["Name"] = cli::shown_name(status);
    record["Parent"] = parent_name_of(queue);
    record["AsOf"] = status.as_of.time_since_epoch().count();
    record["JournalQuota"] = queue.properties ? Json(cli::as_long(queue.properties->journal_quota)) : Json();
    record["Subqueues"] = Json::array();
    for (const admin::Text& subqueue : status.subqueues)
        record["Subqueues"].push_back(cli::shown_name(status) + ';' + cli::utf8_of(subqueue));
    cli::add_users(record, users, status.as_of);
    for (std::size_t i = 0; i < users.size(); ++i) record["Processes"][i]["Use"] = cli::use_made_by(users[i]);
    record["Eod"] = status.is_outgoing ? cli::send_info_json(name) : Json();
    const std::uint64_t unsent = status.message_count - std::min(status.unacknowledged, status.message_count);
    record["NotYetSent"] = status.is_outgoing ? Json(unsent) : Json();
    return record;
}

Reply answer_discards(const Request& request) {
    const cli::Invocation given = invocation_on_queue(request);
    std::vector<admin::ExplainedDiscard> discards = admin::latest_discards(
        cli::utf16_of(given.has("QUEUE") ? cli::format_name_of(given.text("QUEUE")) : ""));
    std::ranges::reverse(discards);
    std::map<std::string, Json> names;
    for (const admin::Queue& queue : admin::all_queues()) {
        if (queue.kind != admin::Kind::missing && !queue.discards.empty())
            names[discard_log_key(queue.status)] = cli::shown_name(queue.status);
    }
    Json rows = Json::array();
    for (const admin::ExplainedDiscard& discard : discards) {
        Json row = cli::discard_record(discard);
        row["ClassName"] = cli::class_name(discard.cause);
        row["Queue"] = names[discard_log_key(discard)];
        rows.push_back(std::move(row));
    }
    return Json{{"Discards", std::move(rows)}};
}

}  // namespace

std::vector<Route> queue_routes() {
    return {{"about", Method::get, answer_about},
            {"queues", Method::get, answer_queues},
            {"queue", Method::get, answer_queue},
            {"discards", Method::get, answer_discards}};
}

}  // namespace mqport::console
