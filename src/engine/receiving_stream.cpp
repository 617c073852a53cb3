#include "receiving_stream.hpp"

#include "delivery.hpp"
#include "engine/names.hpp"

namespace mqport::engine {
namespace {

// [MS-MQQB] 2.2.5: SeqID, SeqNo, PrevNo, then the message's id.
constexpr std::size_t final_ack_size = 36;

std::optional<DirectName> direct_name_in(TextView format_name) {
    const auto name = parse_destination(format_name);
    const auto* direct = name ? get_if<DirectName>(&name->target) : nullptr;
    return direct != nullptr ? std::optional{*direct} : std::nullopt;
}

// The queue comes first, so that the streams into one queue lie together.
Key stream_key(const Message& message) {
    const auto direct = direct_name_in(message.destination_queue);
    const Text name = direct ? direct->text() : message.destination_queue.substr(0, 512);
    return {Table::streams, 0, 0,
            key_part(direct ? direct->path.relative() : Text{}) + key_part(computer_of(message.id)) +
                key_part(name)};
}

}  // namespace

StreamPosition admit(Work& work, const Message& message, const Sequence& sequence) {
    Key key = stream_key(message);
    auto stream = work.load<ReceiveInfo>(key).value_or(
        ReceiveInfo{message.destination_queue, computer_of(message.id), 0, 0, work.now});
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
    return {std::move(key.name), stream.sequence_id, stream.number, continues || begins};
}

std::vector<ReceiveInfo> receive_info_of(Work& work, const QueueRecord& queue) {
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

void send_final_ack(Work& work, const Stored& stored, MessageClass verdict) {
    if (stored.message.journal == 0 && !is_non_arrival(verdict)) return;
    const Sequence& sequence = stored.return_path->sequence;
    Message reply;
    reply.message_class = verdict;
    reply.label = u"QM Ordering Ack";
    reply.priority = 0;
    reply.recoverable = true;
    reply.body.resize(final_ack_size);
    boost::endian::store_little_u64(reply.body.data(), sequence.id);
    boost::endian::store_little_u32(&reply.body[8], sequence.number);
    boost::endian::store_little_u32(&reply.body[12], sequence.previous);
    std::ranges::copy(stored.message.id, &reply.body[16]);
    post(work, std::move(reply), stored.return_path->order_queue);
}

std::optional<Sequence> read_final_ack(const Message& message) {
    if (message.message_class < MessageClass::ack_receive || message.body.size() != final_ack_size) {
        return std::nullopt;
    }
    const auto direct = direct_name_in(message.destination_queue);
    if (!direct || !direct->path.is_private || fold_case(direct->path.queue) != fold_case(order_queue)) {
        return std::nullopt;
    }
    return Sequence{boost::endian::load_little_u64(message.body.data()),
                    boost::endian::load_little_u32(&message.body[8]),
                    boost::endian::load_little_u32(&message.body[12])};
}

}  // namespace mqport::engine
