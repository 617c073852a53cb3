// What becomes of a message: acknowledgments, dead letters, journals, discards and several destinations.
// See [MS-MQMQ] 2.2.18.1.6 for the classes, [MS-MQQB] 3.1.7.15 for acknowledgments, and [MS-MQQB] 3.1.5.7
// and 3.1.5.8.8 for journals and dead letters.
#include <functional>

#include "lab.hpp"

namespace conformance {
namespace {

const std::string orders_journal = orders + ";JOURNAL";

/// A way for a message to fail at its destination queue.
struct Mishap {
    LONG nack;
    LONG ack_bit;
    enum Kind { missing, same, opposite } queue;
    Property queue_setting{"Label", ""};
    std::function<void(Lab&, const std::string&)> afterwards = [](Lab&, const std::string&) {};
};

std::vector<Mishap> mishaps(bool is_transactional) {
    const LONG arrival = MQMSG_ACKNOWLEDGMENT_NEG_ARRIVAL, reading = MQMSG_ACKNOWLEDGMENT_NEG_RECEIVE;
    const Property plain{"Label", ""};
    return {
        {is_transactional ? MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_Q : MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_MSG,
         arrival, Mishap::opposite},
        {MQMSG_CLASS_NACK_Q_EXCEED_QUOTA, arrival, Mishap::same, {"Quota", 1}},
        {MQMSG_CLASS_NACK_BAD_SIGNATURE, arrival, Mishap::same, {"Authenticate", MQ_AUTHENTICATE}},
        {MQMSG_CLASS_NACK_BAD_ENCRYPTION, arrival, Mishap::same, {"PrivLevel", MQ_PRIV_LEVEL_BODY}},
        {MQMSG_CLASS_NACK_Q_DELETED, reading, Mishap::same, plain,
         [](Lab& lab, const std::string& name) {
             must(QueueInfo { get(lab.reader(name), "QueueInfo").object() } -> Delete());
         }},
        {MQMSG_CLASS_NACK_Q_PURGED, reading, Mishap::same, plain,
         [](Lab& lab, const std::string& name) { must(lab.reader(name)->Purge()); }},
        {MQMSG_CLASS_NACK_RECEIVE_TIMEOUT, reading, Mishap::same, plain,
         [](Lab& lab, const std::string&) { lab.advance(60s); }},
        {MQMSG_CLASS_NACK_BAD_DST_Q, arrival, Mishap::missing},
    };
}

}  // namespace

TEST_CASE_METHOD(TwoComputers, "Each failure is acknowledged, dead-lettered and counted by its class") {
    const std::string computer = GENERATE("localmachine", "remotemachine");
    const bool is_transactional = GENERATE(false, true);
    const Mishap mishap = mishaps(is_transactional).at(GENERATE(range(0, 8)));
    const bool is_local = computer == "localmachine";
    // A missing local queue cannot even be opened.
    if (is_local && mishap.queue == Mishap::missing) return;
    CAPTURE(computer, is_transactional, mishap.nack);

    const std::string queue = is_local ? orders : remote_orders;
    if (mishap.queue != Mishap::missing)
        create(queue, is_transactional == (mishap.queue == Mishap::same), {mishap.queue_setting});
    const Value transaction = is_transactional ? single : omitted;
    const Property body{"Body", std::string(600, 'x')}, timer{"MaxTimeToReceive", 60};
    const Message asked = send(queue, tracked(mishap.ack_bit, {body, timer}), transaction);
    const LONG other_bit = MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE - mishap.ack_bit;
    send(queue, tracked(other_bit, {body, timer, {"Journal", MQMSG_JOURNAL_NONE}}), transaction);
    mishap.afterwards(*this, queue);

    expect(only(admin), {{"Class", mishap.nack}, {"CorrelationId", get(asked, "Id")}, body});
    const std::string grave = is_transactional ? dead_transactions : system_queue(computer, "DEADLETTER");
    expect(only(grave), {{"Class", mishap.nack}, {"Id", get(asked, "Id")}, body});
    for (const auto& other :
         {dead_letters, dead_transactions, remote_dead_letters, system_queue("remotemachine", "DEADXACT")})
        CHECK((other == grave || labels(other).empty()));
    CHECK(discarded(computer, mishap.nack) == 2);
}

TEST_CASE_METHOD(TwoComputers, "Purging an outgoing queue is a failure to arrive") {
    const bool is_transactional = GENERATE(false, true);
    cut();
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_NEG_ARRIVAL), is_transactional ? single : omitted);
    REQUIRE_OK(open(remote_orders, MQ_ADMIN_ACCESS | MQ_RECEIVE_ACCESS)->Purge());
    CHECK(classes(admin) == Classes{MQMSG_CLASS_NACK_PURGED});
    CHECK(classes(is_transactional ? dead_transactions : dead_letters) == Classes{MQMSG_CLASS_NACK_PURGED});
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_PURGED) == 1);
}

