// Exactly-once streams as management sees them: [MC-MQAC] 2.2.4 and [MS-MQQB] 3.1.5.6.
#include "lab.hpp"

namespace conformance {
namespace {

/// An open outgoing queue to a transactional queue whose order acknowledgments are withheld.
struct Stream : TwoComputers {
    Stream() {
        create(remote_orders, transactional);
        withhold_order_acks("remotemachine");
    }
    Collection info() const { return send_info(outgoing); }
    /// The collection that describes this sender to the receiving queue.
    Value as_received() {
        const auto senders =
            on("remotemachine", [] { return get(manage(remote_orders), "EodGetReceiveInfo").elements(); });
        return senders.at(0);
    }
    /// "SeqNo/PrevNo" of a sequence element.
    std::string place(const std::string& key) const {
        const Value sequence = get(info(), key);
        if (sequence == null) return "Null";
        return std::to_string(get(sequence.object(), "SeqNo").number()) + '/' +
               std::to_string(get(sequence.object(), "PrevNo").number());
    }

    const Queue sender = open(remote_orders, MQ_SEND_ACCESS);
    const Outgoing outgoing{manage(remote_orders)};
};

}  // namespace

TEST_CASE("EodFirstNonAck is the oldest message with no order acknowledgment") {
    Lab sandbox;
    sandbox.add_computer("remotemachine");
    sandbox.create("DIRECT=OS:remotemachine\\queue", transactional);
    sandbox.withhold_order_acks("remotemachine");
    send_labels("DIRECT=OS:remotemachine\\queue", "one two three", MQ_SINGLE_MESSAGE);

    const Outgoing queue = manage_path("remotemachine\\queue");
    expect(send_info(queue), {{"Count", 11}, {"EodFirstNonAck.SeqNo", 1}, {"EodFirstNonAck.PrevNo", 0}});
    CHECK(get(send_info(queue), "EodFirstNonAck.SeqID").big_number() != 0);
    sandbox.release_order_acks("remotemachine", 1);
    expect(send_info(queue), {{"EodFirstNonAck.SeqNo", 2}, {"EodFirstNonAck.PrevNo", 1}});
    sandbox.restore_order_acks("remotemachine");
    expect(send_info(queue), {{"EodFirstNonAck", null}});
}

TEST_CASE_METHOD(Stream, "Before any transactional message, all 11 elements are Null") {
    send_labels(remote_orders, "plain");
    expect(info(), {{"Count", 11}});
    for (const char* key :
         {"EodFirstNonAck", "EodLastNonAck", "EodLastAck", "EodNextSeq", "EodNoAckCount", "EodNoReadCount",
          "EodLastAckCount", "EodLastAckTime", "EodResendInterval", "EodResendTime", "EodResendCount"})
        expect(info(), {{key, null}});
}

TEST_CASE_METHOD(Stream, "The figures follow a stream as its acknowledgments arrive") {
    send_labels(remote_orders, "a b c", single);
    const auto places = [&] {
        return place("EodLastAck") + ' ' + place("EodFirstNonAck") + ' ' + place("EodLastNonAck") + ' ' +
               place("EodNextSeq");
    };
    const Collection snapshot = info();
    const Value id = get(snapshot, "EodFirstNonAck.SeqID");
    CHECK(places() == "Null 1/0 3/2 4/3");
    expect(snapshot, {{"EodLastNonAck.SeqID", id}, {"EodNextSeq.SeqID", id}, {"EodNoAckCount", 3}});
    expect(snapshot, {{"EodLastAckCount", null}, {"EodLastAckTime", null}, {"EodNoReadCount", 0}});
    expect(snapshot, {{"EodResendInterval", 30}, {"EodResendTime", start_time + 30}, {"EodResendCount", 0}});
    expect(outgoing, {{"MessageCount", 3}});

    advance(7s);
    release_order_acks("remotemachine", 2);
    CHECK(places() == "2/1 3/2 3/2 4/3");
    expect(info(), {{"EodLastAck.SeqID", id}, {"EodNoAckCount", 1}, {"EodLastAckCount", 1}});
    expect(info(), {{"EodLastAckTime", start_time + 7}, {"EodResendTime", start_time + 37}});

    release_order_acks("remotemachine");
    CHECK(places() == "3/2 Null Null 1/0");
    expect(info(), {{"EodLastAck.SeqID", id}, {"EodNoAckCount", 0}, {"EodResendTime", null}});
    expect(outgoing, {{"MessageCount", 0}});
    const Value next_id = get(info(), "EodNextSeq.SeqID");
    CHECK(next_id.big_number() > id.big_number());

    send_labels(remote_orders, "d", single);
    CHECK(places() == "3/2 1/0 1/0 2/1");
    expect(info(), {{"EodFirstNonAck.SeqID", next_id}});
    expect(snapshot, {{"EodNoAckCount", 3}, {"EodLastNonAck.SeqNo", 3}});
    CHECK(labels(remote_orders) == "a b c d");
}

TEST_CASE_METHOD(Stream, "Only messages with a Journal flag await their final acknowledgment") {
    for (const LONG journal : {0, 1, 2}) send(remote_orders, {{"Journal", journal}}, single);
    expect(info(), {{"EodNoReadCount", 0}});
    restore_order_acks("remotemachine");
    const Queue queue = reader(remote_orders);
    for (const LONG waiting : {2, 2, 1, 0}) {
        expect(info(), {{"EodNoReadCount", waiting}});
        receive(queue);
    }
}

TEST_CASE_METHOD(Stream, "EodLastAckCount counts receipts of the latest acknowledgment") {
    send_labels(remote_orders, "a", single);
    REQUIRE_OK(outgoing->EodResend());
    send_labels(remote_orders, "b", single);
    LONG second = 0;
    for (const auto& [number, count] : {std::pair{1, 1}, {1, 2}, {2, 1}}) {
        advance(1s);
        release_order_acks("remotemachine");
        expect(info(), {{"EodLastAck.SeqNo", number}, {"EodLastAckCount", count}});
        expect(info(), {{"EodLastAckTime", start_time + ++second}});
    }
    expect(outgoing, {{"State", MQ_QUEUE_STATE_CONNECTED}});
}

TEST_CASE_METHOD(Stream, "Numbers are assigned at first transmission") {
    const bool paused = GENERATE(true, false);
    paused ? must(outgoing->Pause()) : cut();
    send(remote_orders, {{"MaxTimeToReachQueue", 5}}, single);
    send_labels(remote_orders, "a b", single);
    expect(outgoing, {{"MessageCount", 3}});
    expect(info(), {{"EodFirstNonAck", null}, {"EodNoAckCount", 0}, {"EodResendTime", null}});
    CHECK(place("EodNextSeq") == "1/0");
    advance(5s);
    paused ? must(outgoing->Resume()) : heal();
    CHECK(place("EodFirstNonAck") + ' ' + place("EodLastNonAck") == "1/0 2/1");
}

TEST_CASE_METHOD(Stream, "One acknowledgment covers everything up to its number") {
    send_labels(remote_orders, "a b", single);
    drop_order_acks("remotemachine");
    restore_order_acks("remotemachine");
    expect(info(), {{"EodNoAckCount", 2}});
    send_labels(remote_orders, "c", single);
    expect(info(), {{"EodNoAckCount", 0}, {"EodLastAck.SeqNo", 3}});
}

TEST_CASE_METHOD(Stream, "A computer's streams draw their SeqIDs from one counter") {
    create(remote("other"), transactional);
    send_labels(remote_orders, "a", single);
    send_labels(remote("other"), "b", single);
    const Collection other = send_info(manage(remote("other")));
    CHECK(get(other, "EodFirstNonAck.SeqID").big_number() > get(info(), "EodFirstNonAck.SeqID").big_number());
    release_order_acks("remotemachine");
    expect(info(), {{"EodNoAckCount", 0}});
    expect(send_info(manage(remote("other"))), {{"EodNoAckCount", 1}});
}

TEST_CASE_METHOD(Stream, "PrevNo bridges the gap that an expired message leaves") {
    send_labels(remote_orders, "a", single);
    send(remote_orders, {{"Label", "b"}, {"MaxTimeToReachQueue", 10}}, single);
    send_labels(remote_orders, "c", single);
    advance(30s);
    expect(info(), {{"EodNoAckCount", 2}, {"EodResendCount", 1}});
    CHECK(place("EodFirstNonAck") + ' ' + place("EodLastNonAck") == "1/0 3/1");
}

TEST_CASE_METHOD(Stream, "A full computer delays a stream, which resumes across a gap") {
    const Property large{"Body", Bytes(4000)};
    set_quota("remotemachine", 6);
    send(remote_orders, {{"Label", "a"}, large}, single);
    send(remote_orders, tracked(0, {{"Label", "b"}, large, {"MaxTimeToReachQueue", 10}}), single);
    send_labels(remote_orders, "c", single);
    CHECK(labels(remote_orders) == "a");
    advance(10s);
    set_quota("remotemachine", INFINITE);
    restore_order_acks("remotemachine");
    advance(1min);
    CHECK(labels(remote_orders) == "a c");
    CHECK(labels(dead_transactions) == "b");
    expect(outgoing, {{"MessageCount", 0}});
}

TEST_CASE_METHOD(Stream, "A SeqID is provisional until its first transmission") {
    cut();
    send_labels(remote_orders, "a", single);
    CHECK(get(info(), "EodNextSeq.SeqID").big_number() >> 32 == start_time);
    advance(1h);
    heal();
    CHECK(get(info(), "EodFirstNonAck.SeqID").big_number() >> 32 == start_time + 3600);
    expect(info(), {{"EodNextSeq.SeqID", get(info(), "EodFirstNonAck.SeqID")}});
}

TEST_CASE_METHOD(Stream, "A transmitted message that is past its limit waits 15 s for the receiver's word") {
    const char* limit = GENERATE("MaxTimeToReachQueue", "MaxTimeToReceive");
    const bool is_acknowledged = GENERATE(true, false);
    const Queue queue = reader(remote_orders);
    send(remote_orders, tracked(MQMSG_ACKNOWLEDGMENT_NACK_REACH_QUEUE, {{"Label", "a"}, {limit, 2}}), single);
    cut();
    REQUIRE(receive(queue));
    advance(17s - 1ms);
    expect(info(), {{"EodNoAckCount", 1}});
    CHECK(labels(dead_transactions) + labels(admin) == none);

    if (is_acknowledged) heal();
    advance(1ms);
    expect(outgoing, {{"MessageCount", 0}});
    // It was not transmitted again.
    expect(as_received().object(), {{"RejectCount", 0}});
    const Classes outcome = is_acknowledged ? Classes{} : Classes{MQMSG_CLASS_NACK_REACH_QUEUE_TIMEOUT};
    CHECK(classes(dead_transactions) == outcome);
    CHECK(classes(admin) == outcome);
}

TEST_CASE_METHOD(Stream, "Steady traffic with short limits gets past a message that never arrived") {
    const bool receiver_speaks = GENERATE(true, false);
    receiver_speaks ? restore_order_acks("remotemachine") : drop_order_acks("remotemachine");
    const Property brief{"MaxTimeToReachQueue", 2};
    set_quota("remotemachine", 0);
    send(remote_orders, tracked(0, {{"Label", "lost"}, brief}), single);
    advance(2s);
    set_quota("remotemachine", INFINITE);
    for (int second = 0; second < 20; ++second) {
        send(remote_orders, tracked(0, {brief}), single);
        advance(1s);
    }
    const std::size_t arrived = contents(remote_orders).size();
    CHECK(arrived >= (receiver_speaks ? 20 : 2));
    if (receiver_speaks) CHECK(labels(dead_transactions) == "lost");
}

TEST_CASE_METHOD(Stream, "Purging an empty outgoing queue gives up the wait for final acknowledgments") {
    restore_order_acks("remotemachine");
    send(remote_orders, tracked(0, {{"Label", "delivered"}}), single);
    cut();
    send_labels(remote_orders, "waiting", single);
    for (const LONG unread : {1, 0}) {
        REQUIRE_OK(open(remote_orders, MQ_RECEIVE_ACCESS | MQ_ADMIN_ACCESS)->Purge());
        expect(info(), {{"EodNoReadCount", unread}});
    }
    CHECK(classes(dead_transactions) == Classes{MQMSG_CLASS_NACK_RECEIVE_TIMEOUT_AT_SENDER});
    REQUIRE_OK(reader(dead_transactions)->Purge());
    CHECK(get(application(), "BytesInAllQueues").big_number() == 0);
}

TEST_CASE_METHOD(Stream, "A negative final acknowledgment counts among the sender's discards") {
    const LONG journal = GENERATE(MQMSG_JOURNAL_NONE, MQMSG_DEADLETTER);
    restore_order_acks("remotemachine");
    send(remote("missing"), {{"Journal", journal}}, single);
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_BAD_DST_Q) == 1);
    send(remote_orders, {{"Journal", MQMSG_DEADLETTER}}, single);
    REQUIRE_OK(reader(remote_orders)->Purge());
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_Q_PURGED) == 1);
}

