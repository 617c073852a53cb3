#include "queues.hpp"

#include <fmt/core.h>

#include "admin/other_computers.hpp"
#include "engine/passwords.hpp"
#include "output.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
    if (!begins_in_any_case(text, prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool has_any_prefix(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](std::string_view prefix) { return begins_in_any_case(text, prefix); });
}

/// A store's address must not become a queue's name, which every listing would show.
void refuse_store_address(std::string_view name) {
    if (engine::find_password(name) || has_any_prefix(name, {"POSTGRESQL://", "POSTGRES://"})) {
        throw UsageError{
            "The queue's name looks like a URL or a connection string. Name a queue, and give a store with "
            "--store."};
    }
}

bool names_remote_queue(std::string_view argument) {
    return admin::is_on_another_computer(utf16_of(format_name_of(argument)));
}

}  // namespace

std::string format_name_of(std::string_view argument) {
    std::string_view name = trimmed(argument);
    if (remove_prefix(name, "FORMATNAME:") ||
        has_any_prefix(name,
                       {"DIRECT=", "PUBLIC=", "PRIVATE=", "MACHINE=", "DL=", "MULTICAST=", "CONNECTOR="})) {
        return std::string{name};
    }
    if (name.empty()) throw UsageError{"The queue's name is empty. Name a queue."};
    // A queue that already has such a name can be reached by its path.
    const auto password = engine::find_password(name);
    if (!password || password->begin <= name.find('\\')) refuse_store_address(name);
    // As Windows' management console shows them, without a computer.
    if (has_any_prefix(name, {"PRIVATE$\\", "SYSTEM$;"})) return fmt::format("DIRECT=OS:.\\{}", name);
    if (name.find('\\') != std::string_view::npos) return fmt::format("DIRECT=OS:{}", name);
    if (upper_case(name).find("PRIVATE$") != std::string::npos) {
        throw UsageError{fmt::format(
            "\"{}\" looks like a path name whose backslashes the shell removed. Put it in single quotes.",
            abridged(name))};
    }
    return fmt::format("DIRECT=OS:.\\private$\\{}", name);
}

std::string path_name_of(std::string_view argument) {
    const std::string format_name = format_name_of(argument);
    refuse_store_address(format_name);
    std::string_view path = format_name;
    if (!remove_prefix(path, "DIRECT=OS:") && !remove_prefix(path, "DIRECT=TCP:")) {
        throw UsageError{fmt::format(
            R"("{}" has no path in it. Give a path name, such as .\private$\orders.)", abridged(path))};
    }
    return std::string{path};
}

ComPtr<IMSMQQueueInfo4> queue_info(std::string_view argument) {
    auto info = create_object<IMSMQQueueInfo4>(CLSID_MSMQQueueInfo);
    check(info->put_FormatName(bstr_of(format_name_of(argument)).get()));
    return info;
}

ComPtr<IMSMQQueue4> open_queue(std::string_view argument, LONG access) {
    const bool reads = access == MQ_RECEIVE_ACCESS || access == MQ_PEEK_ACCESS;
    if (reads && names_remote_queue(argument)) {
        throw std::runtime_error{
            fmt::format("{}: \"{}\" is on another computer. Give that computer's store with --store; or, if "
                        "the name means this computer, add it as an alias. Programs reach it after "
                        "`mqport config computers NAME=STORE`.",
                        result_title(MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE), abridged(argument))};
    }
    ComPtr<IMSMQQueue4> queue;
    check(queue_info(argument)->Open(access, MQ_DENY_NONE, queue.put()));
    return queue;
}

ComPtr<IMSMQQueue4> open_local_or_outgoing(std::string_view argument, LONG access) {
    // A journal or a subqueue has no outgoing queue.
    const bool is_outgoing = argument.find(';') == std::string_view::npos && names_remote_queue(argument);
    return open_queue(argument, is_outgoing ? access | MQ_ADMIN_ACCESS : access);
}

int acknowledge_queue(const Invocation& given) {
    if (given.json()) print_json({{"FormatName", format_name_of(given.text("QUEUE"))}});
    return exit_success;
}

}  // namespace mqport::cli