TEST_CASE_METHOD(TwoComputers, "Arrival and receipt are acknowledged as the bits ask") {
    const std::string name = GENERATE(orders, remote_orders);
    create(name);
    const Queue queue = reader(name);
    for (LONG bits = 0; bits <= every_ack; ++bits) {
        CAPTURE(name, bits);
        Classes expected;
        send(name, tracked(bits));
        read(queue, "Peek");
        if (bits & MQMSG_ACKNOWLEDGMENT_POS_ARRIVAL) expected.push_back(MQMSG_CLASS_ACK_REACH_QUEUE);
        CHECK(classes(admin) == expected);
        receive(queue);
        if (bits & MQMSG_ACKNOWLEDGMENT_POS_RECEIVE) expected.push_back(MQMSG_CLASS_ACK_RECEIVE);
        CHECK(classes(admin) == expected);
        must(reader(admin)->Purge());
    }
}

TEST_CASE_METHOD(TwoComputers, "A transactional receive is acknowledged and journaled at commit") {
    create(orders, transactional, {{"Journal", MQ_JOURNAL}});
    send(orders, tracked(MQMSG_ACKNOWLEDGMENT_POS_RECEIVE, {{"Label", "a"}}), single);
    for (const bool commits : {false, true}) {
        const Transaction transaction = begin();
        receive(reader(orders), transaction);
        CHECK(labels(admin) + labels(orders_journal) == none);
        REQUIRE_OK(commits ? commit(transaction) : abort(transaction));
    }
    CHECK(classes(admin) == Classes{MQMSG_CLASS_ACK_RECEIVE});
    CHECK(labels(orders_journal) == "a");
}

TEST_CASE_METHOD(TwoComputers, "An acknowledgment describes its original") {
    const std::string queue = GENERATE(orders, remote_orders);
    create(queue);
    const Properties copied{{"Label", "a"},
                            {"AppSpecific", 77},
                            {"Priority", 6},
                            {"Delivery", MQMSG_DELIVERY_RECOVERABLE},
                            {"Extension", Bytes{1, 2}}};
    const Message original = tracked(every_ack, copied);
    put_all(original, {{"Body", real(2.5)}, {"CorrelationId", Bytes(20, 9)}, {"Journal", 3}});
    send(queue, original);
    must(reader(queue)->Purge());

    const auto acks = contents(admin);
    REQUIRE(acks.size() == 2);
    expect(acks[0], {{"Class", MQMSG_CLASS_ACK_REACH_QUEUE}, {"BodyLength", 0}});
    expect(acks[1], {{"Class", MQMSG_CLASS_NACK_Q_PURGED}, {"Body", real(2.5)}});
    CHECK(get(acks[0], "Id") != get(acks[1], "Id"));
    for (const Message& ack : acks) {
        expect(ack, copied);
        expect(ack, {{"CorrelationId", get(original, "Id")}, {"Ack", 0}, {"AdminQueueInfo", nothing}});
        expect(ack, {{"Journal", 0}, {"ResponseQueueInfo.FormatName", queue}});
        expect(ack, {{"ResponseDestination.FormatName", queue}});
        CHECK(get(ack, "Id") != get(original, "Id"));
    }
}

TEST_CASE_METHOD(Lab, "An acknowledgment that cannot be queued is dropped") {
    create(orders);
    send(orders, tracked(every_ack, {{"Label", "no-admin-queue"}}));
    create(admin, transactional);
    send(orders, tracked(every_ack, {{"Label", "transactional-admin-queue"}}));
    CHECK(labels(orders) == "no-admin-queue transactional-admin-queue");
    CHECK(labels(admin) + labels(dead_letters) + labels(dead_transactions) == none);
}

