// The protocol with no sockets, on a clock that the test moves.
#include "engine/names.hpp"
#include "scripted_peer.hpp"
#include "store/harness.hpp"
#include "transfer/mqqb_session.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace network_tests {
namespace {

using namespace store_tests;
using namespace transfer;

const std::string far_plain = "DIRECT=TCP:192.0.2.2\\private$\\plain",
                  far_exact = "DIRECT=TCP:192.0.2.2\\private$\\exact";

struct Wired {
    Wired() {
        far.create("plain");
        far.create("exact", true);
        set_aliases(*far, {u"192.0.2.2"});
        reconnect();
    }
    void reconnect() {
        caller.emplace((*near).shared_from_this(), Role::initiator, u"192.0.2.2", now);
        callee.emplace((*far).shared_from_this(), Role::acceptor, u"192.0.2.1", now);
    }
    /// Until neither has more to say.
    void settle() {
        for (bool moved = true; moved;) {
            for (const Route& route : routes(*near).routes) {
                if (Exchange* exchange = caller->exchange()) exchange->carry(route);
            }
            moved = pass(*caller, *callee);
            moved = pass(*callee, *caller) || moved;
        }
    }
    bool pass(MqqbSession& from, MqqbSession& to) const {
        from.pump(now);
        const Bytes bytes = from.take_output();
        if (!bytes.empty()) to.receive(bytes, now);
        return !bytes.empty();
    }
    [[nodiscard]] std::uint64_t waiting(const std::string& queue) const {
        return queue_status(*near, named(queue)).message_count;
    }

    const Computer near{":memory:"}, far{":memory:"};
    TimePoint now;
    std::optional<MqqbSession> caller, callee;
};

std::string complaint_at(MqqbSession& session, TimePoint time) {
    try {
        session.pump(time);
        return "none";
    } catch (const ProtocolError& error) {
        return error.what();
    }
}

Transmission arrival_for(const std::string& queue, std::uint32_t ordinal) {
    Transmission arrival;
    arrival.message.id = make_id(Guid{{7}}, ordinal);
    arrival.message.destination_queue = named(queue);
    return arrival;
}

}  // namespace

TEST_CASE_METHOD(Wired, "A silent peer is given up on, after a time that depends on what it owes") {
    CHECK(complaint_at(*callee, now + 59s) == "none");
    CHECK(complaint_at(*callee, now + 60s) == "it did not finish the handshake");
    settle();
    CHECK(callee->next_timer() == now + 300s);
    CHECK(complaint_at(*callee, now + 300s) == "it was idle");

    near.send(far_plain, "unanswered");
    caller->exchange()->carry(routes(*near).routes.at(0));
    caller->pump(now += 200s);
    CHECK(complaint_at(*caller, now + 39s) == "none");
    CHECK(complaint_at(*caller, now + 40s) == "it stopped acknowledging");
    caller->note_progress(now + 30s);
    CHECK(complaint_at(*caller, now + 40s) == "none");
}

TEST_CASE_METHOD(Wired, "An order acknowledgment follows half a second of quiet") {
    near.send(far_exact, "one", single_message);
    settle();
    CHECK(far.labels("exact") == "one");
    CHECK(callee->next_timer() == now + 500ms);
    CHECK(waiting(far_exact) == 1);
    now += 500ms;
    settle();
    CHECK(waiting(far_exact) == 0);
}

TEST_CASE_METHOD(Wired, "Bytes may come one at a time") {
    settle();
    near.send(far_plain, "slow");
    caller->exchange()->carry(routes(*near).routes.at(0));
    caller->pump(now);
    for (const std::uint8_t byte : caller->take_output()) callee->receive({&byte, 1}, now);
    CHECK(far.labels("plain") == "slow");
}