TEST_CASE_METHOD(Stream, "A message that its queue refuses still uses up its number") {
    create(remote("small"), transactional, {{"Quota", 2}});
    send(remote("small"), {{"Label", "a"}, {"Body", Bytes(4000)}}, single);
    send_labels(remote("small"), "b", single);
    restore_order_acks("remotemachine");
    CHECK(labels(remote("small")) == "b");
    expect(manage(remote("small")), {{"MessageCount", 0}, {"EodGetSendInfo.EodLastAck.SeqNo", 2}});
}

TEST_CASE_METHOD(Stream, "Resends back off by the table, and deliver nothing twice") {
    drop_order_acks("remotemachine");
    send_labels(remote_orders, "a b", single);
    LONG count = 0, due = start_time;
    for (const LONG wait : {30, 30, 30, 300, 300, 300, 1800, 1800, 1800, 21600, 21600, 21600}) {
        due += wait;
        advance(std::chrono::seconds{wait - 1});
        expect(info(), {{"EodResendCount", count}, {"EodResendInterval", wait}, {"EodResendTime", due}});
        expect(as_received().object(), {{"RejectCount", 2 * count}});
        advance(1s);
        ++count;
    }
    restore_order_acks("remotemachine");
    advance(21600s);
    expect(info(), {{"EodNoAckCount", 0}, {"EodResendCount", 0}, {"EodResendInterval", 30}});
    CHECK(labels(remote_orders) == "a b");
}