TEST_CASE_METHOD(Lab, "A dead letter takes its class and arrival time there, and stays") {
    create(orders);
    send(orders, {{"Label", "a"}, {"MaxTimeToReceive", 10}, {"Journal", MQMSG_DEADLETTER}});
    advance(24h * 365);
    const Message dead = only(dead_letters);
    expect(dead, {{"Label", "a"}, {"Class", MQMSG_CLASS_NACK_RECEIVE_TIMEOUT}, {"MaxTimeToReceive", 0}});
    expect(dead, {{"SentTime", date_at(0s)}, {"ArrivedTime", date_at(10s)}});
    expect(dead, {{"Destination.FormatName", orders}, {"DestinationQueueInfo.FormatName", orders}});
}

TEST_CASE_METHOD(TwoComputers, "A transactional message that is never confirmed is dead-lettered") {
    create(remote_orders, transactional);
    send(remote_orders, tracked(0, {{"MaxTimeToReceive", 60}, {"MaxTimeToReachQueue", 20}}), single);
    cut();
    advance(79s);
    CHECK(labels(dead_transactions) == none);
    advance(1s);
    CHECK(classes(dead_transactions) == Classes{MQMSG_CLASS_NACK_RECEIVE_TIMEOUT_AT_SENDER});
    heal();
    CHECK(contents(dead_transactions).size() == 1);
}

TEST_CASE_METHOD(Lab, "A transactional dead letter cannot be asked of several destinations") {
    const std::string both = orders + ',' + local("audit");
    create(orders, transactional);
    create(local("audit"), transactional);
    CHECK_HR(try_send(both, message({{"Journal", MQMSG_DEADLETTER}}), single), MQ_ERROR_INVALID_PARAMETER);
    send(both, {{"Label", "a"}}, single);
    CHECK(labels(orders) + labels(local("audit")) == "aa");
}

TEST_CASE_METHOD(TwoComputers, "The sender journals on acceptance, or on receipt if transactional") {
    const bool is_transactional = GENERATE(false, true);
    create(remote_orders, is_transactional);
    cut();
    send(remote_orders, {{"Label", "a"}, {"Journal", MQMSG_JOURNAL}}, is_transactional ? single : omitted);
    CHECK(labels(computer_journal) == none);
    heal();
    CHECK(labels(computer_journal) == (is_transactional ? "" : "a"));
    receive(reader(remote_orders));
    CHECK(labels(computer_journal) == "a");
    CHECK(labels(system_queue("remotemachine", "JOURNAL")) == none);
}

TEST_CASE_METHOD(Lab, "A local message is journaled once, on removal") {
    const LONG queue_journals = GENERATE(0, 1);
    create(orders, false, {{"Journal", queue_journals}});
    send(orders, {{"Label", "a"}, {"Journal", MQMSG_JOURNAL}});
    CHECK(labels(computer_journal) == none);
    receive(reader(orders));
    CHECK(labels(computer_journal) == (queue_journals ? "" : "a"));
    CHECK(labels(orders_journal) == (queue_journals ? "a" : ""));
}

TEST_CASE_METHOD(Lab, "A queue's journal takes only what is received") {
    create(orders, false, {{"Journal", MQ_JOURNAL}});
    const Queue queue = reader(orders);
    send_labels(orders, "received purged");
    send(orders, {{"Label", "expired"}, {"MaxTimeToReceive", 5}});
    advance(10s);
    expect_reads(queue, {{"Peek", "received"}, {"Receive", "received"}, {"Peek", "purged"}});
    REQUIRE_OK(queue->Purge());
    expect(only(orders_journal), {{"Label", "received"}, {"ArrivedTime", date_at(0s)}});
    expect_reads(reader(orders_journal), {{"Receive", "received"}, {"Receive", nothing}});
}

TEST_CASE_METHOD(Lab, "A full journal skips the copy") {
    create(orders, false, {{"Journal", MQ_JOURNAL}, {"JournalQuota", 1000}});
    for (const char* label : {"fits", "skipped"}) {
        // More than 1,000 times 1,000 bytes, and less than 1,000 times 1,024.
        send(orders, {{"Label", label}, {"Body", Bytes(1'010'000)}});
        expect_reads(reader(orders), {{"Receive", label}});
    }
    CHECK(labels(orders_journal) == "fits");
}

