// The two message timers. The cases tagged [MaxTimeToReceive] follow that property's reference page.
// The others follow [MS-MQDMPR] 3.1.2.4 and [MS-MQQB] 3.1.7.1.2.
#include "lab.hpp"

namespace conformance {
namespace {

constexpr LONG long_lived = -2;
constexpr LONG four_days = 345600;

}  // namespace

TEST_CASE_METHOD(Lab, "MaxTimeToReceive defaults to INFINITE", "[MaxTimeToReceive]") {
    const Message msg = message();
    long t = 0;
    REQUIRE_OK(msg->get_MaxTimeToReceive(&t));
    CHECK(t == INFINITE);
    REQUIRE_OK(msg->put_MaxTimeToReceive(30));
    REQUIRE_OK(msg->get_MaxTimeToReceive(&t));
    CHECK(t == 30);
    REQUIRE_OK(msg->put_MaxTimeToReceive(INFINITE));
    expect(msg, {{"MaxTimeToReceive", -1}});
}

TEST_CASE_METHOD(Lab, "MaxTimeToReceive refuses a null pointer", "[MaxTimeToReceive]") {
    CHECK_HR(message()->get_MaxTimeToReceive(nullptr), E_INVALIDARG);
    CHECK_HR(message()->get_MaxTimeToReceive(static_cast<long*>(nullptr)), E_INVALIDARG);
}

TEST_CASE_METHOD(Lab, "An expired message is discarded, and dead-lettered only when asked",
                 "[MaxTimeToReceive]") {
    const LONG journal = GENERATE(0, 1, 2, 3);
    CAPTURE(journal);
    create(orders);
    send(orders, {{"Label", "a"}, {"MaxTimeToReceive", 10}, {"Journal", journal}});
    advance(9999ms);
    CHECK(labels(orders) == "a");
    advance(1ms);
    CHECK(labels(orders) == none);
    CHECK(labels(dead_letters) == (journal & MQMSG_DEADLETTER ? "a" : ""));
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_RECEIVE_TIMEOUT) == 1);
}

TEST_CASE_METHOD(TwoComputers, "Expiry sends a negative acknowledgment only when asked",
                 "[MaxTimeToReceive]") {
    const std::string queue = GENERATE(orders, remote_orders);
    create(queue);
    send(queue, tracked(MQMSG_ACKNOWLEDGMENT_NONE, {{"MaxTimeToReceive", 10}}));
    send(queue, tracked(MQMSG_ACKNOWLEDGMENT_NACK_REACH_QUEUE, {{"MaxTimeToReceive", 10}}));
    const Message asked = send(queue, tracked(MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE, {{"MaxTimeToReceive", 10}}));
    advance(10s);
    expect(only(admin), {{"Class", MQMSG_CLASS_NACK_RECEIVE_TIMEOUT}, {"CorrelationId", get(asked, "Id")}});
}

TEST_CASE_METHOD(Lab, "A message received in time never expires", "[MaxTimeToReceive]") {
    create(orders);
    create(admin);
    send(orders, tracked(MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE, {{"MaxTimeToReceive", 10}}));
    advance(9s);
    expect(receive(reader(orders)), {{"MaxTimeToReceive", 1}});
    advance(1h);
    CHECK(labels(admin) + labels(dead_letters) == none);
    CHECK(discards("localmachine").empty());
}

TEST_CASE_METHOD(Lab, "After arrival both timers read as the time that remains", "[MaxTimeToReceive]") {
    create(orders);
    const Message sent = send(orders, {{"MaxTimeToReceive", 100}, {"MaxTimeToReachQueue", 40}});
    expect(only(orders), {{"MaxTimeToReceive", 100}, {"MaxTimeToReachQueue", 40}});
    advance(30500ms);
    expect(only(orders), {{"MaxTimeToReceive", 70}, {"MaxTimeToReachQueue", 10}});
    advance(29500ms);
    expect(receive(reader(orders)), {{"MaxTimeToReceive", 40}, {"MaxTimeToReachQueue", 0}});
    expect(sent, {{"MaxTimeToReceive", 100}, {"MaxTimeToReachQueue", 40}});
}

