// export and import.
#include <fmt/core.h>

#include "commands.hpp"
#include "interruption.hpp"
#include "message_json.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// JSON can take six bytes for one of a message's.
constexpr std::size_t longest_line = 8 * engine::max_message_size;

int export_messages(const Invocation& given) {
    const auto queue = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    Progress progress{"Exported", !platform::Stream::standard_output().is_terminal()};
    for (auto message = admin::peek_after(*queue, 0); message;
         message = admin::peek_after(*queue, message->lookup_id)) {
        throw_if_interrupted();
        print(json_line(json_of(*message)));
        progress.advance();
    }
    // The next step is often to delete the queue.
    make_output_durable();
    progress.finish("Exported");
    return exit_success;
}

/// Stages messages in one transaction, so that the store holds them, and nobody sees any before the commit.
class Importer {
public:
    Importer(std::string_view queue, bool transactional)
        : queue_{open_queue(queue, MQ_SEND_ACCESS)}, always_transactional_{transactional} {
        admin::be_strict();
    }

    void add(admin::Message message) {
        // A dead letter has no time left, and would vanish on arrival.
        if (message.time_to_be_received == 0) {
            message.time_to_be_received = engine::infinite;
            ++revived_;
        }
        if (message.time_to_reach_queue == 0) message.time_to_reach_queue = engine::infinite;
        if (message.message_class != engine::MessageClass::normal && message.connector_type.is_null())
            ++reclassed_;

        const auto stage = [&](bool transactional) { transaction_.stage(*queue_, message, transactional); };
        if (always_transactional_) return stage(true);
        const bool preferred =
            local_mode_.value_or(message.transactional || !message.dead_letter_queue.empty());
        if (send_in_either_mode(preferred, stage) != preferred) local_mode_ = !preferred;
    }

    void commit() {
        try {
            transaction_.commit();
        } catch (const _com_error& error) {
            // After a flush that failed, nobody knows.
            if (error.Error() == MQ_ERROR_MESSAGE_STORAGE_FAILED) throw;
            throw std::runtime_error{"Nothing was imported: " + describe(error)};
        }
    }

    void report_changes() const {
        if (revived_ > 0)
            complain(
                fmt::format("Messages whose MaxTimeToReceive had run out now have no limit: {}.", revived_));
        if (reclassed_ > 0)
            complain(
                fmt::format("Acknowledgments and dead letters that became normal messages: {}.", reclassed_));
    }

private:
    ComPtr<IMSMQQueue4> queue_;
    admin::Transaction transaction_;
    bool always_transactional_;
    /// Known once a local queue has refused the other.
    std::optional<bool> local_mode_;
    std::uint64_t revived_ = 0;
    std::uint64_t reclassed_ = 0;
};

int import_messages(const Invocation& given) {
    Importer importer{given.text("QUEUE"), given.has("--transactional")};
    Input input{given.has("FILE") ? given.text("FILE") : "-"};
    Progress progress{"Read"};
    for (std::uint64_t number = 1; !input.at_end(); ++number) {
        const auto refusal = [&](std::string_view problem) {
            return std::runtime_error{
                fmt::format("Nothing was imported, because of line {}: {}", number, problem)};
        };
        const auto line = input.read_line(longest_line);
        if (!line)
            throw refusal(fmt::format("it is over {} bytes. Write one message on each line.", longest_line));
        if (trimmed(*line).empty()) continue;
        try {
            importer.add(parse_message(trimmed(*line)));
        } catch (const BadRecord& bad) {
            throw refusal(bad.what());
        } catch (const _com_error& error) {
            throw refusal(describe(error));
        }
        progress.advance();
        throw_if_interrupted();
    }
    importer.commit();
    progress.finish("Imported");
    importer.report_changes();
    // An export that failed leaves an empty file.
    if (progress.count() == 0) complain("The input has no messages, so none was imported.");
    if (given.json()) print_json({{"MessageCount", progress.count()}});
    return exit_success;
}

}  // namespace

Command export_command() {
    return {
        .name = "export",
        .summary = "Print a queue's messages as JSON Lines, and leave them in it",
        .arguments = {queue_argument},
        .example = "mqport export orders > orders.jsonl",
        .run = export_messages,
        .only_reads = always,
    };
}

Command import_command() {
    return {
        .name = "import",
        .summary = "Send the messages in a JSON Lines file: all of them, or none",
        .arguments = {queue_argument,
                      {"FILE", "What export wrote (default: standard input)", Argument::Count::optional}},
        .options = {{"--transactional", nullptr,
                     "Send them as transactional. For a local queue this is automatic"}},
        .example =
            "mqport import orders orders.jsonl --store /srv/new-store\n"
            "echo '{\"Label\":\"table-4\",\"Body\":\"two coffees\"}' | mqport import orders",
        .run = import_messages,
    };
}

}  // namespace mqport::cli
