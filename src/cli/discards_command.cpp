#include <algorithm>

#include "admin/watching.hpp"
#include "answers.hpp"
#include "commands.hpp"
#include "message_classes.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

std::string discard_time(const admin::ExplainedDiscard& discard) {
    return time_text(std::chrono::floor<std::chrono::seconds>(discard.time));
}

bool knows_discarded_message(const admin::ExplainedDiscard& discard) { return discard.id != engine::Id{}; }

/// Each remedy stands once, at the end, where a long list leaves it in sight.
void print_discard_tables(const std::vector<admin::ExplainedDiscard>& discards) {
    std::vector<Row> rows{{"TIME", "QUEUE", "ID", "LABEL", "BECAUSE"}};
    std::vector<Row> remedies{{}, {"CLASS", "BECAUSE", "REMEDY"}};
    for (const admin::ExplainedDiscard& discard : discards) {
        rows.push_back({discard_time(discard), utf8_of(discard.format_name),
                        knows_discarded_message(discard) ? base64_of(discard.id) : "", utf8_of(discard.label),
                        discard.description});
        Row remedy{class_name(discard.cause), discard.description, discard.remedy};
        if (std::ranges::find(remedies, remedy) == remedies.end()) remedies.push_back(std::move(remedy));
    }
    print_table(rows);
    if (!discards.empty()) print_table(remedies);
}

int show_discards(const Invocation& given) {
    const std::string name = given.has("QUEUE") ? format_name_of(given.text("QUEUE")) : "";
    const std::vector<admin::ExplainedDiscard> discards = admin::latest_discards(utf16_of(name));
    if (given.json()) {
        for (const admin::ExplainedDiscard& discard : discards) print_json(discard_record(discard));
    } else {
        print_discard_tables(discards);
    }
    return exit_success;
}

}  // namespace

Json discard_record(const admin::ExplainedDiscard& discard) {
    const bool is_known = knows_discarded_message(discard);
    return {
        {"Time", discard_time(discard)},
        {"FormatName", utf8_of(discard.format_name)},
        {"Id", is_known ? Json(base64_of(discard.id)) : Json()},
        {"Label", is_known ? Json(utf8_of(discard.label)) : Json()},
        {"MsgClass", static_cast<std::uint16_t>(discard.cause)},
        {"Cause", discard.description},
        {"Remedy", discard.remedy},
    };
}

Command discards_command() {
    return {
        .name = "discards",
        .summary = "Show the latest 1,000 discarded messages, why each went, and what to do",
        .arguments = {optional_queue_argument},
        .example = "mqport discards\nmqport discards orders --json",
        .run = show_discards,
        .needs_no_new_store = always,
    };
}

}  // namespace mqport::cli
