// Moves a backup's counters past those of the store that it replaces.
#include "engine/maintenance.hpp"
#include "messages/queue_order.hpp"

namespace mqport::engine {
namespace {

/// For a program that comes and goes after the old store has been read, and before it is replaced.
constexpr std::uint64_t slack_for_latecomers = 1 << 20;

/// From `least` to twice that. It follows the clock, so that two restores of one backup do not land together.
std::uint64_t margin_of(std::uint64_t least, TimePoint now) {
    constexpr int clock_bits = 22;
    const auto milliseconds = static_cast<std::uint64_t>(now.time_since_epoch().count());
    return least + (milliseconds % (1 << clock_bits) * least >> clock_bits);
}

/// In batches. `visit` may see a queue more than once.
void for_each_stored_queue(Store& store, FunctionRef<void(Unit&, QueueRecord&)> visit) {
    for (std::optional<std::uint64_t> next = 0; next;) {
        store.run([&, first = *next](Unit& unit) {
            next = first;
            for (std::size_t count = 0; count < items_per_batch; ++count) {
                const auto entry = unit.first_from({Table::queues, 0, *next});
                if (!entry) return next.reset();
                next = entry->key.number + 1;
                auto queue = decode<QueueRecord>(entry->value);
                queue.id = static_cast<QueueId>(entry->key.number);
                visit(unit, queue);
            }
        });
    }
}

}  // namespace

std::optional<UsedIds> used_ids(Store& store) {
    std::optional<UsedIds> used;
    store.run([&](Unit& unit) {
        const auto bytes = unit.get(computer_key());
        if (!bytes) return;
        const auto computer = decode<ComputerRecord>(*bytes);
        used = {computer.id, computer.next_ordinal, computer.retired_counter, computer.last_sequence_id,
                computer.last_private_number};
    });
    if (!used) return used;
    for_each_stored_queue(store, [&](Unit& /*unit*/, const QueueRecord& queue) {
        used->lookup_counter = std::max(used->lookup_counter, queue.last_counter);
    });
    if (used->lookup_counter > max_counter) Decoder::damaged();
    return used;
}

// Owner ids stay. The copy's next owner is newer than any that wrote to its queues, so next_counter() still
// jumps over the lookup ids that a power cut made the old store forget. SeqIDs need no margin, since they
// come from the clock.
bool move_ids_past(Store& copy, const std::optional<UsedIds>& replaced) {
    const auto own = used_ids(copy);
    if (!own) return true;
    const bool is_known = replaced && replaced->computer == own->computer;
    const UsedIds& old = is_known ? *replaced : *own;
    const std::uint64_t highest_counter = std::max(own->lookup_counter, old.lookup_counter);

    std::uint64_t counter = 0;
    copy.run([&](Unit& unit) {
        const auto gap = [&](std::uint64_t least) {
            return is_known ? slack_for_latecomers : margin_of(least, unit.now());
        };
        const auto bytes = unit.get(computer_key());
        if (!bytes) Decoder::damaged();
        auto computer = decode<ComputerRecord>(*bytes);
        // A message id has 32 bits and wraps. A lookup counter has 41, and must not run out.
        computer.next_ordinal = std::max(own->next_ordinal, old.next_ordinal) + gap(std::uint64_t{1} << 30);
        counter =
            highest_counter + std::min(gap(std::uint64_t{1} << 32), (max_counter - highest_counter) / 2);
        computer.retired_counter = counter;
        computer.last_sequence_id = std::max(own->sequence_id, old.sequence_id);
        computer.last_private_number =
            std::max(own->private_number, old.private_number) + (is_known ? 0 : 1 << 20);
        unit.put(computer_key(), encode(computer));
    });
    // Any queue may have been deleted and made again, and then began above every other deleted one.
    for_each_stored_queue(copy, [&](Unit& unit, QueueRecord& queue) {
        queue.skip_to(counter);
        unit.put(queue_key(queue.id), encode(queue));
    });
    copy.run([](Unit& unit) { unit.make_durable(); });
    return is_known;
}

}  // namespace mqport::engine
