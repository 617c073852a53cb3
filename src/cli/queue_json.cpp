#include "queue_json.hpp"

#include <algorithm>

#include "choice.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

Json process_json(const engine::QueueUser& user) {
    if (user.process_id == 0) return {{"ProcessId", nullptr}, {"Program", nullptr}, {"Host", nullptr}};
    return {{"ProcessId", user.process_id}, {"Program", user.program}, {"Host", user.host}};
}

}  // namespace

const char* kind_name(admin::Kind kind) {
    switch (kind) {
        case admin::Kind::private_queue: return "private";
        case admin::Kind::public_queue: return "public";
        case admin::Kind::subqueue: return "subqueue";
        case admin::Kind::journal: return "journal";
        case admin::Kind::system: return "system";
        case admin::Kind::outgoing: return "outgoing";
        case admin::Kind::missing: break;
    }
    return "missing";
}

const char* state_name(engine::QueueState state) {
    switch (state) {
        case engine::QueueState::disconnected: return "disconnected";
        case engine::QueueState::waiting: return "waiting";
        case engine::QueueState::on_hold: return "paused";
        case engine::QueueState::inactive: return "inactive";
        case engine::QueueState::connected: return "connected";
        case engine::QueueState::local: break;
    }
    return "local";
}

std::string why_not_moving(const engine::QueueStatus& status) {
    switch (status.state) {
        case engine::QueueState::on_hold: return "It is paused. Continue with mqport resume.";
        case engine::QueueState::disconnected:
            return "This computer was disconnected with MSMQApplication.Disconnect. Call its Connect.";
        case engine::QueueState::waiting:
            return status.is_served ? "mqport serve has no connection to that computer. Its log says why."
                                    : "No mqport serve is running on this store. Start one; or, if the name "
                                      "means this computer, add it with mqport config aliases.";
        case engine::QueueState::connected:
            return status.message_count == 0
                       ? ""
                       : "The other computer has yet to acknowledge these messages. See mqport eod.";
        default: return "";
    }
}

std::string shown_name(const engine::QueueStatus& status) {
    return utf8_of(status.path_name.empty() ? status.format_name : status.path_name);
}

std::optional<std::int64_t> seconds_since(std::optional<engine::TimePoint> time, engine::TimePoint now) {
    if (!time || *time == engine::never) return std::nullopt;
    return std::max<std::int64_t>(std::chrono::floor<std::chrono::seconds>(now - *time).count(), 0);
}

std::optional<std::int64_t> oldest_age_of(const engine::QueueStatus& status) {
    return seconds_since(status.oldest_arrival, status.as_of);
}

std::string age_cell(std::optional<std::int64_t> age) {
    return age ? age_text(std::chrono::seconds{*age}) : "";
}

Json listing_of(const admin::Queue& queue) {
    const engine::QueueStatus& status = queue.status;
    const auto& properties = queue.properties;
    return {
        {"PathName", text_or_null(status.path_name)},
        {"FormatName", utf8_of(status.format_name)},
        {"Kind", kind_name(queue.kind)},
        {"MessageCount", status.message_count},
        {"IsTransactional", status.transactional ? Json(*status.transactional) : Json()},
        {"Label", properties ? Json(utf8_of(properties->label)) : Json()},
        {"Journal", properties ? Json(properties->journal ? MQ_JOURNAL : MQ_JOURNAL_NONE) : Json()},
        {"Quota", properties ? Json(as_long(properties->quota)) : Json()},
        {"OldestMessageAge", number_or_null(oldest_age_of(status))},
        {"TotalIn", std::to_string(status.total_in)},
        {"TotalOut", std::to_string(status.total_out)},
    };
}

Json discard_counts_of(const admin::Queue& queue) {
    Json counts = Json::array();
    for (const admin::Discards& discards : queue.discards) {
        counts.push_back({{"MsgClass", static_cast<std::uint16_t>(discards.cause)},
                          {"Cause", discards.description},
                          {"Count", std::to_string(discards.count)}});
    }
    return counts;
}

Json status_of(const admin::Queue& queue) {
    const engine::QueueStatus& status = queue.status;
    const std::string reason = why_not_moving(status);
    Json record = listing_of(queue);
    record["BytesInQueue"] = std::to_string(status.bytes);
    record["JournalMessageCount"] = status.journal_message_count;
    record["BytesInJournal"] = std::to_string(status.journal_bytes);
    const bool exists = queue.kind != admin::Kind::missing;
    record["State"] = exists ? Json(static_cast<int>(status.state)) : Json();
    record["StateName"] = exists ? Json(state_name(status.state)) : Json();
    record["NextHops"] = json_array(status.next_hops);
    record["Reason"] = reason.empty() ? Json() : Json(reason);
    record["Discards"] = discard_counts_of(queue);
    return record;
}

void add_users(Json& record, const std::vector<engine::QueueUser>& users, engine::TimePoint now) {
    Json processes = Json::array(), transactions = Json::array();
    for (const engine::QueueUser& user : users) {
        Json process = process_json(user);
        for (const engine::TimePoint began : user.transactions) {
            transactions.push_back(process);
            transactions.back()["Age"] = number_or_null(seconds_since(began, now));
        }
        process["Handles"] = user.handles;
        process["ReceiveHandles"] = user.receivers;
        process["DeniesReceive"] = user.denies_receive;
        process["Transmits"] = user.transmits;
        process["MessagesHeld"] = user.claims;
        processes.push_back(std::move(process));
    }
    record["Processes"] = std::move(processes);
    record["Transactions"] = std::move(transactions);
}

const char* use_made_by(const engine::QueueUser& user) {
    if (user.denies_receive) return "denies receiving to others";
    if (user.receivers > 0) return "receives";
    if (user.transmits) return "transmits";
    return user.handles > 0 ? "sends, peeks or moves" : "has closed it, in a transaction";
}

}  // namespace mqport::cli
