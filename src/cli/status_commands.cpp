// list and status.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "admin/queue_users.hpp"
#include "choice.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "message_classes.hpp"
#include "output.hpp"
#include "queue_json.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

std::string age_cell(std::optional<std::int64_t> age) {
    return age ? age_text(std::chrono::seconds{*age}) : "";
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
        .arguments = {optional_queue_argument},
        .example = "mqport status\nmqport status orders --json",
        .run = show_status,
        .only_reads = always,
    };
}

}  // namespace mqport::cli
