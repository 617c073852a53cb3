#include "queue_completion.hpp"

#include <unistd.h>
#include <wordexp.h>

#include <algorithm>

#include "admin/admin.hpp"
#include "platform/console.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// A locked store, or a server that does not answer, holds up the shell no longer than this.
constexpr unsigned seconds_to_complete = 3;

/// Expands ~ and exported variables, but runs no command. Returns false if that does not give one word.
bool use_store_as_typed(const std::string& typed) {
    wordexp_t expanded{};
    if (wordexp(typed.c_str(), &expanded, WRDE_NOCMD | WRDE_UNDEF) != 0) return false;
    const std::string store = expanded.we_wordc == 1 ? expanded.we_wordv[0] : "";
    wordfree(&expanded);
    platform::set_environment_variable("MQPORT_STORE", store);
    return !trimmed(store).empty();
}

/// Whether a private queue's own name, as a QUEUE argument, means that queue.
bool works_as_short_name(const std::string& name) {
    try {
        return !name.starts_with('-') && format_name_of(name) == R"(DIRECT=OS:.\private$\)" + name;
    } catch (const UsageError&) {
        return false;
    }
}

/// The ways to name a queue, shortest first.
std::vector<std::string> spellings_of(const admin::Queue& queue) {
    const std::string format_name = utf8_of(queue.status.format_name);
    const std::string path = utf8_of(queue.status.path_name);
    const std::size_t end_of_computer = path.find('\\');
    if (queue.kind == admin::Kind::outgoing && begins_in_any_case(format_name, "DIRECT=OS:"))
        return {format_name.substr(format_name.find(':') + 1), format_name};
    if (queue.kind == admin::Kind::outgoing || end_of_computer == std::string::npos) return {format_name};

    const std::string local_path = '.' + path.substr(end_of_computer);
    std::vector<std::string> spellings{local_path, path, "DIRECT=OS:" + local_path, format_name};
    const std::string name = path.substr(path.rfind('\\') + 1);
    if (begins_in_any_case(local_path, R"(.\private$\)") && works_as_short_name(name))
        spellings.insert(spellings.begin(), name);
    return spellings;
}

}  // namespace

std::vector<std::string> queue_names_for(std::string_view typed, const std::string& store_as_typed) {
    std::vector<std::string> names{"system$;deadletter", "system$;deadxact", "system$;journal"};
    alarm(seconds_to_complete);
    if ((!store_as_typed.empty() && !use_store_as_typed(store_as_typed)) || admin::would_create_store())
        return names;

    std::vector<std::string> longer_names;
    const auto offer = [&](const std::vector<std::string>& spellings, const std::string& suffix) {
        const auto fitting = std::ranges::find_if(
            spellings, [&](const std::string& each) { return begins_in_any_case(each + suffix, typed); });
        if (fitting != spellings.end())
            (fitting == spellings.begin() ? names : longer_names).push_back(*fitting + suffix);
    };
    for (const admin::Queue& queue : admin::all_queues()) {
        if (queue.kind == admin::Kind::system || queue.kind == admin::Kind::missing) continue;
        const std::vector<std::string> spellings = spellings_of(queue);
        offer(spellings, "");
        // Every queue has a journal. Offered sooner, it would keep Tab from finishing any name.
        const bool has_journal =
            queue.kind == admin::Kind::private_queue || queue.kind == admin::Kind::public_queue;
        if (has_journal && typed.find(';') != std::string_view::npos) offer(spellings, ";journal");
    }
    for (const engine::DistributionList& list : admin::distribution_lists())
        offer({utf8_of(list.format_name)}, "");

    // Otherwise "p" would fit every private queue, by its PRIVATE= name.
    std::erase_if(names, [&](const std::string& name) { return !begins_in_any_case(name, typed); });
    return names.empty() ? longer_names : names;
}

}  // namespace mqport::cli
