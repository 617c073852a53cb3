// The server against a peer that knows only the specification.
#include "scripted_peer.hpp"
#include "station.hpp"

namespace network_tests {
namespace {

using script::le;
using script::Note;
using script::Position;

const std::string peer_address = "127.0.0.9";
const std::string peers_queue = "DIRECT=TCP:127.0.0.9\\private$\\far";
const std::string own_dead_transactions = "DIRECT=OS:here\\SYSTEM$;DEADXACT";

struct WithPeer : Station {
    WithPeer() : Station{"127.0.0.2"} {
        listener.listen();
        start({listener.endpoint()});
    }
    [[nodiscard]] script::Peer caller() const { return script::Peer::connecting(peer_address, endpoint); }
    [[nodiscard]] std::string eod() const { return command({"eod", peers_queue, "--json"}).output; }

    const Socket listener{peer_address};
};

Note note_to(const std::string& queue, const std::string& label, std::optional<Position> position = {}) {
    return {"TCP:127.0.0.2\\private$\\" + queue, label, position.has_value(), position};
}

}  // namespace

TEST_CASE_METHOD(WithPeer, "A peer's messages are stored once, and acknowledged", "[.served]") {
    script::Peer peer = caller();
    Note express = note_to("plain", "express"), recoverable = note_to("plain", "recoverable");
    express.body = "odd";
    express.seconds_to_be_received = 3600;
    recoverable.recoverable = true;
    recoverable.id = 7;
    peer.send(express);
    CHECK(peer.await_session_ack().substr(0, 8) == le(1, 2) + le(0, 6));
    for (const unsigned copy : {1, 2}) {
        peer.send(recoverable);
        CHECK(peer.await_session_ack().substr(0, 8) == le(1 + copy, 2) + le(copy, 2) + le(1, 4));
    }
    CHECK(labels("plain") == "express recoverable");
    const Message first = contents("plain").at(0);
    CHECK(first.body == Bytes{'o', 'd', 'd'});
    CHECK(first.sent_time == TimePoint{1'000'000'000s});
    CHECK((first.time_to_be_received > 3000 && first.time_to_be_received <= 3600));
}

TEST_CASE_METHOD(WithPeer, "A peer's stream is accepted in order, and gets order and final acknowledgments",
                 "[.served]") {
    script::Peer peer = caller();
    Note second = note_to("exact", "two", Position{5, 2, 1});
    second.wants_final_ack = true;
    second.id = 42;
    peer.send(note_to("exact", "one", Position{5, 1, 0}));
    peer.send(note_to("exact", "early", Position{5, 3, 2}));
    peer.send(second);
    peer.send(second);
    Note ack = peer.next_note();
    while (script::number_at(ack.body, 8, 4) < 2) ack = peer.next_note();
    CHECK(ack.queue == "TCP:127.0.0.9\\private$\\order_queue$");
    CHECK((ack.message_class == 0xFF && !ack.recoverable && ack.label == "QM Ordering Ack"));
    CHECK(ack.body == le(5, 8) + le(2, 4) + le(1, 4) + le(0, 20));
    CHECK(labels("exact") == "one two");

    receive("exact");
    receive("exact");
    while (ack.message_class == 0xFF) ack = peer.next_note();
    CHECK((ack.message_class == 0x4000 && ack.recoverable));
    CHECK(ack.body == le(5, 8) + le(2, 4) + le(1, 4) + second.source + le(42, 4));

    peer.send(note_to("plain", "wrong kind", Position{6, 1, 0}));
    while (ack.message_class < 0x8000) ack = peer.next_note();
    CHECK(ack.message_class == 0x8009);
}

TEST_CASE_METHOD(WithPeer, "While order acknowledgments are withheld, mqport eod shows EodFirstNonAck",
                 "[.served]") {
    for (const char* label : {"one", "two", "three"}) send(peers_queue, label, single_message);
    script::Peer peer = script::Peer::accepting(listener);
    std::uint64_t id = 0;
    for (std::uint32_t number = 1; number <= 3; ++number) {
        const Note note = peer.next_note();
        CHECK(note.queue == "TCP:127.0.0.9\\private$\\far");
        CHECK((note.position->number == number && note.position->previous == number - 1));
        id = note.position->id;
    }
    peer.acknowledge();
    const auto first_non_ack = [&](int number) {
        return R"("EodFirstNonAck":{"SeqID":")" + std::to_string(id) + R"(","SeqNo":)" +
               std::to_string(number);
    };
    CHECK(mentions(eod(), first_non_ack(1) + R"(,"PrevNo":0})"));
    CHECK(queue_status(**this, named(peers_queue)).next_hops == std::vector<Text>{u"IP=127.0.0.9"});

    // Another computer's acknowledgment of this stream counts for nothing.
    Note forged = script::ordering_note("127.0.0.2", 0xFF, {id, 3, 2});
    forged.source = std::string(16, 'X');
    script::Peer stranger = caller();
    stranger.send(forged);
    stranger.await_session_ack();
    peer.send(script::ordering_note("127.0.0.2", 0xFF, {id, 1, 0}));
    peer.await_session_ack();
    CHECK(mentions(eod(), first_non_ack(2)));

    REQUIRE(command({"resend", peers_queue}).status == 0);
    CHECK(peer.next_note().label == "two");
    CHECK(peer.next_note().label == "three");
    peer.send(script::ordering_note("127.0.0.2", 0xFF, {id, 3, 2}));
    peer.await_session_ack();
    CHECK(mentions(eod(), R"("EodFirstNonAck":null)"));
}

TEST_CASE_METHOD(WithPeer, "A negative final acknowledgment makes a dead letter", "[.served]") {
    Message message = labelled("doomed");
    message.journal = journal::dead_letter;
    open(peers_queue, Access::send).send(message, single_message);
    script::Peer peer = script::Peer::accepting(listener);
    const Note note = peer.next_note();
    peer.send(script::ordering_note("127.0.0.2", 0xFF, *note.position));
    peer.send(script::ordering_note("127.0.0.2", 0xC001, *note.position, note.source + le(note.id, 4)));
    peer.await_session_ack();
    CHECK(contents(own_dead_transactions).at(0).message_class == MessageClass::queue_purged);
}

TEST_CASE_METHOD(WithPeer, "The peer's window holds, and what it has not stored is sent again", "[.served]") {
    Message express = labelled("express");
    express.recoverable = false;
    open(peers_queue, Access::send).send(express);
    for (const char* label : {"one", "two"}) send(peers_queue, label);
    {
        script::Peer peer = script::Peer::accepting(listener, 2);
        CHECK(peer.next_note().label == "express");
        CHECK(peer.next_note().label == "one");
        // It would throw if a third came before this is answered.
        peer.send(note_to("plain", "probe"));
        peer.await_session_ack();
        peer.acknowledge(false);
        CHECK(peer.next_note().label == "two");
        CHECK(labels(peers_queue, Access::admin_peek) == "one two");
    }
    script::Peer peer = script::Peer::accepting(listener);
    CHECK(peer.next_note().label == "one");
    CHECK(peer.next_note().label == "two");
    peer.acknowledge();
    CHECK(comes_to_hold(peers_queue, "", Access::admin_peek));
}

TEST_CASE_METHOD(WithPeer, "A peer reaches only users' queues", "[.served]") {
    script::Peer peer = caller();
    for (const char* name : {"OS:here\\SYSTEM$;DEADLETTER", "OS:here\\private$\\plain;JOURNAL",
                             "OS:here\\private$\\plain;sub", "TCP:127.0.0.9\\private$\\far", "\x1B[2J"}) {
        peer.send({name, "unwanted"});
    }
    peer.await_session_ack();
    CHECK(bytes_in_all_queues(**this) == 0);
    CHECK(discard_counts(**this).size() == 5);
}

TEST_CASE_METHOD(WithPeer, "A malformed packet closes its connection and nothing else", "[.served]") {
    script::Peer bystander = caller();
    const std::string good = script::packet_of(note_to("plain", "bad"));
    const auto with = [&](std::size_t offset, const std::string& bytes) {
        return std::string{good}.replace(offset, bytes.size(), bytes);
    };
    for (const std::string& bad :
         {std::string{"GET / HTTP/1.1\r\n\r\n"}, with(8, le(0x400001, 4)), with(8, le(40, 4)),
          with(64, le(0xFFFE, 2)), with(61, le(4, 1)), script::establish_packet(le(1, 16), le(0, 16))}) {
        script::Peer peer = caller();
        peer.socket.write(bad);
        CHECK(peer.is_closed_on());
    }
    bystander.send(note_to("plain", "good"));
    bystander.await_session_ack();
    CHECK(labels("plain") == "good");
    server->wait_for("a malformed packet: it is not MSMQ's");
}

TEST_CASE_METHOD(WithPeer, "A handshake for another computer is refused", "[.served]") {
    const Socket socket{peer_address};
    REQUIRE(socket.connect(endpoint));
    socket.write(script::establish_packet(le(1, 16), le(2, 16)));
    const std::string reply = socket.read(573);
    REQUIRE(reply.size() == 572);
    CHECK(script::number_at(reply, 18, 2) == 0x12);
}

TEST_CASE_METHOD(WithPeer, "Silent connections are limited, and do not keep others out", "[.served]") {
    std::vector<Socket> silent;
    for (int i = 0; i < 33 + 32; ++i)
        REQUIRE(silent.emplace_back(i < 33 ? "127.0.0.10" : "127.0.0.11").connect(endpoint));
    server->wait_for("its address has too many connections");
    CHECK(silent[32].read(1).empty());
    CHECK_NOTHROW(caller());
    CHECK(silent[0].read(1).empty());
}

}  // namespace network_tests