TEST_CASE_METHOD(Stream, "A reconnection neither renumbers nor repeats messages") {
    send_labels(remote_orders, "a b", single);
    const Value id = get(info(), "EodFirstNonAck.SeqID");
    cut();
    send_labels(remote_orders, "c", single);
    expect(info(), {{"EodNoAckCount", 2}});
    heal();
    expect(info(), {{"EodFirstNonAck.SeqID", id}, {"EodFirstNonAck.SeqNo", 1}, {"EodLastNonAck.SeqNo", 3}});
    CHECK(labels(remote_orders) == "a b c");
}

TEST_CASE_METHOD(Stream, "The receiver counts duplicates until it accepts a message") {
    send_labels(remote_orders, "a b", single);
    expect(as_received().object(), {{"SeqNo", 2}, {"RejectCount", 0}});
    REQUIRE_OK(outgoing->EodResend());
    expect(as_received().object(), {{"SeqNo", 2}, {"RejectCount", 2}});
    advance(3s);
    send_labels(remote_orders, "c", single);
    const Value sender_info = as_received();
    expect(sender_info.object(), {{"Count", 6}, {"SeqNo", 3}, {"RejectCount", 0}});
    expect(sender_info.object(), {{"QueueFormatName", remote_orders}, {"LastAccessTime", start_time + 3}});
    expect(sender_info.object(), {{"SeqID", get(info(), "EodFirstNonAck.SeqID")}});
    CHECK(bare_guid(get(sender_info.object(), "SenderID")) == machine_id("localmachine"));
    CHECK(release_order_acks("remotemachine", 100) == 5);
    CHECK(labels(remote_orders) == "a b c");
}

