#include "outgoing/sending_stream.hpp"

#include "messages/expiry.hpp"
#include "messages/queue_order.hpp"
#include "outgoing/confirmations.hpp"
#include "storage/timers.hpp"

namespace mqport::engine {
namespace {

// Table::unacknowledged maps a message's position to the Sequence that it was last transmitted with.
// Transactional messages all have priority 0, so position order is number order.
Key unacknowledged_key(QueueId queue, std::uint64_t position) {
    return {Table::unacknowledged, queue, position};
}
// An order acknowledgment names no queue, so Table::sequences maps its sequence id to one.
Key sequence_key(std::uint64_t sequence_id) { return {Table::sequences, sequence_id}; }

std::optional<Sequence> sequence_in(const std::optional<Entry>& entry) {
    return entry ? std::optional{decode<Sequence>(entry->value)} : std::nullopt;
}

// [MS-MQQB] note 24.
std::uint32_t resend_interval(const SendingStream& stream) {
    constexpr std::array<std::uint32_t, 4> seconds{30, 300, 1800, 21600};
    return seconds[std::min<std::size_t>(stream.resend_count / 3, seconds.size() - 1)];
}

void restart_resend_timer(UnitOfWork& work, QueueId queue) {
    SendingStream& stream = stream_of(work, queue);
    cancel_timer(work, {stream.resend_at, Timer::Kind::resend, queue});
    if (stream.no_ack_count == 0) stream.resend_count = 0;
    stream.resend_at = stream.no_ack_count == 0 ? never : deadline_after(work.now, resend_interval(stream));
    set_timer(work, {stream.resend_at, Timer::Kind::resend, queue});
}

std::int64_t timestamp_of(std::uint64_t sequence_id) { return static_cast<std::int64_t>(sequence_id >> 32); }

bool is_ahead_of_clock(const UnitOfWork& work, std::uint64_t sequence_id) {
    return std::chrono::seconds{timestamp_of(sequence_id)} > work.now.time_since_epoch();
}

// [MS-MQMQ] 2.2.18.1.2: seconds over an ordinal, which here starts from the milliseconds.
std::uint64_t next_sequence_id(UnitOfWork& work) {
    const auto milliseconds = static_cast<std::uint64_t>(work.now.time_since_epoch().count());
    const std::uint64_t last = work.computer().last_sequence_id;
    // The clock has been set back. The step still depends on it, or a restored store would repeat its ids.
    if (is_ahead_of_clock(work, last)) return last + 1 + milliseconds % (1 << 20);
    return std::max(last, milliseconds / 1000 << 32 | milliseconds % 1000 << 22) + 1;
}

/// Such a sequence may have gone further than the store knows, if that was put back from a backup.
bool was_begun_by_another(const UnitOfWork& work, const SendingStream& stream) {
    return stream.has_begun() && stream.begun_by != work.owner;
}

/// The stream's next id is provisional until a message is numbered with it.
void end_sequence(UnitOfWork& work, QueueId queue) {
    SendingStream& stream = stream_of(work, queue);
    if (was_begun_by_another(work, stream)) work.wake(all_outgoing);
    // An acknowledged sequence stays known, so that repeats of its last acknowledgment are counted.
    if (stream.acknowledged() == 0 && work.load<QueueId>(sequence_key(stream.sequence_id)) == queue)
        work.unit.erase(sequence_key(stream.sequence_id));
    stream.sequence_id = next_sequence_id(work);
    stream.next_number = 1;
}

void begin_sequence(UnitOfWork& work, QueueId queue) {
    ComputerRecord& computer = work.edit_computer();
    end_sequence(work, queue);
    SendingStream& stream = stream_of(work, queue);
    computer.last_sequence_id = stream.sequence_id;
    stream.begun_by = work.owner;
    work.save(sequence_key(stream.sequence_id), queue);
}

/// If a message that was left out of a resend never arrived, the receiver drops all behind it until it is
/// given up. Were those to pass their own limits meanwhile, and so on, the stream would never move again. So
/// just one new message goes, as a probe to draw the receiver's word, and the rest wait for that.
bool hold_back(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    SendingStream& stream = stream_of(work, queue);
    if (stream.awaited == 0 || !work.unit.last_until(unacknowledged_key(queue, stream.awaited))) {
        stream.awaited = 0;
        stream.has_probed = false;
        return false;
    }
    if (stream.has_probed || work.unit.first_from(unacknowledged_key(queue, stream.awaited + 1))) return true;
    stream.awaited = position;
    stream.has_probed = true;
    return false;
}

/// Takes the oldest message off the unacknowledged list.
StoredMessage unlist(UnitOfWork& work, QueueId queue, const Key& key) {
    work.unit.erase(key);
    reduce(stream_of(work, queue).no_ack_count);
    auto stored = message_at(work, queue, key.number);
    if (!stored) Decoder::damaged();
    return std::move(*stored);
}

/// Frees a batch of the messages up to `number`, as if the receiver had acknowledged just those so far.
Readiness release_up_to(UnitOfWork& work, QueueId queue, std::uint32_t number) {
    Readiness readiness = Readiness::ready;
    work.scan(unacknowledged_key(queue, 0), [&](const Entry& entry) {
        const auto sequence = decode<Sequence>(entry.value);
        if (sequence.number > number) return false;
        if (work.is_full()) {
            readiness = Readiness::busy;
            number = sequence.number - 1;
            return false;
        }
        StoredMessage stored = unlist(work, queue, entry.key);
        work.spend(stored.header.size);
        dequeue(work, queue, stored);
        hold_for_verdict(work, sequence, std::move(stored));
        return true;
    });
    SendingStream& stream = stream_of(work, queue);
    if (stream.last_ack && stream.last_ack->id != stream.sequence_id)
        work.unit.erase(sequence_key(stream.last_ack->id));
    stream.last_ack = Sequence{stream.sequence_id, number, number - 1};
    stream.last_ack_count = 1;
    stream.last_ack_time = work.now;
    restart_resend_timer(work, queue);
    if (stream.no_ack_count == 0) end_sequence(work, queue);
    return readiness;
}

/// The receiver acknowledges at least every 1,024 arrivals, so there are not many.
void number_afresh(UnitOfWork& work, QueueId queue) {
    work.scan(unacknowledged_key(queue, 0), [&](const Entry& entry) {
        const auto sequence = decode<Sequence>(entry.value);
        const StoredMessage stored = unlist(work, queue, entry.key);
        if (stop_expecting_verdict(work, sequence, stored)) dequeue(work, queue, stored);
        return true;
    });
    restart_resend_timer(work, queue);
    end_sequence(work, queue);
    rewind_stream(work, queue);
}

/// The receiver has dropped the present sequence because this stream has reached a later one, which only a
/// store that was restored can have forgotten.
Readiness catch_up_with_receiver(UnitOfWork& work, QueueId queue, std::uint64_t its_sequence_id) {
    SendingStream& stream = stream_of(work, queue);
    std::uint64_t& last = work.edit_computer().last_sequence_id;
    last = std::max(last, its_sequence_id);
    // The later sequence began once this one was over, unless this one came from a clock that was set back.
    const bool came_before = was_begun_by_another(work, stream) &&
                             (stream.acknowledged() != 0 || !is_ahead_of_clock(work, its_sequence_id));
    if (came_before) return release_up_to(work, queue, stream.next_number - 1);
    number_afresh(work, queue);
    return Readiness::ready;
}

Readiness release_acknowledged(UnitOfWork& work, const Guid& peer, const OrderAck& ack) {
    const auto queue = queue_of_sequence(work, peer, ack.sequence_id);
    if (!queue) return Readiness::ready;
    SendingStream& stream = stream_of(work, *queue);
    if (stream.is_in(ack.sequence_id) && ack.number > stream.acknowledged()) {
        const bool is_credible = ack.number < stream.next_number || was_begun_by_another(work, stream);
        return is_credible ? release_up_to(work, *queue, ack.number) : Readiness::ready;
    }
    stream.last_ack_time = work.now;
    if (stream.last_ack == Sequence{ack.sequence_id, ack.number, ack.number - 1}) ++stream.last_ack_count;
    return Readiness::ready;
}

/// The receiver lacks every unacknowledged message up to the one that it dropped. Those that are past their
/// limit will not be sent again, so they need wait no longer.
Readiness give_up_on_missing(UnitOfWork& work, QueueId queue, std::uint32_t dropped) {
    work.scan(unacknowledged_key(queue, 0), [&](const Entry& entry) {
        if (decode<Sequence>(entry.value).number > dropped || work.is_full()) return false;
        const auto stored = message_at(work, queue, entry.key.number);
        if (stored && expiry_of(work.queue(queue), *stored) <= work.now)
            discard_expired(work, queue, *stored);
        return true;
    });
    return work.is_full() ? Readiness::busy : Readiness::ready;
}

}  // namespace

void open_stream(UnitOfWork& work, QueueId queue) {
    auto& stream = work.edit(queue).outbox->stream;
    if (!stream) stream.emplace().sequence_id = next_sequence_id(work);
}

SendingStream& stream_of(UnitOfWork& work, QueueId queue) {
    auto& outbox = work.edit(queue).outbox;
    if (!outbox || !outbox->stream) Decoder::damaged();
    return *outbox->stream;
}

std::optional<QueueId> queue_of_sequence(UnitOfWork& work, const Guid& peer, std::uint64_t sequence_id) {
    const auto queue = work.load<QueueId>(sequence_key(sequence_id));
    return queue && work.queue(*queue).outbox->peer == peer ? queue : std::nullopt;
}

std::optional<Sequence> number_for_transmission(UnitOfWork& work, QueueId queue,
                                                const StoredMessage& stored) {
    SendingStream& stream = stream_of(work, queue);
    const std::uint64_t position = stored.lookup_id;
    auto sequence = work.load<Sequence>(unacknowledged_key(queue, position));
    if (!sequence) {
        if (!stream.has_begun() || was_begun_by_another(work, stream) || stream.next_number == infinite) {
            if (stream.no_ack_count > 0) return std::nullopt;
            begin_sequence(work, queue);
        }
        if (hold_back(work, queue, position)) return std::nullopt;
        sequence = Sequence{stream.sequence_id, stream.next_number++};
        if (++stream.no_ack_count == 1) restart_resend_timer(work, queue);
        expect_verdict(work, queue, *sequence, stored);
    }
    // The receiver steps over messages that have been given up, but not over one that is only past its limit:
    // an acknowledgment of this message must mean that the other arrived too.
    const auto predecessor = sequence_in(work.unit.last_until(unacknowledged_key(queue, position - 1)));
    sequence->previous = predecessor ? predecessor->number : stream.acknowledged();
    work.save(unacknowledged_key(queue, position), *sequence);
    // A receiver that was restored or replaced has forgotten what it acknowledged, and takes only 0.
    if (!predecessor) sequence->previous = 0;
    return sequence;
}

void leave_out(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    std::uint64_t& awaited = stream_of(work, queue).awaited;
    awaited = std::max(awaited, position);
}

void rewind_stream(UnitOfWork& work, QueueId queue) {
    work.edit(queue).outbox->carried[lowest_lane] = 0;
    work.wake(all_outgoing);
}

bool awaits_receiver(UnitOfWork& work, const QueueRecord& queue, const StoredMessage& stored) {
    const std::uint64_t position = stored.lookup_id;
    // A SessionAck comes only on the connection that carried its message.
    if (!stored.header.transactional) return counter_of(position) <= queue.outbox->carried[lane_of(position)];
    const auto sequence = work.load<Sequence>(unacknowledged_key(queue.id, position));
    return sequence && !has_verdict(work, *sequence);
}

bool abandon_transmission(UnitOfWork& work, QueueId queue, const StoredMessage& stored) {
    const Key key = unacknowledged_key(queue, stored.lookup_id);
    const auto sequence = stored.header.transactional ? work.load<Sequence>(key) : std::nullopt;
    if (!sequence) return true;
    work.unit.erase(key);
    SendingStream& stream = stream_of(work, queue);
    reduce(stream.no_ack_count);
    if (stream.no_ack_count == 0) restart_resend_timer(work, queue);
    work.wake(all_outgoing);  // New messages may have been waiting for it.
    if (stop_expecting_verdict(work, *sequence, stored)) return false;

    // If this one never arrived, the receiver has dropped those behind it, and can take them now.
    const auto successor = work.unit.first_from(key);
    const auto behind = successor ? message_at(work, queue, successor->key.number) : std::nullopt;
    if (behind && work.now < expiry_of(work.queue(queue), *behind)) rewind_stream(work, queue);
    return true;
}

Readiness take_order_ack(UnitOfWork& work, const Guid& peer, const OrderAck& ack) {
    // Far enough from the end that the counter cannot be made to wrap.
    constexpr std::int64_t latest_timestamp = 0xFF000000;
    const auto queue = ack.dropped.id != 0 ? queue_of_sequence(work, peer, ack.dropped.id) : std::nullopt;
    const auto is_answer = [&] { return queue && stream_of(work, *queue).is_in(ack.dropped.id); };
    const bool is_further_on = ack.dropped.id < ack.sequence_id;
    if (is_answer() && is_further_on && timestamp_of(ack.sequence_id) < latest_timestamp)
        return catch_up_with_receiver(work, *queue, ack.sequence_id);
    if (release_acknowledged(work, peer, ack) == Readiness::busy) return Readiness::busy;
    return is_answer() && !is_further_on ? give_up_on_missing(work, *queue, ack.dropped.number)
                                         : Readiness::ready;
}

// A resend counts from the present, since nothing was transmitted while no process ran.
void resend_timed_out(UnitOfWork& work, QueueId queue, TimePoint due) {
    SendingStream& stream = stream_of(work, queue);
    if (stream.resend_at != due) return;
    ++stream.resend_count;
    restart_resend_timer(work, queue);
    rewind_stream(work, queue);
}

SendInfo send_info_of(UnitOfWork& work, const QueueRecord& queue) {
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
