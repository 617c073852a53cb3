#include "admin/queue_users.hpp"
#include "commands.hpp"
#include "message_classes.hpp"
#include "output.hpp"
#include "queue_json.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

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

Command status_command() {
    return {
        .name = "status",
        .summary = "Show counts, ages, discards by cause, who is using a queue, and why one is not moving",
        .arguments = {optional_queue_argument},
        .example = "mqport status\nmqport status orders --json",
        .run = show_status,
        .needs_no_new_store = always,
    };
}

}  // namespace mqport::cli
