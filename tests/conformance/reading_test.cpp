// Receiving, cursors, lookup ids and transactions: [MC-MQAC] 3.8, 3.9 and 3.11.
// The states of a cursor are in [MS-MQDMPR] 3.2.7.
#include "lab.hpp"

namespace conformance {
namespace {

const char* const waiting_reads[] = {"Receive", "Peek", "ReceiveCurrent", "PeekCurrent"};

Value lookup_id(const Message& queued) { return get(queued, "LookupId"); }

}  // namespace

TEST_CASE_METHOD(Lab, "A read that times out succeeds with no message") {
    create(orders);
    const Queue queue = reader(orders);
    const LONG timeout = GENERATE(0, 1500);
    for (const std::string method : waiting_reads) {
        for (const char* form : {"", "_v1"}) {
            const auto before = now();
            check_value(method + form, call(queue, method + form, {}, {{"ReceiveTimeout", timeout}}),
                        nothing);
            CHECK(now() - before == std::chrono::milliseconds{timeout});
        }
    }
    const Message stale = message();
    IMSMQMessage4* out = stale;
    CHECK_OK(queue->Receive(nullptr, nullptr, nullptr, Value{timeout}.ptr(), nullptr, &out));
    CHECK(out == nullptr);
}

TEST_CASE_METHOD(Lab, "An omitted argument takes its default, however it is omitted") {
    create(orders);
    const Queue queue = reader(orders);
    for (VARIANT* argument :
         {omitted.ptr(), static_cast<VARIANT*>(nullptr), static_cast<VARIANT*>(&vtMissing)}) {
        send(orders, {{"Body", "text"}});
        Message received;
        REQUIRE_OK(queue->Receive(argument, argument, argument, argument, argument, &received));
        expect(received, {{"Body", "text"}, {"DestinationQueueInfo", nothing}, {"Destination", nothing}});
    }
}

TEST_CASE_METHOD(Lab, "Optional arguments are coerced from other types") {
    create(orders);
    const Queue queue = reader(orders);
    const Value number = 250;
    for (const Value& timeout : {i2(250), Value::of(VT_UI4, 250), Value::of(VT_I8, 250), real(250),
                                 Value::of(VT_UI1, 250), number.by_reference()}) {
        CAPTURE(timeout);
        const auto before = now();
        receive(queue, i2(MQ_NO_TRANSACTION), timeout);
        CHECK(now() - before == 250ms);
    }
    send(orders, {{"Body", "text"}});
    for (const Value& yes : {Value{true}, Value::of(VT_BOOL, 1), Value{1}, i2(-1)})
        expect(call(queue, "Peek", {yes, 0}).object(), {{"Destination.FormatName", orders}, {"Body", empty}});
}

TEST_CASE_METHOD(Lab, "Messages come by priority, then arrival, and the head reads leave the cursor") {
    create(orders);
    for (const auto& [label, priority] : Properties{{"a", 3}, {"b", 0}, {"c", 7}, {"d", 3}, {"e", 7}})
        send(orders, {{"Label", label}, {"Priority", priority}});
    CHECK(labels(orders) == "c e a d b");
    const Queue queue = reader(orders);
    expect_reads(queue, {{"PeekCurrent", "c"}, {"PeekNext", "e"}, {"PeekNext", "a"}, {"Peek", "c"}});
    expect_reads(queue, {{"Receive", "c"}, {"Receive", "e"}, {"PeekCurrent", "a"}, {"PeekNext", "d"}});
}

TEST_CASE_METHOD(Lab, "A handle allows only what its access includes") {
    create(orders);
    send_labels(orders, "a");
    const Value denied = failure(MQ_ERROR_ACCESS_DENIED);
    const Queue sender = open(orders, MQ_SEND_ACCESS), peeker = open(orders, MQ_PEEK_ACCESS);
    const Queue receiver = open(orders, MQ_RECEIVE_ACCESS);
    expect_reads(sender, {{"Receive", denied}, {"Peek", denied}, {"PeekFirstByLookupId", denied}});
    expect_reads(peeker, {{"Receive", denied}, {"ReceiveCurrent", denied}, {"Peek", "a"}});
    expect_reads(peeker, {{"ReceiveFirstByLookupId", denied}});
    for (const Queue& queue : {sender, peeker}) CHECK_HR(queue->Purge(), MQ_ERROR_ACCESS_DENIED);
    for (const Queue& queue : {peeker, receiver})
        CHECK_HR(message()->Send(queue, nullptr), MQ_ERROR_ACCESS_DENIED);
    CHECK(labels(orders) == "a");
    expect_reads(receiver, {{"Peek", "a"}});
    CHECK_OK(receiver->Purge());
    CHECK(labels(orders) == none);
}

TEST_CASE_METHOD(Lab, "A closed queue refuses work but still describes itself") {
    create(orders);
    send_labels(orders, "a");
    const Queue queue = open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE);
    const Queue sender = open(orders, MQ_SEND_ACCESS);
    expect(queue, {{"IsOpen", i2(1)}, {"IsOpen2", true}});
    CHECK(get(queue, "Handle").number() != get(sender, "Handle").number());
    expect(queue, {{"Handle2", Value::of(VT_I8, get(queue, "Handle").number())}});
    REQUIRE_OK(queue->Close());
    REQUIRE_OK(sender->Close());

