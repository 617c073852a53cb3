// Compares a store's records with each other, while others may be changing them.
//
// Each comparison is made in one unit, under the lock that guards both its sides. Only counting a deep queue
// takes several, and Census says when that can be trusted.
#include <fmt/format.h>

#include "engine/maintenance.hpp"
#include "messages/queue_order.hpp"
#include "storage/shared_names.hpp"

namespace mqport::engine {
namespace {

/// `read` must not use the store, whose own failures say nothing of a record.
template <class Read>
auto unless_damaged(const Read& read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Unlike a UnitOfWork, it reads on past a damaged record.
struct CheckUnit {
    /// Empty if it is missing or damaged.
    template <class Record>
    std::optional<Record> load(const Key& key) {
        const auto bytes = unit.get(key);
        return bytes ? unless_damaged([&] { return decode<Record>(*bytes); }) : std::nullopt;
    }
    /// It takes no lock.
    std::optional<QueueRecord> queue(QueueId id) {
        auto record = load<QueueRecord>(queue_key(id));
        if (record) record->id = id;
        return record;
    }
    /// The keys of a group that grows only with the number of queues or processes.
    std::vector<Key> keys_of(Table table, std::uint64_t group = 0) {
        std::vector<Key> keys;
        Key from{table, group};
        while (const auto entry = unit.first_from(from)) {
            keys.push_back(from = entry->key);
            step_past(from);
        }
        return keys;
    }
    template <class... Args>
    void report(fmt::format_string<Args...> sentence, Args&&... args) {
        problems.push_back(fmt::format(sentence, std::forward<Args>(args)...));
    }

    Unit& unit;
    std::vector<std::string> problems = {};
};

/// Runs one unit, keeps what its last run reported, and returns what that returned.
template <class Body>
auto in_check_unit(Store& store, Findings& findings, const Body& body) {
    std::invoke_result_t<Body, CheckUnit&> result{};
    std::vector<std::string> problems;
    store.run([&](Unit& unit) {
        CheckUnit look{unit};
        result = body(look);
        problems = std::move(look.problems);
    });
    findings.problems.insert(findings.problems.end(), problems.begin(), problems.end());
    return result;
}

// The computer

/// Returns the highest id that a queue may have.
QueueId check_computer(CheckUnit& look) {
    // Under a quota, no queue's bytes change without this lock.
    look.unit.lock_queue(whole_computer);
    const auto last = look.unit.last_until(queue_key(all_outgoing - 1));
    const auto highest = static_cast<QueueId>(last ? last->key.number : 0);
    const auto computer = look.load<ComputerRecord>(computer_key());
    if (!computer) {
        if (last || look.unit.get(computer_key()))
            look.report("The computer's record is missing or unreadable.");
        return highest;
    }
    if (highest > computer->last_queue || computer->last_queue >= all_outgoing) {
        look.report("The computer records {} as its last queue id, but the last in use is {}.",
                    computer->last_queue, highest);
        return highest;
    }
    if (computer->settings.quota == infinite) return computer->last_queue;

    std::uint64_t bytes = 0;
    for (const Key& key : look.keys_of(Table::queues)) {
        const auto queue = look.load<QueueRecord>(key);
        if (queue && !queue->deleted) bytes += queue->bytes_against_computer_quota();
    }
    if (bytes != computer->bytes) {
        look.report("The computer counts {} bytes against its quota, but its queues have {}.",
                    computer->bytes, bytes);
    }
    return computer->last_queue;
}

// Names

/// Every key of Table::names that should lead to the queue, but for busy_key().
std::vector<Key> names_leading_to(const QueueRecord& queue) {
    if (queue.deleted || queue.kind == QueueKind::journal || queue.kind == QueueKind::system) return {};
    if (queue.kind != QueueKind::application) return {name_key_of(queue)};
    return {name_key_of(queue), id_name_key_of(queue)};
}

void check_name(CheckUnit& look, const Key& name) {
    const auto id = look.load<QueueId>(name);
    if (!id || *id >= all_outgoing) {
        if (look.unit.get(name)) look.report("An entry in the index of queue names is unreadable.");
        return;
    }
    look.unit.lock_queue(*id);
    if (look.load<QueueId>(name) != id) return;  // It went before the lock was taken.
    const auto queue = look.queue(*id);
    if (!queue || std::ranges::count(names_leading_to(*queue), name) == 0)
        look.report("A name leads to the queue with id {}, which is not there or has another name.", *id);
}

void check_names(Store& store, Findings& findings, std::uint64_t group, FunctionRef<void()> between_units) {
    for (std::optional<Key> from = Key{Table::names, group}; from; between_units()) {
        from = in_check_unit(store, findings, [&](CheckUnit& look) -> std::optional<Key> {
            auto entry = look.unit.first_from(*from);
            if (!entry) return std::nullopt;
            check_name(look, entry->key);
            step_past(entry->key);
            return entry->key;
        });
    }
}

// A queue's record

void check_parts(CheckUnit& look, const QueueRecord& queue) {
    const auto journal = look.queue(queue.journal);
    if (!journal || journal->kind != QueueKind::journal || journal->parent != queue.id)
        look.report("The queue {} has lost its journal.", quote(queue.name));

    // No subqueue's bytes change without its parent's lock.
    std::uint64_t bytes = 0;
    for (const Key& name : look.keys_of(Table::names, names_of::subqueues(queue.id))) {
        const auto subqueue = look.queue(look.load<QueueId>(name).value_or(0));
        if (subqueue && subqueue->kind == QueueKind::subqueue && subqueue->parent == queue.id)
            bytes += subqueue->bytes;
    }
    if (bytes != queue.subqueue_bytes) {
        look.report("The queue {} counts {} bytes in its subqueues, but they have {}.", quote(queue.name),
                    queue.subqueue_bytes, bytes);
    }
}

/// Returns the queue, if it has totals to compare.
std::optional<QueueRecord> check_queue_record(CheckUnit& look, QueueId id) {
    look.unit.lock_queue(id);
    const bool is_free = look.unit.get({Table::free_ids, 0, id}).has_value();
    auto queue = look.queue(id);
    if (!queue) {
        if (!is_free || look.unit.get(queue_key(id)) || look.unit.first_from(message_key(id, 0)) ||
            look.unit.first_from(claim_key(id, 0))) {
            look.report("The record of the queue with id {} is missing or unreadable.", id);
        }
        return std::nullopt;
    }
    if (is_free) look.report("The id of the queue {} is listed as free.", quote(queue->name));
    if (queue->deleted) return std::nullopt;

    const auto leads_here = [&](const Key& name) { return look.load<QueueId>(name) == id; };
    if (!std::ranges::all_of(names_leading_to(*queue), leads_here))
        look.report("The queue {} cannot be found by its name.", quote(queue->name));
    if (queue->kind == QueueKind::application) check_parts(look, *queue);
    if (queue->kind == QueueKind::journal || queue->kind == QueueKind::subqueue) {
        const auto parent = look.queue(queue->parent);
        if (!parent || parent->deleted)
            look.report("The queue {} is part of one that is not there.", quote(queue->name));
    }
    if (queue->outbox && queue->count > 0 && !leads_here(busy_key(id))) {
        const auto computer = look.load<ComputerRecord>(computer_key());
        if (computer && !computer->needs_upgrade)
            look.report("The queue {} is not listed as having messages to transmit.", quote(queue->name));
    }
    return queue;
}

// A queue's messages

/// What a queue's record says. While it stays the same, no message has been sent or received.
struct Recorded {
    Text name;
    std::uint64_t last_counter = 0;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;

    friend bool operator==(const Recorded&, const Recorded&) = default;
};

/// A count of one queue, carried from batch to batch. It takes messages and claims together, in order of
/// position, so that a transaction which claims a message or gives it back does not disturb it.
struct Census {
    std::optional<Recorded> at_start;
    /// The latest owner, if none was alive at the start.
    std::optional<OwnerId> quiet_since;
    bool has_changed = false;
    /// Moves to and from subqueues may cancel out, and so leave no trace in a record.
    bool may_hide_moves = false;

    std::uint64_t position = 0;
    bool is_over = false;
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    std::uint64_t unreadable = 0;
    std::uint64_t first_unreadable = 0;
    bool has_id_beyond_counter = false;
};

std::optional<OwnerId> last_owner_if_all_are_dead(CheckUnit& look) {
    // Read first, so that an owner which comes during this call makes it out of date.
    const auto computer = look.load<ComputerRecord>(computer_key());
    std::vector<OwnerId> owners;
    for (const Key& key : look.keys_of(Table::owners)) owners.push_back(key.number);
    if (!computer || (!owners.empty() && look.unit.dead_among(owners).size() != owners.size()))
        return std::nullopt;
    return computer->last_owner;
}

std::optional<Entry> message_or_claim_from(Unit& unit, QueueId queue, std::uint64_t position) {
    const auto claim = unit.first_from(claim_key(queue, position));
    auto message = unit.first_from(message_key(queue, position));
    const bool is_claim_first = claim && (!message || claim->key.number < message->key.number);
    // Its value lasted only until the next call.
    return is_claim_first ? unit.first_from(claim->key) : message;
}

void count_message(Unit& unit, const Entry& entry, Census& census) {
    const auto message = unless_damaged([&] {
        const StoredMessage stored = entry.key.table == Table::claims ? decode<Claim>(entry.value).stored
                                                                      : decode<StoredMessage>(entry.value);
        census.bytes += stored.header.size;
        return stored.unpack();
    });
    ++census.count;
    if ((!message || !has_its_shared_names(unit, *message)) && ++census.unreadable == 1)
        census.first_unreadable = entry.key.number;
}

void count_batch(Unit& unit, QueueId id, const Recorded& now, std::uint64_t newest_wanted, Census& census) {
    for (std::size_t items = 0, bytes = 0; items < items_per_batch && bytes < max_message_size; ++items) {
        const auto entry = message_or_claim_from(unit, id, census.position);
        const std::uint64_t position = entry ? entry->key.number : 0, counter = counter_of(position);
        const bool is_beyond = counter > now.last_counter;
        // Later arrivals are left out, or a fast sender could keep this going for ever.
        const bool is_wanted = entry && (is_beyond || counter <= newest_wanted);
        if (is_wanted) {
            bytes += entry->value.size();
            census.has_id_beyond_counter = census.has_id_beyond_counter || is_beyond;
            count_message(unit, *entry, census);
        }
        census.position =
            is_wanted && counter < max_counter ? position + 1 : position_in(lane_of(position) + 1, 0);
        census.is_over = !entry || lane_of(position) > lowest_lane || lane_of(census.position) > lowest_lane;
        if (census.is_over) return;
    }
}

Census go_on_counting(CheckUnit& look, QueueId id, Census census) {
    look.unit.lock_queue(id);
    const auto queue = look.queue(id);
    if (!queue || queue->deleted)
        return {.at_start = std::nullopt, .quiet_since = std::nullopt, .is_over = true};
    const bool is_subqueue = queue->kind == QueueKind::subqueue;
    const auto numberer = is_subqueue ? look.queue(queue->parent) : queue;
    const Recorded now{queue->name, numberer ? numberer->last_counter : max_counter, queue->count,
                       queue->bytes};

    const bool is_first = !census.at_start;
    if (is_first) census.at_start = now;
    census.has_changed = census.has_changed || now != census.at_start;
    count_batch(look.unit, id, now, census.at_start->last_counter, census);
    if (is_first && census.is_over) return census;

    if (is_first) census.quiet_since = last_owner_if_all_are_dead(look);
    census.may_hide_moves = census.may_hide_moves || is_subqueue || queue->subqueue_bytes > 0;
    if (census.is_over && census.quiet_since && census.quiet_since == last_owner_if_all_are_dead(look))
        census.may_hide_moves = false;
    return census;
}

void judge(const Census& census, Findings& findings) {
    findings.messages += census.count;
    if (!census.at_start) return;  // It was deleted meanwhile.
    const Recorded& recorded = *census.at_start;
    const auto report = [&](const std::string& problem) {
        findings.problems.push_back(fmt::format("The queue {} {}.", quote(recorded.name), problem));
    };
    if (census.unreadable > 0) {
        report(fmt::format("has unreadable messages: {}, the first with lookup id {}", census.unreadable,
                           census.first_unreadable));
    }
    if (census.has_id_beyond_counter) report("has a message with a lookup id that it has yet to give out");

    const bool agrees =
        census.count == recorded.count && (census.bytes == recorded.bytes || census.unreadable > 0);
    if (census.has_changed || (!agrees && census.may_hide_moves)) {
        findings.busy_queues.push_back(recorded.name);
    } else if (!agrees) {
        report(fmt::format("counts {} messages and {} bytes, but holds {} and {}", recorded.count,
                           recorded.bytes, census.count, census.bytes));
    }
}

}  // namespace

Findings check_records(Store& store, FunctionRef<void(std::uint64_t)> progress) {
    Findings findings;
    const auto show_progress = [&] { progress(findings.messages); };
    const QueueId last_queue = in_check_unit(store, findings, &check_computer);
    for (const std::uint64_t group : {names_of::application_queues, names_of::outgoing_queues,
                                      names_of::public_guids, names_of::private_numbers}) {
        check_names(store, findings, group, show_progress);
    }
    for (QueueId id = 1; id <= last_queue; ++id, show_progress()) {
        const auto queue =
            in_check_unit(store, findings, [id](CheckUnit& look) { return check_queue_record(look, id); });
        if (!queue) continue;
        if (queue->kind == QueueKind::application)
            check_names(store, findings, names_of::subqueues(id), show_progress);
        Census census;
        while (!census.is_over) {
            census = in_check_unit(store, findings,
                                   [&](CheckUnit& look) { return go_on_counting(look, id, census); });
            progress(findings.messages + census.count);
        }
        judge(census, findings);
    }
    return findings;
}

}  // namespace mqport::engine