TEST_CASE_METHOD(TwoComputers, "The timer runs from the send, offline too, and covers transit plus waiting",
                 "[MaxTimeToReceive]") {
    create(remote_orders);
    const Application computer = application();
    const bool by_cable = GENERATE(true, false);
    by_cable ? cut() : must(computer->Disconnect());
    send(remote_orders, {{"Label", "a"}, {"MaxTimeToReceive", 100}});
    advance(60s);
    CHECK(labels(remote_orders) == none);
    by_cable ? heal() : must(computer->Connect());
    expect(only(remote_orders), {{"MaxTimeToReceive", 40}});
    advance(40s);
    CHECK(labels(remote_orders) == none);
}

TEST_CASE_METHOD(TwoComputers, "In transit, the shorter timer ends the message", "[MaxTimeToReceive]") {
    const auto [to_receive, to_reach] =
        GENERATE(table<LONG, LONG>({{10, 100}, {10, -1}, {100, 10}, {-1, 10}}));
    CAPTURE(to_receive, to_reach);
    create(remote_orders);
    cut();
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_NEG_ARRIVAL,
                                {{"MaxTimeToReceive", to_receive}, {"MaxTimeToReachQueue", to_reach}}));
    advance(9s);
    CHECK(labels(admin) == none);
    advance(1s);
    CHECK(classes(admin) == Classes{MQMSG_CLASS_NACK_REACH_QUEUE_TIMEOUT});
    CHECK(classes(dead_letters) == Classes{MQMSG_CLASS_NACK_REACH_QUEUE_TIMEOUT});
    heal();
    CHECK(labels(remote_orders) == none);
}

TEST_CASE_METHOD(Lab, "A longer time to reach the queue does not extend the time to be received",
                 "[MaxTimeToReceive]") {
    create(orders);
    send(orders, {{"MaxTimeToReceive", 10}, {"MaxTimeToReachQueue", 100}});
    expect(only(orders), {{"MaxTimeToReceive", 10}, {"MaxTimeToReachQueue", 10}});
}

TEST_CASE_METHOD(TwoComputers, "A transaction's messages all take the timers of its first",
                 "[MaxTimeToReceive]") {
    create(orders, transactional);
    create(remote_orders, transactional);
    const Transaction transaction = begin();
    send(orders, {{"MaxTimeToReceive", 50}, {"MaxTimeToReachQueue", 30}}, transaction);
    advance(5s);
    send(orders, {{"MaxTimeToReceive", 7}, {"MaxTimeToReachQueue", 2}}, transaction);
    send(remote_orders, message(), transaction);
    REQUIRE_OK(commit(transaction));
    advance(5s);
    for (const Message& queued : {contents(orders).at(0), contents(orders).at(1), only(remote_orders)})
        expect(queued, {{"MaxTimeToReceive", 40}, {"MaxTimeToReachQueue", 20}});
    advance(40s);
    CHECK(labels(orders) + labels(remote_orders) == none);
}

TEST_CASE_METHOD(TwoComputers, "An acknowledgment never expires", "[MaxTimeToReceive]") {
    const std::string queue = GENERATE(orders, remote_orders);
    create(queue);
    send(queue, tracked(every_ack, {{"MaxTimeToReceive", 10}, {"MaxTimeToReachQueue", 5}}));
    advance(24h * 365);
    REQUIRE(classes(admin) == Classes{MQMSG_CLASS_ACK_REACH_QUEUE, MQMSG_CLASS_NACK_RECEIVE_TIMEOUT});
    for (const Message& ack : contents(admin))
        expect(ack, {{"MaxTimeToReceive", -1}, {"MaxTimeToReachQueue", -1}});
}

