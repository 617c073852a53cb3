#include "outgoing/receiving_stream.hpp"

#include "engine/names.hpp"
#include "messages/arrival.hpp"
#include "messages/outcomes.hpp"
#include "outgoing/confirmations.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

// [MS-MQQB] 2.2.5: SeqID, SeqNo, PrevNo, then the message's id.
constexpr std::size_t ordering_size = 36, subject_offset = 16;
/// [MS-MQQB] 2.2.4.1 ignores an order acknowledgment's last 20 bytes. Here they can be a SeqID, a SeqNo and
/// this mark.
constexpr std::string_view answer_mark = "mqport:1";
// A stream is kept for good, since forgetting it would let a repeat in.
constexpr std::uint32_t max_streams = 1'000'000, max_streams_of_sender = 10'000;

std::optional<DirectName> direct_name_in(TextView format_name) {
    const auto name = parse_destination(format_name);
    const auto* direct = name ? get_if<DirectName>(&name->target) : nullptr;
    return direct != nullptr ? std::optional{*direct} : std::nullopt;
}

// The queue comes first, so that the streams into one queue lie together.
Key stream_key(const Message& message) {
    const auto direct = direct_name_in(message.destination_queue);
    const Text name = direct ? direct->text() : message.destination_queue.substr(0, longest_foreign_name);
    return {Table::streams, 0, 0,
            key_part(direct ? direct->path.relative() : Text{}) + key_part(computer_of(message.id)) +
                key_part(name)};
}

/// Group 1 of Table::streams counts each sender's.
void count_new_stream(UnitOfWork& work, const Guid& sender) {
    const Key key{Table::streams, 1, 0, key_part(sender)};
    const std::uint32_t count = work.load<std::uint32_t>(key).value_or(0) + 1;
    if (count > max_streams_of_sender || ++work.edit_computer().streams > max_streams) {
        fail(Errc::insufficient_resources,
             "The computer {} cannot begin another exactly-once stream. The limits are {} for one sender and "
             "{} in all.",
             quote(sender.text()), max_streams_of_sender, max_streams);
    }
    work.save(key, count);
}

/// What order and final acknowledgments have in common.
Message ordering_message(MessageClass kind, const Sequence& sequence, const Id& subject) {
    Message message;
    message.message_class = kind;
    message.label = u"QM Ordering Ack";
    message.priority = 0;
    message.recoverable = kind != MessageClass::order_ack;
    message.body = {ordering_size, [&](std::uint8_t* body) {
                        boost::endian::store_little_u64(body, sequence.id);
                        boost::endian::store_little_u32(body + 8, sequence.number);
                        boost::endian::store_little_u32(body + 12, sequence.previous);
                        std::ranges::copy(subject, body + subject_offset);
                    }};
    return message;
}

std::optional<Sequence> read_ordering(const Message& message) {
    if (message.body.size() != ordering_size) return std::nullopt;
    const auto direct = direct_name_in(message.destination_queue);
    if (!direct || !direct->path.is_private || fold_case(direct->path.queue) != fold_case(order_queue)) {
        return std::nullopt;
    }
    return Sequence{boost::endian::load_little_u64(message.body.data()),
                    boost::endian::load_little_u32(&message.body[8]),
                    boost::endian::load_little_u32(&message.body[12])};
}

}  // namespace

StreamPosition admit(UnitOfWork& work, const Message& message, const Sequence& sequence) {
    Key key = stream_key(message);
    const auto known = work.load<ReceiveInfo>(key);
    if (!known) count_new_stream(work, computer_of(message.id));
    auto stream =
        known.value_or(ReceiveInfo{message.destination_queue, computer_of(message.id), 0, 0, work.now});
    const bool continues = sequence.id == stream.sequence_id && sequence.number > stream.number &&
                           sequence.previous <= stream.number;
    const bool begins = sequence.id > stream.sequence_id && sequence.previous == 0;
    if (continues || begins) {
        stream.sequence_id = sequence.id;
        stream.number = sequence.number;
        stream.reject_count = 0;
    } else {
        ++stream.reject_count;
    }
    stream.last_access_time = work.now;
    work.save(key, stream);
    const bool has_it = sequence.id == stream.sequence_id && sequence.number <= stream.number;
    const Sequence dropped = has_it ? Sequence{} : Sequence{sequence.id, sequence.number};
    return {std::move(key.name), {stream.sequence_id, stream.number, dropped}, continues || begins};
}

std::vector<ReceiveInfo> receive_info_of(UnitOfWork& work, const QueueRecord& queue) {
    std::vector<ReceiveInfo> streams;
    const std::string prefix = key_part(queue.name);
    work.scan({Table::streams, 0, 0, prefix}, [&](const Entry& entry) {
        if (!entry.key.name.starts_with(prefix)) return false;
        streams.push_back(decode<ReceiveInfo>(entry.value));
        return true;
    });
    return streams;
}

Text order_queue_of(const Peer& peer) {
    return DirectName{peer.by_address, {peer.host, true, Text{order_queue}}}.text();
}

Message order_ack_of(const OrderAck& ack) {
    Id unused{};
    if (ack.dropped.id != 0) {
        boost::endian::store_little_u64(unused.data(), ack.dropped.id);
        boost::endian::store_little_u32(&unused[8], ack.dropped.number);
        std::ranges::copy(answer_mark, &unused[12]);
    }
    return ordering_message(MessageClass::order_ack, {ack.sequence_id, ack.number, ack.number - 1}, unused);
}

std::optional<OrderAck> read_order_ack(const Message& message) {
    const auto sequence =
        message.message_class == MessageClass::order_ack ? read_ordering(message) : std::nullopt;
    if (!sequence) return std::nullopt;
    OrderAck ack{sequence->id, sequence->number};
    if (message.body.view().ends_with(answer_mark))
        ack.dropped = {boost::endian::load_little_u64(&message.body[subject_offset]),
                       boost::endian::load_little_u32(&message.body[subject_offset + 8])};
    return ack;
}

void send_final_ack(UnitOfWork& work, const StoredMessage& stored, MessageClass verdict) {
    const ReturnPath path = stored.envelope().return_path.value();
    if (stored.header.journal == 0 && !path.wants_final_ack && !is_non_arrival(verdict)) return;
    const Id id = stored.unpack().id;
    // It waited in an outgoing queue here before that host became one of this computer's names.
    if (const Guid& own = work.engine.computer_id(); computer_of(id) == own) {
        take_final_ack(work, own, path.sequence, verdict);
        return;
    }
    post(work, ordering_message(verdict, path.sequence, id), path.order_queue);
}

std::optional<Sequence> read_final_ack(const Message& message, const Guid& sender) {
    const auto sequence =
        message.message_class >= MessageClass::ack_receive ? read_ordering(message) : std::nullopt;
    return sequence && std::equal(sender.bytes.begin(), sender.bytes.end(), &message.body[subject_offset])
               ? sequence
               : std::nullopt;
}

}  // namespace mqport::engine
