#include "messages/discard_log.hpp"

#include <algorithm>

#include "calls.hpp"
#include "chores.hpp"
#include "names/lookup.hpp"

namespace mqport::engine {
namespace {

/// The same for every direct name of one of this computer's queues, whether or not the queue exists.
Text comparable_queue_name(const ComputerSettings& computer, TextView format_name) {
    Text folded = fold_case(format_name);
    const std::size_t colon = folded.find(u':'), backslash = folded.find(u'\\');
    const bool is_direct = folded.starts_with(u"DIRECT=") && colon < backslash && backslash != Text::npos;
    if (is_direct && computer.answers_to(folded.substr(colon + 1, backslash - colon - 1)))
        folded.erase(0, backslash);
    return folded;
}

Text name_in_discard_log(UnitOfWork& work, TextView format_name) {
    const QueueRecord* queue = find_outgoing_or_local(work, parse_format_name(format_name));
    return queue != nullptr ? direct_name_of(work, *queue) : Text{format_name};
}

std::vector<LoggedDiscard> read_discard_log(UnitOfWork& work) {
    work.unit.lock_queue(whole_computer);
    auto log = work.load_all<LoggedDiscard>(Table::discards, logged_discard_key(0).group);
    if (log.size() == discards_logged) {
        const Key oldest = logged_discard_key(work.require<std::uint64_t>(discard_total_key()));
        std::ranges::rotate(log, log.begin() + static_cast<std::ptrdiff_t>(oldest.number));
    }
    // An expiry is logged when it is noticed, which may be after later discards.
    std::ranges::stable_sort(log, {}, &LoggedDiscard::time);
    return log;
}

}  // namespace

void log_discard(UnitOfWork& work, TextView name, MessageClass cause, const StoredMessage* stored) {
    LoggedDiscard entry{work.now, Text{name}, cause};
    if (stored != nullptr) {
        try {
            Message message = stored->unpack();
            entry.id = message.id;
            entry.label = std::move(message.label);
        } catch (const Error&) {
            // A purge must still be able to remove a message whose properties are damaged.
            entry.id = {};
        }
    }
    work.unit.lock_queue(whole_computer);
    const std::uint64_t total = work.load<std::uint64_t>(discard_total_key()).value_or(0);
    work.save(logged_discard_key(total), entry);
    work.save(discard_total_key(), total + 1);
}

std::vector<LoggedDiscard> latest_discards(Engine& engine, TextView format_name) {
    const auto read = [&](UnitOfWork& work) {
        if (format_name.empty()) return read_discard_log(work);
        const Text name = name_in_discard_log(work, format_name);
        std::vector<LoggedDiscard> log = read_discard_log(work);
        const ComputerSettings& computer = work.computer().settings;
        const Text wanted = comparable_queue_name(computer, name);
        std::erase_if(log, [&](const LoggedDiscard& each) {
            return comparable_queue_name(computer, each.format_name) != wanted;
        });
        return log;
    };
    return call(engine, Call::manage, read, &do_due_chores);
}

}  // namespace mqport::engine