    const Value invalid = failure(MQ_ERROR_INVALID_HANDLE);
    for (const char* method : waiting_reads) expect_reads(queue, {{method, invalid}});
    expect_reads(queue, {{"PeekNext", invalid}, {"ReceiveFirstByLookupId", invalid}});
    for (const char* method : {"Purge", "Reset"}) check_value(method, call(queue, method), invalid);
    CHECK_HR(message()->Send(sender, nullptr), MQ_ERROR_INVALID_HANDLE);
    expect(queue, {{"IsOpen", i2(0)}, {"IsOpen2", false}, {"Handle", -1}, {"QueueInfo.FormatName", orders}});
    expect(queue, {{"Access", MQ_RECEIVE_ACCESS}, {"ShareMode", MQ_DENY_RECEIVE_SHARE}});
    CHECK(labels(orders) == "a");
}

TEST_CASE_METHOD(Lab, "A queue object that was created directly is blank") {
    const Queue queue{CLSID_MSMQQueue};
    const Value blank = failure(OLE_E_BLANK);
    for (const char* method : waiting_reads) expect_reads(queue, {{method, blank}});
    expect(queue, {{"Access", blank}, {"ShareMode", blank}, {"QueueInfo", blank}, {"Purge", blank}});
}

TEST_CASE_METHOD(Lab, "A cursor starts with PeekCurrent, which does not move it") {
    create(orders);
    send_labels(orders, "a b");
    const Queue queue = reader(orders);
    for (int pass = 0; pass < 2; ++pass) {
        expect_reads(queue, {{"PeekNext", failure(MQ_ERROR_ILLEGAL_CURSOR_ACTION)}});
        expect_reads(queue, {{"PeekCurrent", "a"}, {"PeekCurrent", "a"}, {"PeekNext", "b"}});
        REQUIRE_OK(queue->Reset());
    }
}

TEST_CASE_METHOD(Lab, "ReceiveCurrent leaves the cursor before the next message") {
    create(orders);
    send_labels(orders, "a b c d");
    const Queue queue = reader(orders);
    expect_reads(queue, {{"PeekCurrent", "a"}, {"PeekNext", "b"}, {"ReceiveCurrent", "b"}});
    expect_reads(queue, {{"PeekNext", failure(MQ_ERROR_ILLEGAL_CURSOR_ACTION)}});
    expect_reads(queue, {{"ReceiveCurrent", "c"}, {"PeekCurrent", "d"}});
    CHECK(labels(orders) == "a d");
}

TEST_CASE_METHOD(Lab, "A cursor reports that its message has gone, and can still move on") {
    create(orders);
    send(orders, {{"Label", "a"}, {"MaxTimeToReceive", 5}});
    send_labels(orders, "b");
    const Queue queue = reader(orders);
    expect_reads(queue, {{"PeekCurrent", "a"}});
    GENERATE(true, false) ? advance(5s) : void(receive(reader(orders)));
    const Value gone = failure(MQ_ERROR_MESSAGE_ALREADY_RECEIVED);
    expect_reads(queue, {{"PeekCurrent", gone}, {"ReceiveCurrent", gone}, {"PeekNext", "b"}});

    expect_reads(queue, {{"PeekNext", nothing}, {"PeekNext", failure(MQ_ERROR_ILLEGAL_CURSOR_ACTION)}});
    send_labels(orders, "c");
    expect_reads(queue, {{"PeekCurrent", "c"}});
}

TEST_CASE_METHOD(Lab, "Lookup ids ascend in queue order, under a priority byte") {
    create(orders);
    for (const LONG priority : {3, 7, 0, 3, 7}) send(orders, {{"Priority", priority}});
    std::uint64_t previous = 0;
    for (const Message& queued : contents(orders)) {
        const std::uint64_t id = std::stoull(lookup_id(queued).text());
        CHECK(id > previous);
        CHECK(static_cast<LONG>(id >> 56) == 7 - get(queued, "Priority").number());
        previous = id;
    }
    CHECK(previous != 0);
}

