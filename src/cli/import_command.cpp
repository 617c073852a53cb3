#include <fmt/core.h>

#include "bad_record.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "message_json.hpp"
#include "progress.hpp"
#include "queue_definition.hpp"
#include "queues.hpp"
#include "streams.hpp"
#include "text.hpp"
#include "text_lines.hpp"

namespace mqport::cli {
namespace {

/// JSON can take six bytes for one of a message's.
constexpr std::size_t longest_line = 8 * engine::max_message_size;

/// Stages messages in one transaction, so that the store holds them, and nobody sees any before the commit.
class Importer {
public:
    explicit Importer(bool transactional) : always_transactional_{transactional} { admin::be_strict(); }

    /// Later messages go to this queue.
    void turn_to(ComPtr<IMSMQQueue4> queue) {
        queue_ = std::move(queue);
        local_mode_.reset();
    }

    /// Creates the queue if it is missing, and turns to it. No transaction can undo that.
    void define(const QueueDefinition& definition) {
        IMSMQQueueInfo4& info = *definition.info;
        const HRESULT created = info.Create(Variant{definition.transactional}.get(), nullptr);
        if (created == MQ_ERROR_QUEUE_EXISTS) {
            warn_if_of_other_kind(definition);
        } else {
            check(created);
            ++created_;
        }
        ComPtr<IMSMQQueue4> queue;
        check(info.Open(MQ_SEND_ACCESS, MQ_DENY_NONE, queue.put()));
        turn_to(std::move(queue));
    }

    [[nodiscard]] std::uint64_t queues_created() const noexcept { return created_; }

    void add(admin::Message message) {
        if (!queue_) {
            throw BadRecord{
                "no line before it defines a queue. For a file that export wrote, name the queue in place of "
                "--all."};
        }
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
            // If the flush to the disk failed, the commit may or may not have lasted.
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
    static void warn_if_of_other_kind(const QueueDefinition& definition) {
        VARIANT_BOOL transactional = VARIANT_FALSE;
        check(definition.info->Refresh());
        check(definition.info->get_IsTransactional2(&transactional));
        if ((transactional != VARIANT_FALSE) == definition.transactional) return;
        complain(fmt::format("{} exists and, unlike the file's, is {}transactional. It stays so.",
                             definition.path_name, definition.transactional ? "not " : ""));
    }

    ComPtr<IMSMQQueue4> queue_;
    admin::Transaction transaction_;
    bool always_transactional_;
    /// Whether to send as transactional. Known once a local queue has refused a send in the other mode.
    std::optional<bool> local_mode_;
    std::uint64_t created_ = 0;
    std::uint64_t revived_ = 0;
    std::uint64_t reclassed_ = 0;
};

void stage_lines(TextLines& lines, bool defines_queues, Importer& importer, Progress& progress) {
    for (std::uint64_t number = 1; !lines.at_end(); ++number) {
        const auto refusal = [&](std::string_view problem) {
            return std::runtime_error{
                fmt::format("Nothing was imported, because of line {}: {}", number, problem)};
        };
        try {
            const auto whole = lines.read(longest_line);
            if (!whole)
                throw BadRecord{
                    fmt::format("it is over {} bytes. Write one message on each line.", longest_line)};
            const std::string_view line = trimmed(*whole);
            if (line.empty()) continue;
            if (const auto definition = parse_queue_definition(line)) {
                if (!defines_queues)
                    throw BadRecord{"it defines a queue. Give --all in place of the queue's name."};
                importer.define(*definition);
            } else {
                importer.add(parse_message(line));
                progress.advance();
            }
        } catch (const BadRecord& bad) {
            throw refusal(bad.what());
        } catch (const UsageError& bad) {
            throw refusal(bad.what());
        } catch (const _com_error& error) {
            throw refusal(describe(error));
        }
        throw_if_interrupted();
    }
}

/// With --all there is no QUEUE, so the first argument is the file.
std::string file_to_import(const Invocation& given) {
    given.forbid_together("--all", "--transactional");
    const bool all = given.has("--all");
    if (all && given.has("FILE"))
        throw UsageError{"With --all the file names the queues. Give only the file."};
    if (!all && !given.has("QUEUE"))
        throw UsageError{"QUEUE is required, or --all. See mqport import --help."};
    const char* argument = all ? "QUEUE" : "FILE";
    return given.has(argument) ? given.text(argument) : "-";
}

int import_messages(const Invocation& given) {
    const std::string file = file_to_import(given);
    const bool all = given.has("--all");
    Importer importer{given.has("--transactional")};
    if (!all) importer.turn_to(open_queue(given.text("QUEUE"), MQ_SEND_ACCESS));
    TextLines lines{file};
    Progress progress{"Read"};
    try {
        stage_lines(lines, all, importer, progress);
        importer.commit();
    } catch (const std::runtime_error& error) {
        if (importer.queues_created() == 0) throw;
        throw_if_interrupted();
        throw std::runtime_error{fmt::format("{} Queues that were created, and stay: {}.", error.what(),
                                             importer.queues_created())};
    }
    progress.finish("Imported");
    importer.report_changes();
    // An export that failed leaves an empty file.
    if (progress.count() == 0) complain("The input has no messages, so none was imported.");
    Json result{{"MessageCount", progress.count()}};
    if (all) result["QueuesCreated"] = importer.queues_created();
    if (given.json()) print_json(result);
    return exit_success;
}

}  // namespace

Command import_command() {
    return {
        .name = "import",
        .summary = "Send the messages in a JSON Lines file: all of them, or none",
        .arguments = {optional_queue_argument,
                      {"FILE", "What export wrote (default: standard input)", Argument::Count::optional}},
        .options = {{"--all", nullptr,
                     "In place of QUEUE: FILE defines its queues. Create those that are missing"},
                    {"--transactional", nullptr,
                     "Send them as transactional. For a local queue this is automatic"}},
        .example =
            "mqport import orders orders.jsonl --store /srv/new-store\n"
            "mqport import --all queues.jsonl\n"
            "echo '{\"Label\":\"table-4\",\"Body\":\"two coffees\"}' | mqport import orders",
        .run = import_messages,
    };
}

}  // namespace mqport::cli