TEST_CASE_METHOD(Wired, "The counts of a session wrap") {
    settle();
    // Repeats of one message count like any others, and cost the least.
    Transmission repeat = arrival_for("plain", 1);
    repeat.message.id = make_id((*near).computer_id(), 1);
    repeat.message.recoverable = true;
    Bytes batch;
    for (int i = 0; i < 1000; ++i) encode(repeat, batch);
    for (int i = 0; i < 66; ++i) callee->receive(batch, now);
    encode(SessionAck{0, 0, 0, 66'000 % 65'536, 66'000 % 65'536, 1}, batch = {});
    CHECK_NOTHROW(callee->receive(batch, now));
    const Bytes output = callee->take_output();
    CHECK(
        (get<SessionAck>(decode(ByteView{output}.last(36))) == SessionAck{464, 457, 0xFF, 0, 0, own_window}));
    CHECK_THROWS_AS(callee->receive(ByteView{output}.last(36), now), ProtocolError);
}

TEST_CASE_METHOD(Wired, "A full computer takes what fits, and the rest comes when there is room") {
    set_computer_quota(*far, 3);
    Handle sender = near.open(far_plain, Access::send);
    for (const char* label : {"a", "b", "c", "d", "e"}) sender.send(labelled(label, 1000));
    std::string received;
    for (int attempt = 0; attempt < 3; ++attempt) {
        CHECK(fails_with(Errc::insufficient_resources, [&] { settle(); }) == (attempt < 2));
        for (std::string label; (label = far.receive("plain")) != "nothing";) received += label;
        reconnect();
    }
    CHECK(received == "abcde");
    CHECK(waiting(far_plain) == 0);
}

TEST_CASE_METHOD(Wired, "A full computer acknowledges the order of what it took before it closes") {
    set_computer_quota(*far, 3);
    Handle sender = near.open(far_exact, Access::send);
    for (const char* label : {"a", "b", "c"}) sender.send(labelled(label, 1000), single_message);
    REQUIRE(fails_with(Errc::insufficient_resources, [&] { settle(); }));
    caller->receive(callee->take_output(), now);
    CHECK(near.labels(far_exact, Access::admin_peek) == "c");
}

TEST_CASE_METHOD(Wired,
                 "A SessionAck frees the recoverable messages up to its base, and those in its bitmap") {
    settle();
    for (const char* label : {"1", "2", "3", "4", "5", "6"}) near.send(far_plain, label);
    caller->exchange()->carry(routes(*near).routes.at(0));
    caller->pump(now);
    const auto left_after = [&](std::uint16_t base, std::uint32_t bitmap) {
        Bytes packet;
        encode(SessionAck{6, base, bitmap, 0, 0, 64}, packet);
        caller->receive(packet, now);
        return near.labels(far_plain, Access::admin_peek);
    };
    CHECK(left_after(0, 0) == "1 2 3 4 5 6");
    CHECK(left_after(7, 1) == "1 2 3 4 5 6");
    CHECK(left_after(3, 0b101) == "4 6");
    CHECK(left_after(4, 0) == "6");
}

