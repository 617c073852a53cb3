// list and status.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "admin/queue_users.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "interruption.hpp"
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

/// Empty if the time is not known. A clock that has been set back gives 0.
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

template <class Number>
Json number_or_null(const std::optional<Number>& number) {
    return number ? Json(*number) : Json();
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

/// Messages a second, between one look at a queue and the next.
class RateMeter {
public:
    struct Rates {
        std::optional<double> in, out;
    };

    /// Empty at the first look, and if the queue has been made again since the last.
    [[nodiscard]] Rates rates_of(const engine::QueueStatus& now) const {
        const auto found = last_.find(now.format_name);
        if (found == last_.end()) return {};
        const engine::QueueStatus& then = found->second;
        if (now.as_of <= then.as_of || now.total_in < then.total_in || now.total_out < then.total_out)
            return {};
        const double seconds = std::chrono::duration<double>{now.as_of - then.as_of}.count();
        return {static_cast<double>(now.total_in - then.total_in) / seconds,
                static_cast<double>(now.total_out - then.total_out) / seconds};
    }

    void remember(const std::vector<admin::Queue>& queues) {
        last_.clear();
        for (const admin::Queue& queue : queues) last_[queue.status.format_name] = queue.status;
    }

private:
    std::map<engine::Text, engine::QueueStatus> last_;
};

std::string rate_cell(std::optional<double> rate) { return rate ? fmt::format("{:.1f}", *rate) : ""; }

/// With a meter, it shows rates too. `preface` is printed just before the tables.
void print_listing(const Invocation& given, RateMeter* meter = nullptr, std::string_view preface = {}) {
    std::vector<Row> rows{{"QUEUE", "KIND", "MESSAGES", "TRANSACTIONAL", "OLDEST", "IN", "OUT", "LABEL"}};
    if (meter != nullptr) rows[0].insert(rows[0].end() - 1, {"IN/S", "OUT/S"});
    std::string lines;
    const std::vector<admin::Queue> queues = admin::all_queues();
    for (const admin::Queue& queue : queues) {
        if (queue.kind == admin::Kind::missing) continue;
        const engine::QueueStatus& status = queue.status;
        const auto& transactional = status.transactional;
        Json record = listing_of(queue);
        Row row{shown_name(status),
                kind_name(queue.kind),
                std::to_string(status.message_count),
                transactional ? (*transactional ? "yes" : "no") : "",
                age_cell(oldest_age_of(status)),
                std::to_string(status.total_in),
                std::to_string(status.total_out)};
        if (meter != nullptr) {
            const RateMeter::Rates rates = meter->rates_of(status);
            record["InPerSecond"] = number_or_null(rates.in);
            record["OutPerSecond"] = number_or_null(rates.out);
            row.insert(row.end(), {rate_cell(rates.in), rate_cell(rates.out)});
        }
        row.push_back(queue.properties ? utf8_of(queue.properties->label) : "");
        lines += json_line(record);
        rows.push_back(std::move(row));
    }
    if (meter != nullptr) meter->remember(queues);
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
        print(preface);
        print_table(rows);
        if (lists.size() > 2) print_table(lists);
    }
}

int list_queues(const Invocation& given) {
    if (!given.has("--watch")) {
        print_listing(given);
        return exit_success;
    }
    // ECMA-48: cursor to the top, and erase from there on.
    constexpr std::string_view clear_screen = "\x1B[H\x1B[J";
    const bool redraws = platform::Stream::standard_output().is_terminal();
    RateMeter meter;
    for (std::string_view between;; between = "\n") {
        print_listing(given, &meter, redraws ? clear_screen : between);
        sleep_unless_interrupted(std::chrono::seconds{1});
    }
}