TEST_CASE_METHOD(Lab, "A lookup finds its message without waiting or moving the cursor") {
    const std::string verb = GENERATE("Peek", "Receive");
    const bool as_text = GENERATE(true, false);
    const auto [place, label, rest] = GENERATE(table<std::string, std::string, std::string>(
        {{"", "c", "a b d e"}, {"Next", "d", "a b c e"}, {"Previous", "b", "a c d e"}}));
    create(orders);
    send_labels(orders, "a b c d e");
    const Value text = lookup_id(contents(orders).at(2));
    const Value id = as_text ? text : ui8(std::stoull(text.text()));
    const Queue queue = reader(orders);
    expect_reads(queue, {{"PeekCurrent", "a"}});
    CHECK(read(queue, verb + place + "ByLookupId", {id}) == label);
    CHECK(labels(orders) == (verb == "Peek" ? "a b c d e" : rest));
    expect_reads(queue,
                 {{verb + "LastByLookupId", "e"}, {"PeekCurrent", "a"}, {verb + "FirstByLookupId", "a"}});
    CHECK(contents(orders).size() == (verb == "Peek" ? 5U : 2U));
}

TEST_CASE_METHOD(Lab, "A lookup id is a position, and a scan ends with no message") {
    create(orders);
    send_labels(orders, "a b c");
    const Queue queue = reader(orders);
    const Value id = lookup_id(contents(orders).at(1));
    CHECK(read(queue, "ReceiveByLookupId", {id}) == "b");
    CHECK(read(queue, "ReceiveNextByLookupId", {id}) == "c");
    CHECK(read(queue, "ReceivePreviousByLookupId", {id}) == "a");
    for (const std::string verb : {"Peek", "Receive"}) {
        CHECK(read(queue, verb + "ByLookupId", {id}) == failure(MQ_ERROR_MESSAGE_NOT_FOUND));
        for (const char* method : {"NextByLookupId", "PreviousByLookupId"})
            check_value(verb + method, read(queue, verb + method, {id}), nothing);
        expect_reads(queue, {{verb + "FirstByLookupId", nothing}, {verb + "LastByLookupId", nothing}});
        for (const char* method : {"ByLookupId", "NextByLookupId", "PreviousByLookupId"})
            check_value(verb + method, read(queue, verb + method, {ui8(0)}),
                        failure(MQ_ERROR_INVALID_PARAMETER));
    }
}

TEST_CASE_METHOD(Lab, "ReceiveByLookupIdAllowPeek leaves the message open to a peek by its id") {
    create(orders, transactional);
    send_labels(orders, "a b", single);
    const auto queued = contents(orders);
    const Queue queue = reader(orders);
    const Transaction transaction = begin();
    CHECK(read(queue, "ReceiveByLookupIdAllowPeek", {lookup_id(queued.at(0)), transaction}) == "a");
    CHECK(read(queue, "ReceiveByLookupId", {lookup_id(queued.at(1)), transaction}) == "b");
    CHECK(read(queue, "PeekByLookupId", {lookup_id(queued[0])}) == "a");
    CHECK(read(queue, "PeekByLookupId", {lookup_id(queued[1])}) == failure(MQ_ERROR_MESSAGE_NOT_FOUND));
    expect_reads(queue, {{"Receive", nothing}});
}

TEST_CASE_METHOD(Lab, "The default transaction is no transaction") {
    const Value transaction = GENERATE(Value{}, Value{MQ_MTS_TRANSACTION}, Value{MQ_NO_TRANSACTION});
    create(orders);
    create(local("strict"), transactional);
    send_labels(orders, "a", transaction);
    send_labels(local("strict"), "lost", transaction);
    send_labels(local("strict"), "b", single);
    CHECK(read(reader(orders), "Receive", {transaction}) == "a");
    CHECK(read(reader(local("strict")), "Receive", {transaction}) == "b");
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_NOT_TRANSACTIONAL_MSG) == 1);
}

TEST_CASE_METHOD(TwoComputers, "Messages are marked with their transaction and its ends") {
    const std::string name = GENERATE(orders, remote_orders);
    create(name, transactional);
    const Transaction transaction = begin();
    send_labels(name, "first middle last", transaction);
    REQUIRE_OK(commit(transaction));
    send_labels(name, "alone", single);

    const Queue queue = reader(name);
    std::vector<Bytes> ids;
    for (const auto& [first, last] : {std::pair{true, false}, {false, false}, {false, true}, {true, true}}) {
        const Message received = receive(queue, single);
        expect(received, {{"IsFirstInTransaction", i2(first)}, {"IsFirstInTransaction2", first}});
        expect(received, {{"IsLastInTransaction", i2(last)}, {"IsLastInTransaction2", last}});
        ids.push_back(get(received, "TransactionId").bytes());
    }
    CHECK(ids[0].size() == 20);
    CHECK((ids[0] == ids[1] && ids[1] == ids[2] && ids[2] != ids[3]));
    CHECK(labels(name) == none);
}

