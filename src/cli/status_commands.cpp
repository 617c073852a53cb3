// list and status.
#include <fmt/core.h>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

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

/// Empty for a queue that is moving, has nothing to move, or is not outgoing.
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

/// A name that the commands take.
std::string shown_name(const engine::QueueStatus& status) {
    return utf8_of(status.path_name.empty() ? status.format_name : status.path_name);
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
    };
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
    record["Discards"] = Json::array();
    for (const admin::Discards& discards : queue.discards) {
        record["Discards"].push_back({{"MsgClass", static_cast<std::uint16_t>(discards.cause)},
                                      {"Cause", discards.description},
                                      {"Count", std::to_string(discards.count)}});
    }
    return record;
}

int list_queues(const Invocation& given) {
    std::vector<Row> rows{{"QUEUE", "KIND", "MESSAGES", "TRANSACTIONAL", "LABEL"}};
    std::string lines;
    for (const admin::Queue& queue : admin::all_queues()) {
        if (queue.kind == admin::Kind::missing) continue;
        const auto& transactional = queue.status.transactional;
        lines += json_line(listing_of(queue));
        rows.push_back({shown_name(queue.status), kind_name(queue.kind),
                        std::to_string(queue.status.message_count),
                        transactional ? (*transactional ? "yes" : "no") : "",
                        queue.properties ? utf8_of(queue.properties->label) : ""});
    }
    std::vector<Row> lists{{}, {"DISTRIBUTION LIST", "MEMBERS"}};
    for (const engine::DistributionList& list : admin::distribution_lists()) {
        const std::string name = utf8_of(list.format_name);
        lines += json_line({{"PathName", nullptr},
                            {"FormatName", name},
                            {"Kind", "list"},
                            {"Members", json_array(list.members)}});
        lists.push_back({name, joined(list.members, ",")});
    }

    if (given.json()) {
        print(lines);
    } else {
        print_table(rows);
        if (lists.size() > 2) print_table(lists);
    }
    return exit_success;
}

void print_status_tables(const std::vector<admin::Queue>& queues) {
    std::vector<Row> counts{{"QUEUE", "STATE", "MESSAGES", "BYTES", "JOURNAL", "NEXT HOP"}};
    std::vector<Row> discarded{{}, {"DISCARDED FROM", "MESSAGES", "BECAUSE"}};
    std::vector<Row> stalled{{}, {"NOT MOVING", "WHY"}};
    for (const admin::Queue& queue : queues) {
        const engine::QueueStatus& status = queue.status;
        const std::string name = shown_name(status);
        if (queue.kind != admin::Kind::missing) {
            counts.push_back({name, state_name(status.state), std::to_string(status.message_count),
                              std::to_string(status.bytes),
                              queue.properties ? std::to_string(status.journal_message_count) : "",
                              joined(status.next_hops, ",")});
        }
        for (const admin::Discards& discards : queue.discards)
            discarded.push_back({name, std::to_string(discards.count), discards.description});
        if (std::string reason = why_not_moving(status); !reason.empty())
            stalled.push_back({name, std::move(reason)});
    }
    print_table(counts);
    if (discarded.size() > 2) print_table(discarded);
    if (stalled.size() > 2) print_table(stalled);
}

int show_status(const Invocation& given) {
    if (admin::is_store_on_network_file_system()) {
        complain(
            "The store is on a network file system, where SQLite can lose or damage messages. Move it to a "
            "local disk, or use PostgreSQL.");
    }
    const std::vector<admin::Queue> queues =
        given.has("QUEUE")
            ? std::vector{admin::inspect(*open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS))}
            : admin::all_queues();
    if (given.json()) {
        for (const admin::Queue& queue : queues) print_json(status_of(queue));
    } else {
        print_status_tables(queues);
    }
    return exit_success;
}

}  // namespace

Command list_command() {
    return {
        .name = "list",
        .summary = "List the local, system and outgoing queues, and the distribution lists",
        .example = "mqport list",
        .run = list_queues,
        .only_reads = always,
    };
}

Command status_command() {
    return {
        .name = "status",
        .summary = "Show counts, state, discards by cause, and why an outgoing queue is not moving",
        .arguments = {{queue_argument.name, queue_argument.help, Argument::Count::optional}},
        .example = "mqport status\nmqport status orders --json",
        .run = show_status,
        .only_reads = always,
    };
}

}  // namespace mqport::cli
