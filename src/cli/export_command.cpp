#include "choice.hpp"
#include "commands.hpp"
#include "message_json.hpp"
#include "progress.hpp"
#include "queues.hpp"
#include "streams.hpp"

namespace mqport::cli {
namespace {

int export_messages(const Invocation& given) {
    const engine::Choice choice = read_choice(given);
    const auto queue = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    Progress progress{"Exported", !platform::Stream::standard_output().is_terminal()};
    for (std::uint64_t after = 0; progress.count() != choice.count;) {
        const auto message = peek_chosen(*queue, after, choice);
        if (!message) break;
        after = message->lookup_id;
        print(json_line(json_of(*message)));
        progress.advance();
    }
    // The next step is often to delete the queue.
    make_output_durable();
    progress.finish("Exported");
    return exit_success;
}

}  // namespace

Command export_command() {
    return {
        .name = "export",
        .summary = "Print a queue's messages as JSON Lines, and leave them in it",
        .arguments = {queue_argument},
        .options = choice_options(),
        .example = "mqport export orders > orders.jsonl\nmqport export orders --older-than 7d > old.jsonl",
        .run = export_messages,
        .needs_no_new_store = always,
    };
}

}  // namespace mqport::cli
