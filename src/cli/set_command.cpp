#include "commands.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

int set_queue_properties(const Invocation& given) {
    given.forbid_together("--journal", "--no-journal");
    const auto quota = given.limit("--quota");
    const auto journal_quota = given.limit("--journal-quota");
    const bool sets_journal = given.has("--journal") || given.has("--no-journal");
    if (!given.has("--label") && !quota && !journal_quota && !sets_journal) {
        throw UsageError{
            "There is nothing to change. Give --label, --quota, --journal, --no-journal or --journal-quota."};
    }
    // Update writes only what was put, and all of it in one unit.
    const auto info = queue_info(given.text("QUEUE"));
    if (given.has("--label")) check(info->put_Label(bstr_of(given.text("--label")).get()));
    if (quota) check(info->put_Quota(static_cast<LONG>(*quota)));
    if (journal_quota) check(info->put_JournalQuota(static_cast<LONG>(*journal_quota)));
    if (sets_journal) check(info->put_Journal(given.has("--journal") ? MQ_JOURNAL : MQ_JOURNAL_NONE));
    check(info->Update());
    return acknowledge_queue(given);
}

}  // namespace

Command set_command() {
    return {
        .name = "set",
        .summary = "Change a queue's label, quotas or journal",
        .arguments = {queue_argument},
        .options = {{"--label", "TEXT", "A description"},
                    {"--quota", "KB", "The most that it may hold; -1 for no limit"},
                    {"--journal", nullptr, "Keep a copy of each message received, in QUEUE;journal"},
                    {"--no-journal", nullptr, "Keep no more copies. Those in the journal stay"},
                    {"--journal-quota", "KB", "The most that its journal may hold; -1 for no limit"}},
        .example = "mqport set orders --quota 500000 --journal",
        .run = set_queue_properties,
    };
}

}  // namespace mqport::cli