TEST_CASE_METHOD(Lab, "A transaction cannot receive from a plain queue") {
    create(orders);
    send_labels(orders, "a");
    for (const char* method : {"Receive", "ReceiveCurrent", "ReceiveFirstByLookupId"})
        check_value(method, read(reader(orders), method, {begin()}), failure(MQ_ERROR_TRANSACTION_USAGE));
    CHECK(labels(orders) == "a");
}

TEST_CASE_METHOD(Lab, "Transactional messages appear at commit, in order, recoverable, at priority 0") {
    create(orders, transactional);
    const Transaction transaction = begin();
    send(orders, {{"Label", "low"}, {"Priority", 1}}, transaction);
    send(orders, {{"Label", "high"}, {"Priority", 7}}, transaction);
    CHECK(labels(orders) == none);
    CHECK(read(reader(orders), "Receive", {transaction}) == nothing);
    send_labels(orders, "earlier", single);
    REQUIRE_OK(commit(transaction));
    CHECK(labels(orders) == "earlier low high");
    for (const Message& queued : contents(orders))
        expect(queued, {{"Priority", 0}, {"Delivery", MQMSG_DELIVERY_RECOVERABLE}});
}

TEST_CASE_METHOD(Lab, "An abort, or the last release, drops sends and puts receives back") {
    create(orders, transactional);
    send_labels(orders, "a b c", single);
    const Value middle = lookup_id(contents(orders).at(1));
    Transaction transaction = begin();
    CHECK(read(reader(orders), "ReceiveByLookupId", {middle, transaction}) == "b");
    send_labels(orders, "dropped", transaction);
    CHECK(labels(orders) == "a c");
    GENERATE(true, false) ? must(abort(transaction)) : void(transaction = nullptr);
    CHECK(labels(orders) == "a b c");
    CHECK(lookup_id(contents(orders).at(1)) == middle);
}

TEST_CASE_METHOD(Lab, "A transaction ends once") {
    create(orders, transactional);
    send_labels(orders, "a", single);
    const Transaction transaction = begin();
    REQUIRE_OK(GENERATE(true, false) ? commit(transaction) : abort(transaction));
    CHECK_HR(commit(transaction), MQ_ERROR_TRANSACTION_SEQUENCE);
    CHECK_HR(abort(transaction), MQ_ERROR_TRANSACTION_SEQUENCE);
    CHECK_HR(try_send(orders, message(), transaction), MQ_ERROR_TRANSACTION_SEQUENCE);
    CHECK(read(reader(orders), "Receive", {transaction}) == failure(MQ_ERROR_TRANSACTION_SEQUENCE));
    CHECK(labels(orders) == "a");
}

TEST_CASE_METHOD(Lab, "Unsupported ways to end a transaction leave it open") {
    create(orders, transactional);
    const Transaction transaction = begin();
    send_labels(orders, "a", transaction);
    const Value unsupported = failure(XACT_E_NOTSUPPORTED);
    for (const Property& option : Properties{
             {"fRetaining", true}, {"grfTC", XACTTC_ASYNC}, {"grfTC", XACTTC_SYNC_PHASEONE}, {"grfRM", 1}})
        check_value(option.name, call(transaction, "Commit", {}, {option}), unsupported);
    for (const Property& option : Properties{{"fRetaining", true}, {"fAsync", true}})
        check_value(option.name, call(transaction, "Abort", {}, {option}), unsupported);
    CHECK(labels(orders) == none);
    CHECK(call(transaction, "Commit", {false, GENERATE(0, 2), 0}) == empty);
    CHECK(labels(orders) == "a");
}

TEST_CASE_METHOD(Lab, "A transaction is also an ITransaction, which another object can wrap") {
    create(orders, transactional);
    const Transaction original = begin();
    const Value inner = get(original, "ITransaction");
    REQUIRE(inner->vt == VT_UNKNOWN);
    const Transaction wrapper{CLSID_MSMQTransaction};
    REQUIRE_OK(wrapper->InitNew(*inner.ptr()));
    send_labels(orders, "a", original);
    send_labels(orders, "b", wrapper);
    const Ptr<ITransaction> raw{inner->punkVal};
    // A BOOL that would be false if it were narrowed to 16 bits.
    CHECK_HR(raw->Commit(0x10000, XACTTC_SYNC, 0), XACT_E_NOTSUPPORTED);
    REQUIRE_OK(raw->Commit(FALSE, 0, 0));
    CHECK(labels(orders) == "a b");
    CHECK_HR(commit(original), MQ_ERROR_TRANSACTION_SEQUENCE);
}

}  // namespace conformance