Json process_json(const engine::QueueUser& user) {
    if (user.process_id == 0) return {{"ProcessId", nullptr}, {"Program", nullptr}, {"Host", nullptr}};
    return {{"ProcessId", user.process_id}, {"Program", user.program}, {"Host", user.host}};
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

void print_user_tables(const std::vector<engine::QueueUser>& users, engine::TimePoint now) {
    std::vector<Row> processes{{}, {"OPEN IN", "PID", "HOST", "HANDLES", "MESSAGES HELD", "USE"}};
    std::vector<Row> transactions{{}, {"TRANSACTION IN", "PID", "HOST", "AGE"}};
    for (const engine::QueueUser& user : users) {
        const bool is_known = user.process_id != 0;
        const std::string program = is_known ? user.program : "unknown";
        const std::string id = is_known ? std::to_string(user.process_id) : "";
        processes.push_back({program, id, user.host, std::to_string(user.handles),
                             std::to_string(user.claims), use_made_by(user)});
        for (const engine::TimePoint began : user.transactions)
            transactions.push_back({program, id, user.host, age_cell(seconds_since(began, now))});
    }
    if (processes.size() > 2) print_table(processes);
    if (transactions.size() > 2) print_table(transactions);
}

void print_status_tables(const std::vector<admin::Queue>& queues) {
    std::vector<Row> counts{
        {"QUEUE", "STATE", "MESSAGES", "BYTES", "JOURNAL", "OLDEST", "IN", "OUT", "NEXT HOP"}};
    std::vector<Row> discarded{{}, {"DISCARDED FROM", "MESSAGES", "BECAUSE", "CLASS"}};
    std::vector<Row> stalled{{}, {"NOT MOVING", "WHY"}};
    for (const admin::Queue& queue : queues) {
        const engine::QueueStatus& status = queue.status;
        const std::string name = shown_name(status);
        if (queue.kind != admin::Kind::missing) {
            counts.push_back({name, state_name(status.state), std::to_string(status.message_count),
                              std::to_string(status.bytes),
                              queue.properties ? std::to_string(status.journal_message_count) : "",
                              age_cell(oldest_age_of(status)), std::to_string(status.total_in),
                              std::to_string(status.total_out), joined(status.next_hops, ",")});
        }
        for (const admin::Discards& discards : queue.discards)
            discarded.push_back(
                {name, std::to_string(discards.count), discards.description, class_name(discards.cause)});
        if (std::string reason = why_not_moving(status); !reason.empty())
            stalled.push_back({name, std::move(reason)});
    }
    print_table(counts);
    if (discarded.size() > 2) print_table(discarded);
    if (stalled.size() > 2) print_table(stalled);
}

int show_queue_status(const Invocation& given) {
    const auto opened = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    const std::vector<engine::QueueUser> users = admin::queue_users(*opened);
    const admin::Queue queue = admin::inspect(*opened);
    if (given.json()) {
        Json record = status_of(queue);
        add_users(record, users, queue.status.as_of);
        print_json(record);
    } else {
        print_status_tables({queue});
        print_user_tables(users, queue.status.as_of);
    }
    return exit_success;
}

int show_status(const Invocation& given) {
    if (admin::is_store_on_network_file_system()) {
        complain(
            "The store is on a network file system, where SQLite can lose or damage messages. Move it to a "
            "local disk, or use PostgreSQL.");
    }
    if (given.has("QUEUE")) return show_queue_status(given);
    const std::vector<admin::Queue> queues = admin::all_queues();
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
        .options = {{"--watch", nullptr,
                     "Redraw every second, with messages a second in and out, until Ctrl-C"}},
        .example = "mqport list\nmqport list --watch",
        .run = list_queues,
        .only_reads = [](const Invocation& given) { return !given.has("--watch"); },
    };
}

Command status_command() {
    return {
        .name = "status",
        .summary = "Show counts, ages, discards by cause, who is using a queue, and why one is not moving",
        .arguments = {{queue_argument.name, queue_argument.help, Argument::Count::optional}},
        .example = "mqport status\nmqport status orders --json",
        .run = show_status,
        .only_reads = always,
    };
}

}  // namespace mqport::cli