TEST_CASE_METHOD(Lab, "MaxTimeToReceive is unsigned, and only INFINITE stands still") {
    constexpr LONG year = 365 * 86400;
    const auto [sent, left] = GENERATE_COPY(table<LONG, LONG>(
        {{-1, -1}, {long_lived, long_lived - year}, {INT32_MAX, INT32_MAX - year}, {-3, -3 - year}}));
    create(orders);
    send(orders, {{"MaxTimeToReceive", sent}});
    advance(std::chrono::seconds{year});
    expect(only(orders), {{"MaxTimeToReceive", left}});
}

TEST_CASE_METHOD(TwoComputers, "An unlimited time to reach the queue means four days") {
    cut();
    send(remote_orders, tracked(0, {{"Label", "unset"}}));
    send(remote_orders, tracked(0, {{"Label", "long"}, {"MaxTimeToReachQueue", long_lived}}));
    send(remote_orders, tracked(0, {{"Label", "infinite"}, {"MaxTimeToReachQueue", -1}}));
    advance(std::chrono::seconds{four_days - 1});
    CHECK(labels(dead_letters) == none);
    advance(1s);
    CHECK(labels(dead_letters) == "unset long infinite");
}

TEST_CASE_METHOD(Lab, "A time to be received of 0 expires at once") {
    create(orders);
    send(orders, {{"MaxTimeToReceive", 0}, {"Journal", MQMSG_DEADLETTER}});
    CHECK(labels(orders) == none);
    CHECK(classes(dead_letters) == Classes{MQMSG_CLASS_NACK_RECEIVE_TIMEOUT});
}

TEST_CASE_METHOD(TwoComputers, "A time to reach the queue of 0 allows one attempt") {
    for (const auto& queue : {orders, remote_orders}) {
        create(queue);
        send(queue, tracked(0, {{"Label", "reached"}, {"MaxTimeToReachQueue", 0}}));
    }
    cut();
    send(remote_orders, tracked(0, {{"Label", "missed"}, {"MaxTimeToReachQueue", 0}}));
    advance(1s);
    heal();
    CHECK(labels(orders) == "reached");
    CHECK(labels(remote_orders) == "reached");
    CHECK(labels(dead_letters) == "missed");
}

TEST_CASE_METHOD(TwoComputers, "A message expires in a paused outgoing queue") {
    create(remote_orders);
    const Queue sender = open(remote_orders, MQ_SEND_ACCESS);
    const Outgoing outgoing{manage(remote_orders)};
    REQUIRE_OK(outgoing->Pause());
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_NEG_RECEIVE, {{"MaxTimeToReceive", 10}}));
    advance(10s);
    expect(outgoing, {{"MessageCount", 0}});
    REQUIRE_OK(outgoing->Resume());
    CHECK(labels(remote_orders) + labels(admin) == none);
    CHECK(classes(dead_letters) == Classes{MQMSG_CLASS_NACK_REACH_QUEUE_TIMEOUT});
}

TEST_CASE_METHOD(TwoComputers, "A message that a transaction holds is judged again only on abort") {
    const bool commits = GENERATE(true, false);
    create(orders, transactional);
    send(orders, tracked(MQMSG_ACKNOWLEDGMENT_FULL_RECEIVE, {{"MaxTimeToReceive", 10}}), single);
    const Transaction transaction = begin();
    receive(reader(orders), transaction);
    advance(1min);
    CHECK(labels(admin) + labels(dead_transactions) == none);
    REQUIRE_OK(commits ? commit(transaction) : abort(transaction));
    CHECK(labels(orders) == none);
    CHECK(classes(admin) == Classes{commits ? MQMSG_CLASS_ACK_RECEIVE : MQMSG_CLASS_NACK_RECEIVE_TIMEOUT});
    CHECK(contents(dead_transactions).size() == (commits ? 0U : 1U));
}

}  // namespace conformance
