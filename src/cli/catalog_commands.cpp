// create, delete, purge and create-list.
#include "admin/admin.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

int create_queue(const Invocation& given) {
    const auto info = create_object<IMSMQQueueInfo4>(CLSID_MSMQQueueInfo);
    check(info->put_PathName(bstr_of(path_name_of(given.text("QUEUE"))).get()));
    check(info->put_Label(bstr_of(given.text("--label")).get()));
    check(info->put_Journal(given.has("--journal") ? MQ_JOURNAL : MQ_JOURNAL_NONE));
    if (const auto quota = given.limit("--quota")) check(info->put_Quota(static_cast<LONG>(*quota)));
    check(info->Create(Variant{given.has("--transactional")}.get(), nullptr));
    if (given.json()) {
        Bstr path_name;
        Bstr format_name;
        check(info->get_PathName(path_name.put()));
        check(info->get_FormatName(format_name.put()));
        print_json({{"PathName", utf8_of(path_name.view())}, {"FormatName", utf8_of(format_name.view())}});
    }
    return exit_success;
}

int delete_queue(const Invocation& given) {
    const std::string name = format_name_of(given.text("QUEUE"));
    if (upper_case(name).starts_with("DL=")) {
        admin::delete_distribution_list(utf16_of(name));
    } else {
        check(queue_info(given.text("QUEUE"))->Delete());
    }
    return acknowledge_queue(given);
}

int purge_queue(const Invocation& given) {
    check(open_local_or_outgoing(given.text("QUEUE"), MQ_RECEIVE_ACCESS)->Purge());
    return acknowledge_queue(given);
}

int create_list(const Invocation& given) {
    std::vector<admin::Text> members;
    for (const std::string& member : given.texts("QUEUE"))
        members.push_back(utf16_of(format_name_of(member)));
    const std::string name = utf8_of(admin::create_distribution_list(members));
    if (given.json()) {
        print_json({{"FormatName", name}, {"Members", json_array(members)}});
    } else {
        print_table({{name}});
    }
    return exit_success;
}

}  // namespace

Command create_command() {
    return {
        .name = "create",
        .summary = "Create a queue",
        .arguments = {queue_argument},
        .options = {{"--transactional", nullptr, "It takes only transactional messages"},
                    {"--journal", nullptr, "Keep a copy of each message received, in QUEUE;journal"},
                    {"--quota", "KB", "The most that it may hold (default: no limit)"},
                    {"--label", "TEXT", "A description"}},
        .example = "mqport create orders --transactional --label 'Web orders'",
        .run = create_queue,
    };
}

Command delete_command() {
    return {
        .name = "delete",
        .summary = "Delete a queue with its messages, or a distribution list",
        .arguments = {queue_argument},
        .example = "mqport delete orders",
        .run = delete_queue,
    };
}

Command purge_command() {
    return {
        .name = "purge",
        .summary = "Discard every message in a local, system or outgoing queue",
        .arguments = {queue_argument},
        .example = "mqport purge orders\nmqport purge 'system$;deadletter'",
        .run = purge_queue,
    };
}

Command create_list_command() {
    return {
        .name = "create-list",
        .summary = "Create a distribution list, and print its DL= name",
        .arguments = {{"QUEUE", "A member: a queue or another list", Argument::Count::one_or_more}},
        .example =
            "everyone=$(mqport create-list billing shipping)\nmqport send \"$everyone\" 'closed on Monday'",
        .run = create_list,
    };
}

}  // namespace mqport::cli