TEST_CASE_METHOD(TwoComputers, "A message sent to two queues names both, and so do its acknowledgments") {
    const std::string both = remote_orders + ',' + orders;
    create(orders);
    create(remote_orders);
    const Destination destination{CLSID_MSMQDestination};
    put_all(destination, {{"FormatName", both}});
    const Message sent = tracked(MQMSG_ACKNOWLEDGMENT_POS_RECEIVE);
    REQUIRE_OK(sent->Send(destination, nullptr));
    for (const auto& queue : {orders, remote_orders}) {
        const Message copy = receive(reader(queue));
        expect(copy, {{"Destination.FormatName", both}, {"DestinationQueueInfo.FormatName", queue}});
        expect(copy, {{"Id", get(sent, "Id")}});
        expect(receive(reader(admin)),
               {{"ResponseDestination.FormatName", both}, {"ResponseQueueInfo.FormatName", queue}});
    }
}

TEST_CASE_METHOD(Lab, "Both destination names survive into journals and dead-letter queues") {
    const std::string both = orders + ',' + local("audit");
    create(orders, false, {{"Journal", MQ_JOURNAL}});
    create(local("audit"));
    send(both, {{"MaxTimeToReceive", 5}, {"Journal", MQMSG_DEADLETTER}});
    receive(reader(orders));
    advance(5s);
    expect(only(orders_journal),
           {{"Destination.FormatName", both}, {"DestinationQueueInfo.FormatName", orders}});
    expect(only(dead_letters),
           {{"Destination.FormatName", both}, {"DestinationQueueInfo.FormatName", local("audit")}});
}

TEST_CASE_METHOD(TwoComputers, "A queue named twice gets one copy, and the name is kept as given") {
    const std::string repeated =
        remote_orders + ',' + orders + ',' + remote("ORDERS") + ',' + local("ORDERS");
    create(orders);
    create(remote_orders);
    send(repeated, message());
    for (const auto& queue : {orders, remote_orders})
        expect(only(queue), {{"Destination.FormatName", repeated}});
}

TEST_CASE_METHOD(Lab, "Discards are counted by queue and cause, in order") {
    create(local("b"));
    create(local("a"), transactional);
    send(local("b"), {{"MaxTimeToReceive", 0}});
    send_labels(local("b"), "1 2", single);
    send_labels(local("a"), "1 2 3");
    std::vector<std::tuple<std::string, LONG, std::uint64_t>> counts;
    for (const auto& entry : discards("LocalMachine"))
        counts.emplace_back(entry.queue, entry.cause, entry.count);
    CHECK(counts == decltype(counts){{local("a"), MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_MSG, 3},
                                     {local("b"), MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_Q, 2},
                                     {local("b"), MQMSG_CLASS_NACK_RECEIVE_TIMEOUT, 1}});
}

TEST_CASE_METHOD(TwoComputers, "Strict mode fails a local Send that would be discarded") {
    create(orders, transactional);
    create(local("small"), false, {{"Quota", 1}});
    create(remote_orders, transactional);
    const Message large = tracked(every_ack, {{"Body", Bytes(2000)}});
    set_strict("localmachine");
    CHECK_HR(try_send(orders, large), MQ_ERROR_TRANSACTION_USAGE);
    CHECK_HR(try_send(local("small"), message(), single), MQ_ERROR_TRANSACTION_USAGE);
    CHECK_HR(try_send(local("small"), message(), begin()), MQ_ERROR_TRANSACTION_USAGE);
    CHECK_HR(try_send(local("small"), large), MQ_ERROR_INSUFFICIENT_RESOURCES);
    CHECK_HR(try_send(admin + ',' + orders, large), MQ_ERROR_TRANSACTION_USAGE);
    CHECK(labels(admin) + labels(dead_letters) == none);
    CHECK(discards("localmachine").empty());

    CHECK_OK(try_send(remote_orders, message()));
    set_strict("localmachine", false);
    CHECK_OK(try_send(orders, large));
}

}  // namespace conformance
