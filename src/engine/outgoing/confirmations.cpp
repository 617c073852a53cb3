#include "outgoing/confirmations.hpp"

#include "messages/expiry.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "outgoing/sending_stream.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

Key confirmation_key(const Sequence& sequence) {
    return {Table::confirmations, sequence.id, sequence.number};
}

/// So that a queue's held messages can be found. The value is their Sequence.
Key held_key(QueueId queue, std::uint64_t position) {
    return {Table::unacknowledged, (std::uint64_t{1} << 32) + queue, position};
}

Timer confirmation_timer(const StoredMessage& held, const Sequence& sequence) {
    // The time-to-be-received, plus the smaller of the two limits for the verdict to travel back.
    const auto grace = std::max<Duration>(held.header.reach_by - held.header.sent_time, acknowledgment_grace);
    return {held.header.receive_by == never ? never : held.header.receive_by + grace,
            Timer::Kind::confirmation, sequence.id, sequence.number};
}

void act_on_verdict(UnitOfWork& work, const StoredMessage& stored, MessageClass verdict) {
    if (is_negative(verdict)) {
        keep_dead_letter(work, stored, verdict);
    } else {
        keep_in_computer_journal(work, stored);
    }
}

/// With its queue locked.
std::optional<Confirmation> find_confirmation(UnitOfWork& work, const Sequence& sequence) {
    const auto unlocked = work.load<Confirmation>(confirmation_key(sequence));
    if (!unlocked) return std::nullopt;
    work.unit.lock_queue(unlocked->queue);
    return work.load<Confirmation>(confirmation_key(sequence));
}

void conclude(UnitOfWork& work, const Sequence& sequence, const Confirmation& confirmation,
              MessageClass verdict) {
    work.unit.erase(confirmation_key(sequence));
    cancel_timer(work, confirmation_timer(*confirmation.held, sequence));
    work.unit.erase(held_key(confirmation.queue, confirmation.position));
    count_references(work, *confirmation.held, -1);
    SendingStream& stream = stream_of(work, confirmation.queue);
    reduce(stream.no_read_count);
    reduce(stream.unread_bytes, confirmation.bytes);
    if (work.computer().settings.quota != infinite) reduce(work.edit_computer().bytes, confirmation.bytes);
    act_on_verdict(work, *confirmation.held, verdict);
}

}  // namespace

void expect_verdict(UnitOfWork& work, QueueId queue, const Sequence& sequence, const StoredMessage& stored) {
    if (stored.header.journal == 0) return;
    work.save(confirmation_key(sequence), Confirmation{.queue = queue, .position = stored.lookup_id});
}

bool has_verdict(UnitOfWork& work, const Sequence& sequence) {
    const auto confirmation = work.load<Confirmation>(confirmation_key(sequence));
    return confirmation && confirmation->verdict;
}

void hold_for_verdict(UnitOfWork& work, const Sequence& sequence, StoredMessage stored) {
    if (stored.header.journal == 0) return;
    const Key key = confirmation_key(sequence);
    auto confirmation = work.require<Confirmation>(key);
    if (confirmation.verdict) {
        work.unit.erase(key);
        return act_on_verdict(work, stored, *confirmation.verdict);
    }
    SendingStream& stream = stream_of(work, confirmation.queue);
    ++stream.no_read_count;
    confirmation.bytes = stored.header.size;
    stream.unread_bytes += stored.header.size;
    if (work.computer().settings.quota != infinite) work.edit_computer().bytes += stored.header.size;
    set_timer(work, confirmation_timer(stored, sequence));
    count_references(work, stored, +1);
    confirmation.position = stored.lookup_id;
    work.save(held_key(confirmation.queue, confirmation.position), sequence);
    confirmation.held = std::move(stored);
    work.save(key, confirmation);
}

bool stop_expecting_verdict(UnitOfWork& work, const Sequence& sequence, const StoredMessage& stored) {
    if (stored.header.journal == 0) return false;
    const auto verdict = work.require<Confirmation>(confirmation_key(sequence)).verdict;
    work.unit.erase(confirmation_key(sequence));
    if (verdict) act_on_verdict(work, stored, *verdict);
    return verdict.has_value();
}

std::optional<QueueId> take_final_ack(UnitOfWork& work, const Guid& peer, const Sequence& sequence,
                                      MessageClass verdict) {
    auto confirmation = find_confirmation(work, sequence);
    if (!confirmation) return queue_of_sequence(work, peer, sequence.id);
    const QueueRecord& queue = work.queue(confirmation->queue);
    if (queue.outbox->peer != peer) return std::nullopt;
    if (confirmation->held) {
        conclude(work, sequence, *confirmation, verdict);
        return queue.id;
    }
    confirmation->verdict = verdict;
    work.save(confirmation_key(sequence), *confirmation);
    // A message that is past its limit was waiting only for this.
    const auto stored = message_at(work, queue.id, confirmation->position);
    if (stored && expiry_of(queue, *stored) <= work.now) expire(work, queue.id, confirmation->position);
    return queue.id;
}

bool give_up_on_verdicts(UnitOfWork& work, QueueId queue) {
    while (const auto entry = work.unit.first_from(held_key(queue, 0))) {
        if (work.is_full()) return false;
        const auto sequence = decode<Sequence>(entry->value);
        work.unit.erase(entry->key);
        give_up_on_verdict(work, sequence, work.now);
    }
    return true;
}

void give_up_on_verdict(UnitOfWork& work, const Sequence& sequence, TimePoint due) {
    const auto confirmation = find_confirmation(work, sequence);
    if (!confirmation || !confirmation->held) return;
    const TimePoint present = std::exchange(work.now, due);
    conclude(work, sequence, *confirmation, MessageClass::receive_timeout_at_sender);
    work.now = present;
    work.spend(confirmation->held->header.size);
}

}  // namespace mqport::engine
