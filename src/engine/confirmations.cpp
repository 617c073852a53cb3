#include "confirmations.hpp"

#include "contents.hpp"
#include "delivery.hpp"
#include "sending_stream.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

Key confirmation_key(const Sequence& sequence) {
    return {Table::confirmations, sequence.id, sequence.number};
}

Timer confirmation_timer(const Stored& held, const Sequence& sequence) {
    // The time-to-be-received, plus the smaller of the two limits for the verdict to travel back.
    const auto grace = std::max<Duration>(held.reach_by - held.message.sent_time, acknowledgment_grace);
    return {held.receive_by == never ? never : held.receive_by + grace, Timer::Kind::confirmation,
            sequence.id, sequence.number};
}

void act_on_verdict(Work& work, const Stored& stored, MessageClass verdict) {
    if (is_negative(verdict)) {
        keep_dead_letter(work, stored, verdict);
    } else {
        keep_in_computer_journal(work, stored);
    }
}

/// With its queue locked.
std::optional<Confirmation> find_confirmation(Work& work, const Sequence& sequence) {
    const auto unlocked = work.load<Confirmation>(confirmation_key(sequence));
    if (!unlocked) return std::nullopt;
    work.unit.touch(unlocked->queue);
    return work.load<Confirmation>(confirmation_key(sequence));
}

void conclude(Work& work, const Sequence& sequence, const Confirmation& confirmation, MessageClass verdict) {
    work.unit.erase(confirmation_key(sequence));
    cancel_timer(work, confirmation_timer(*confirmation.held, sequence));
    SendingStream& stream = stream_of(work, confirmation.queue);
    reduce(stream.no_read_count);
    reduce(stream.unread_bytes, confirmation.bytes);
    if (work.computer().settings.quota != infinite) reduce(work.edit_computer().bytes, confirmation.bytes);
    act_on_verdict(work, *confirmation.held, verdict);
}

}  // namespace

void expect_verdict(Work& work, QueueId queue, const Sequence& sequence, const Stored& stored) {
    if (stored.message.journal == 0) return;
    work.save(confirmation_key(sequence), Confirmation{.queue = queue, .position = stored.message.lookup_id});
}

bool has_verdict(Work& work, const Sequence& sequence) {
    const auto confirmation = work.load<Confirmation>(confirmation_key(sequence));
    return confirmation && confirmation->verdict;
}

void hold_for_verdict(Work& work, const Sequence& sequence, Stored stored) {
    if (stored.message.journal == 0) return;
    const Key key = confirmation_key(sequence);
    auto confirmation = work.require<Confirmation>(key);
    if (confirmation.verdict) {
        work.unit.erase(key);
        return act_on_verdict(work, stored, *confirmation.verdict);
    }
    SendingStream& stream = stream_of(work, confirmation.queue);
    ++stream.no_read_count;
    confirmation.bytes = stored.size;
    stream.unread_bytes += stored.size;
    if (work.computer().settings.quota != infinite) work.edit_computer().bytes += stored.size;
    set_timer(work, confirmation_timer(stored, sequence));
    confirmation.held = std::move(stored);
    work.save(key, confirmation);
}

bool stop_expecting_verdict(Work& work, const Sequence& sequence, const Stored& stored) {
    if (stored.message.journal == 0) return false;
    const auto verdict = work.require<Confirmation>(confirmation_key(sequence)).verdict;
    work.unit.erase(confirmation_key(sequence));
    if (verdict) act_on_verdict(work, stored, *verdict);
    return verdict.has_value();
}

std::optional<QueueId> take_final_ack(Work& work, const Guid& peer, const Sequence& sequence,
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

void give_up_on_verdict(Work& work, const Sequence& sequence) {
    const auto confirmation = find_confirmation(work, sequence);
    if (confirmation && confirmation->held) {
        conclude(work, sequence, *confirmation, MessageClass::receive_timeout_at_sender);
    }
}

}  // namespace mqport::engine