TEST_CASE_METHOD(Wired, "The refusal bit of a ConnectionParameters reply ends the connection") {
    pass(*caller, *callee);
    pass(*callee, *caller);
    Bytes reply;
    encode(ConnectionParameters{500, 20'000, GENERATE(std::uint16_t{0}, std::uint16_t{64}), true}, reply);
    CHECK_THROWS_WITH(caller->receive(reply, now), "it refused the connection");
    CHECK(caller->exchange() == nullptr);
}

TEST_CASE_METHOD(Wired, "Another computer's message is refused and counted, and the connection goes on") {
    settle();
    Transmission foreign = arrival_for("exact", 1);
    foreign.message.recoverable = true;
    foreign.sequence = Sequence{1, 1, 0};
    Bytes packet;
    encode(foreign, packet);
    for (int resend = 0; resend < 2; ++resend) callee->receive(packet, now);
    CHECK(get<SessionAck>(decode(ByteView{callee->take_output()}.last(36))).received == 2);

    const Handle keeps_it_active = far.open("exact", Access::peek);
    CHECK(far.labels("exact").empty());
    CHECK(receive_info(*far, named("exact")).empty());
    const DiscardCount counted = discard_counts(*far).at(0);
    CHECK((counted.cause == MessageClass::hop_count_exceeded && counted.count == 2));
}

TEST_CASE_METHOD(Wired, "Acknowledgments and replies reach a PRIVATE= name of the sender") {
    near.create("answers");
    const Text answers =
        PrivateName{(*near).computer_id(), describe_queue(*near, named("answers")).number}.text();
    CHECK(fails_with(Errc::queue_not_found, [&] { far.send(to_utf8(answers), "too soon"); }));

    // As a Windows sender names them. An mqport would send direct names.
    Transmission request = arrival_for("plain", 1);
    request.message.id = make_id((*near).computer_id(), 1);
    request.message.label = u"request";
    request.message.acknowledge = ack::arrived;
    request.message.admin_queue = request.message.response_queue = answers;
    for (const char16_t* address : {u"192.0.2.9", u"192.0.2.1"}) {
        accept_arrival(*far, {(*near).computer_id(), address, true}, request);
        CHECK(routes(*far).routes.at(0).host == address);
        request.message.sent_time += 1s;
    }
    far.send(to_utf8(far.contents("plain").at(0).response_queue), "reply");

    settle();
    callee->exchange()->carry(routes(*far).routes.at(0));
    settle();
    CHECK(near.labels("answers") == "request request reply");
    CHECK(near.contents("answers").at(0).message_class == MessageClass::ack_reach_queue);
    CHECK(discard_counts(*far).empty());
}

TEST_CASE("What a peer can make a computer keep is limited") {
    const Computer computer{":memory:"};
    const Peer peer{Guid{{7}}, u"192.0.2.1", true};
    std::vector<Transmission> arrivals;
    for (std::uint32_t i = 0; i <= 10'000; ++i) {
        Transmission& arrival = arrivals.emplace_back(arrival_for("q" + std::to_string(i), i));
        arrival.sequence = Sequence{1, 1, 0};
        arrival.message.acknowledge = ack::not_arrived;
        arrival.message.admin_queue = named("DIRECT=OS:there\\a" + std::to_string(i));
    }
    accept_arrivals(*computer, peer, std::span{arrivals}.first(10'000));
    CHECK(
        fails_with(Errc::insufficient_resources, [&] { accept_arrival(*computer, peer, arrivals.back()); }));
    CHECK(routes(*computer).routes.size() == 10'000);
    CHECK(discard_counts(*computer).size() == 1001);
}

TEST_CASE("What a packet cannot carry is refused at the send") {
    const Computer computer{":memory:"};
    Handle sender = computer.open(far_plain, Access::send);
    Message by_http, with_certificate;
    by_http.response_queue = u"DIRECT=HTTP://host/msmq/queue";
    with_certificate.sender_certificate.resize(0x10000);
    CHECK(fails_with(Errc::unsupported_formatname_operation, [&] { sender.send(by_http); }));
    CHECK(fails_with(Errc::illegal_property_value, [&] { sender.send(with_certificate); }));
}

TEST_CASE("The fuzz target takes each change of one byte in a session") {
    const std::string seed = '\0' +
                             script::packet_of({"OS:here\\exact", "x", true, script::Position{1, 1, 0}}) +
                             script::packet_of(script::ordering_note("127.0.0.2", 0xFF, {1, 1, 0}));
    for (std::size_t i = 0; i < seed.size(); ++i) {
        Bytes input{seed.begin(), seed.end()};
        input[i] ^= 0xA5;
        REQUIRE_NOTHROW(LLVMFuzzerTestOneInput(input.data(), input.size()));
    }
}

}  // namespace network_tests
