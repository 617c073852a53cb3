#include "sending_stream.hpp"

#include "contents.hpp"
#include "delivery.hpp"
#include "timers.hpp"

namespace mqport::engine {
namespace {

// Table::unacknowledged maps a message's position to the Sequence that it was last transmitted with.
// Transactional messages all have priority 0, so position order is number order.
Key unacknowledged_key(QueueId queue, std::uint64_t position) {
    return {Table::unacknowledged, queue, position};
}
// An order acknowledgment names no queue, so Table::sequences maps its sequence id to one.
Key sequence_key(std::uint64_t sequence_id) { return {Table::sequences, sequence_id}; }
Key confirmation_key(const Sequence& sequence) {
    return {Table::confirmations, sequence.id, sequence.number};
}

std::optional<Sequence> sequence_in(const std::optional<Entry>& entry) {
    return entry ? std::optional{decode<Sequence>(entry->value)} : std::nullopt;
}

SendingStream& stream_of(Work& work, QueueId queue) {
    auto& outbox = work.edit(queue).outbox;
    if (!outbox || !outbox->stream) Decoder::damaged();
    return *outbox->stream;
}

// [MS-MQQB] note 24.
std::uint32_t resend_interval(const SendingStream& stream) {
    constexpr std::array<std::uint32_t, 4> seconds{30, 300, 1800, 21600};
    return seconds[std::min<std::size_t>(stream.resend_count / 3, seconds.size() - 1)];
}

void restart_resend_timer(Work& work, QueueId queue) {
    SendingStream& stream = stream_of(work, queue);
    cancel_timer(work, {stream.resend_at, Timer::Kind::resend, queue});
    if (stream.no_ack_count == 0) stream.resend_count = 0;
    stream.resend_at = stream.no_ack_count == 0 ? never : deadline_after(work.now, resend_interval(stream));
    set_timer(work, {stream.resend_at, Timer::Kind::resend, queue});
}

// [MS-MQMQ] 2.2.18.1.2: a timestamp over an ordinal. It ascends even if the clock goes back.
void begin_sequence(Work& work, QueueId queue) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(work.now).time_since_epoch().count();
    std::uint64_t& last = work.edit_computer().last_sequence_id;
    last = std::max(last, static_cast<std::uint64_t>(seconds) << 32) + 1;
    SendingStream& stream = stream_of(work, queue);
    stream.sequence_id = last;
    stream.next_number = 1;
    work.save(sequence_key(last), queue);
}

Timer confirmation_timer(const Stored& held, const Sequence& sequence) {
    // The time-to-be-received, plus the smaller of the two limits for the verdict to travel back.
    const Duration grace = std::max(held.reach_by - held.message.sent_time, Duration::zero());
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

void await_verdict(Work& work, const Sequence& sequence, Stored stored) {
    const Key key = confirmation_key(sequence);
    auto confirmation = work.require<Confirmation>(key);
    if (confirmation.verdict) {
        work.unit.erase(key);
        return act_on_verdict(work, stored, *confirmation.verdict);
    }
    ++stream_of(work, confirmation.queue).no_read_count;
    set_timer(work, confirmation_timer(stored, sequence));
    confirmation.held = std::move(stored);
    work.save(key, confirmation);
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
    reduce(stream_of(work, confirmation.queue).no_read_count);
    act_on_verdict(work, *confirmation.held, verdict);
}

void release_up_to(Work& work, QueueId queue, std::uint32_t number) {
    work.scan(unacknowledged_key(queue, 0), [&](const Entry& entry) {
        const auto sequence = decode<Sequence>(entry.value);
        if (sequence.number > number) return false;
        work.unit.erase(entry.key);
        reduce(stream_of(work, queue).no_ack_count);
        auto stored = message_at(work, queue, entry.key.number);
        if (!stored) Decoder::damaged();
        dequeue(work, queue, *stored);
        if (stored->message.journal != 0) await_verdict(work, sequence, std::move(*stored));
        return true;
    });
}

}  // namespace

void open_stream(Work& work, QueueId queue) {
    auto& stream = work.edit(queue).outbox->stream;
    if (stream) return;
    stream.emplace();
    begin_sequence(work, queue);
}

std::optional<Sequence> number_for_transmission(Work& work, QueueId queue, const Stored& stored) {
    SendingStream& stream = stream_of(work, queue);
    const std::uint64_t position = stored.message.lookup_id;
    auto sequence = work.load<Sequence>(unacknowledged_key(queue, position));
    if (!sequence) {
        if (stream.next_number == infinite) {
            if (stream.no_ack_count > 0) return std::nullopt;
            begin_sequence(work, queue);
        }
        sequence = Sequence{stream.sequence_id, stream.next_number++};
        if (++stream.no_ack_count == 1) restart_resend_timer(work, queue);
        if (stored.message.journal != 0) work.save(confirmation_key(*sequence), Confirmation{queue});
    }
    // The nearest predecessor that is still live, so that the receiver steps over any that expired.
    const auto predecessor = sequence_in(work.unit.last_until(unacknowledged_key(queue, position - 1)));
    sequence->previous = predecessor ? predecessor->number : stream.acknowledged();
    work.save(unacknowledged_key(queue, position), *sequence);
    return sequence;
}

void rewind_stream(Work& work, QueueId queue) {
    work.edit(queue).outbox->carried[lowest_lane] = 0;
    work.wake(all_outgoing);
}

void forget_acknowledged(Work& work, QueueId queue) {
    auto& stream = work.edit(queue).outbox->stream;
    if (stream && stream->acknowledged() != 0) stream->last_ack.reset();
}

bool abandon_transmission(Work& work, QueueId queue, const Stored& stored) {
    const Key key = unacknowledged_key(queue, stored.message.lookup_id);
    const auto sequence = stored.message.transactional ? work.load<Sequence>(key) : std::nullopt;
    if (!sequence) return true;
    work.unit.erase(key);
    SendingStream& stream = stream_of(work, queue);
    reduce(stream.no_ack_count);
    if (stream.no_ack_count == 0) restart_resend_timer(work, queue);

    if (stored.message.journal == 0) return true;
    const auto verdict = work.require<Confirmation>(confirmation_key(*sequence)).verdict;
    work.unit.erase(confirmation_key(*sequence));
    if (verdict) act_on_verdict(work, stored, *verdict);
    return !verdict;
}

void take_order_ack(Work& work, const Guid& peer, std::uint64_t sequence_id, std::uint32_t number) {
    const auto queue = work.load<QueueId>(sequence_key(sequence_id));
    if (!queue) return;
    SendingStream& stream = stream_of(work, *queue);
    const bool is_current = sequence_id == stream.sequence_id;
    if (work.queue(*queue).outbox->peer != peer || (is_current && number >= stream.next_number)) return;

    const Sequence acknowledged{sequence_id, number, number - 1};
    stream.last_ack_time = work.now;
    if (!is_current || number <= stream.acknowledged()) {
        if (stream.last_ack == acknowledged) ++stream.last_ack_count;
        return;
    }
    // The previous sequence was kept only so that repeats of its last acknowledgment could be counted.
    if (stream.last_ack && stream.last_ack->id != sequence_id)
        work.unit.erase(sequence_key(stream.last_ack->id));
    stream.last_ack = acknowledged;
    stream.last_ack_count = 1;
    release_up_to(work, *queue, number);
    restart_resend_timer(work, *queue);
    if (stream.no_ack_count == 0) begin_sequence(work, *queue);
}

void take_final_ack(Work& work, const Guid& peer, const Sequence& sequence, MessageClass verdict) {
    auto confirmation = find_confirmation(work, sequence);
    if (!confirmation || work.queue(confirmation->queue).outbox->peer != peer) return;
    if (confirmation->held) return conclude(work, sequence, *confirmation, verdict);
    confirmation->verdict = verdict;
    work.save(confirmation_key(sequence), *confirmation);
}

void resend_timed_out(Work& work, QueueId queue, TimePoint due) {
    SendingStream& stream = stream_of(work, queue);
    if (stream.resend_at != due) return;
    ++stream.resend_count;
    restart_resend_timer(work, queue);
    rewind_stream(work, queue);
}

void give_up_on_confirmation(Work& work, std::uint64_t sequence_id, std::uint32_t number) {
    const Sequence sequence{sequence_id, number};
    const auto confirmation = find_confirmation(work, sequence);
    if (confirmation && confirmation->held) {
        conclude(work, sequence, *confirmation, MessageClass::receive_timeout_at_sender);
    }
}

SendInfo send_info_of(Work& work, const QueueRecord& queue) {
    SendInfo info;
    if (!queue.outbox->stream) return info;
    const SendingStream& stream = *queue.outbox->stream;
    info.first_non_ack = sequence_in(work.unit.first_from(unacknowledged_key(queue.id, 0)));
    info.last_non_ack = sequence_in(
        work.unit.last_until(unacknowledged_key(queue.id, position_in(lowest_lane, max_counter))));
    info.next_seq = Sequence{stream.sequence_id, stream.next_number, stream.next_number - 1};
    info.no_ack_count = stream.no_ack_count;
    info.no_read_count = stream.no_read_count;
    info.resend_interval = resend_interval(stream);
    info.resend_count = stream.resend_count;
    if (stream.resend_at != never) info.resend_time = stream.resend_at;
    if (stream.last_ack) {
        info.last_ack = stream.last_ack;
        info.last_ack_count = stream.last_ack_count;
        info.last_ack_time = stream.last_ack_time;
    }
    return info;
}

}  // namespace mqport::engine
