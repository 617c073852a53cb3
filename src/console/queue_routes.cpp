// Looking at the computer, its queues and their discards.
#include <algorithm>
#include <map>

#include "../cli/answers.hpp"
#include "../cli/choice.hpp"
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

Json named_status_of(const admin::Queue& queue) {
    const std::string name = cli::shown_name(queue.status);
    const bool has_parent = queue.kind == admin::Kind::subqueue || queue.kind == admin::Kind::journal;
    Json record = cli::status_of(queue);
    record["Name"] = name;
    record["Parent"] = has_parent ? Json(name.substr(0, name.find(';'))) : Json();
    return record;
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
        Json whole = named_status_of(queue);
        // The list is fetched again and again, so it has only what is shown.
        Json row = Json::object();
        for (const char* key : {"Name", "Parent", "Kind", "Label", "IsTransactional", "MessageCount",
                                "Journal", "JournalMessageCount", "OldestMessageAge", "TotalIn", "TotalOut",
                                "StateName", "Reason", "Discards"})
            row[key] = std::move(whole[key]);
        const auto last = last_discards.find(discard_log_key(queue.status));
        row["LastDiscardAge"] =
            last != last_discards.end() ? cli::number_or_null(cli::seconds_since(last->second, now)) : Json();
        rows.push_back(std::move(row));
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

    Json record = named_status_of(queue);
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
        if (queue.kind != admin::Kind::missing)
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
    return {{"about", false, answer_about},
            {"queues", false, answer_queues},
            {"queue", false, answer_queue},
            {"discards", false, answer_discards}};
}

}  // namespace mqport::console