TEST_CASE_METHOD(Stream, "A receiver acknowledges after 500 ms of quiet, or 10 s at most") {
    restore_order_acks("remotemachine");
    delay_order_acks(true);
    send_labels(remote_orders, "a", single);
    advance(499ms);
    expect(info(), {{"EodNoAckCount", 1}});
    advance(1ms);
    expect(info(), {{"EodNoAckCount", 0}});

    const auto trickle = [&](int messages) {
        for (int i = 0; i < messages; ++i) {
            send_labels(remote_orders, "more", single);
            advance(400ms);
        }
    };
    trickle(24);
    expect(info(), {{"EodNoAckCount", 24}});
    trickle(3);
    CHECK(get(info(), "EodNoAckCount").number() <= 2);
}

TEST_CASE_METHOD(TwoComputers, "EodGetReceiveInfo has a collection for each sending computer") {
    add_computer("third");
    create(orders, transactional);
    const Queue queue = reader(orders);
    const auto senders = [] { return get(manage(orders), "EodGetReceiveInfo").elements().size(); };
    CHECK(senders() == 0);
    on("remotemachine", [] { send_labels(orders, "a b", single); });
    CHECK(senders() == 1);
    on("third", [] { send_labels(orders, "c", single); });
    REQUIRE_OK(queue->Purge());
    CHECK(senders() == 2);
}

}  // namespace conformance
