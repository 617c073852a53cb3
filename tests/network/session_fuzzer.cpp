// A libFuzzer target for the decoder and the session logic. The input is what a peer sends after a handshake,
// or in place of one. Its first byte chooses how.
#include "engine/catalog.hpp"
#include "engine/handle.hpp"
#include "store/open.hpp"
#include "transfer/mqqb_session.hpp"

namespace fuzzing {

using namespace mqport::engine;
using namespace mqport::transfer;

/// A well-behaved peer's packets with `changes` laid over them, so that the fuzzer needs no corpus to start.
Bytes altered_packets(const Guid& peer, ByteView changes) {
    Bytes packets;
    Transmission sent;
    Message& message = sent.message;
    message.id = make_id(peer, 1);
    message.label = u"label";
    message.body = Bytes(36);
    message.acknowledge = ack::arrived;
    message.admin_queue = message.response_queue = u"DIRECT=OS:there\\replies";
    message.destination = message.destination_queue = u"DIRECT=OS:here\\plain";
    encode(sent, packets);
    message.destination = message.destination_queue = u"DIRECT=OS:here\\exact";
    message.transactional = message.recoverable = true;
    message.priority = 0;
    sent.sequence = Sequence{1, 1, 0};
    encode(sent, packets);
    encode(SessionAck{.sent = 2, .recoverable_sent = 1, .window = 64}, packets);
    packets.resize(std::max(packets.size(), changes.size()));
    std::transform(changes.begin(), changes.end(), packets.begin(), packets.begin(), std::bit_xor{});
    return packets;
}

}  // namespace fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace fuzzing;
    if (size == 0) return 0;
    const auto engine = std::make_shared<Engine>(mqport::store::open(":memory:"), Options{u"here"});
    create_queue(*engine, u".\\plain", {});
    QueueProperties exact;
    exact.transactional = true;
    create_queue(*engine, u".\\exact", exact);
    Handle far{engine, u"DIRECT=TCP:127.0.0.9\\far", Access::send, ShareMode::deny_none};
    for (const bool transactional : {false, true}) far.send({}, {.single_message = transactional});

    TimePoint now;
    const Role role = (data[0] & 3) == 3 ? Role::initiator : Role::acceptor;
    MqqbSession session{engine, role, u"127.0.0.9", now};
    Bytes input;
    Guid peer;
    peer.bytes.fill('P');
    if ((data[0] & 2) == 0) {
        encode(EstablishConnection{peer, {}}, input);
        encode(ConnectionParameters{500, 20000, 64}, input);
        session.receive(input, now);
    }
    input.assign(data + 1, data + size);
    if ((data[0] & 4) != 0) input = altered_packets(peer, input);
    const std::size_t piece = (data[0] & 1) != 0 ? 97 : input.size();
    try {
        for (ByteView rest = input; !rest.empty(); rest = rest.subspan(std::min(piece, rest.size()))) {
            session.receive(rest.first(std::min(piece, rest.size())), now);
            // Whatever a peer makes this computer queue, it must be able to send.
            for (const Route& route : routes(*engine).routes) {
                if (Exchange* exchange = session.exchange()) exchange->carry(route);
            }
            session.pump(now += std::chrono::seconds{1});
        }
    } catch (const ProtocolError&) {
        // The one right answer to bad input. Anything else ends the run.
    }
    const Bytes output = session.take_output();
    for (ByteView rest = output; !rest.empty(); rest = rest.subspan(*packet_length(rest)))
        decode(rest.first(*packet_length(rest)));
    return 0;
}
