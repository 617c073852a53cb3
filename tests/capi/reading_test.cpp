// Cursors, lookup ids, transactions and subqueues, and what the two APIs share.
// See [MS-MQDMPR] 3.2.7 for cursors, and "Subqueues" in docs/c-api.md.
#include "props.hpp"

namespace capi {
namespace {

const std::string ledger = local("ledger"), poison = ledger + ";poison";

struct Books : Lab {
    Books() {
        create(orders);
        create(admin);
        create(ledger, transactional);
        send_labels(orders, "a b c");
    }
};

}  // namespace

TEST_CASE_METHOD(Books, "A read that finds nothing gives IO_TIMEOUT, after its milliseconds") {
    const DWORD timeout = GENERATE(0, 2500);
    const auto before = now();
    CHECK_HR(MQReceiveMessage(Opened{admin, MQ_RECEIVE_ACCESS}, timeout, MQ_ACTION_RECEIVE, nullptr, nullptr,
                              nullptr, nullptr, nullptr),
             MQ_ERROR_IO_TIMEOUT);
    CHECK(now() - before == std::chrono::milliseconds{timeout});
}

TEST_CASE_METHOD(Books, "A cursor walks the queue, and goes with its handle") {
    HANDLE cursor = nullptr;
    {
        const Opened queue{orders, MQ_RECEIVE_ACCESS};
        REQUIRE_OK(MQCreateCursor(queue, &cursor));
        CHECK(label_at(queue, MQ_ACTION_PEEK_NEXT) == "MQ_ERROR_ILLEGAL_CURSOR_ACTION");
        CHECK(label_at(queue, MQ_ACTION_PEEK_NEXT, cursor) == "MQ_ERROR_ILLEGAL_CURSOR_ACTION");
        CHECK(label_at(queue, MQ_ACTION_PEEK_CURRENT, cursor) == "a");
        CHECK(label_at(queue, MQ_ACTION_PEEK_NEXT, cursor) == "b");
        CHECK(label_at(queue, MQ_ACTION_RECEIVE, cursor) == "b");
        CHECK(label_at(queue, MQ_ACTION_PEEK_CURRENT, cursor) == "c");
        CHECK(label_at(queue, MQ_ACTION_PEEK_NEXT, cursor) == "MQ_ERROR_IO_TIMEOUT");
        CHECK(label_at(queue, MQ_ACTION_PEEK_CURRENT) == "a");
        CHECK(label_at(queue, 7) == "MQ_ERROR_INVALID_PARAMETER");
        CHECK(label_at(Opened{orders, MQ_PEEK_ACCESS}, MQ_ACTION_PEEK_CURRENT, cursor) ==
              "MQ_ERROR_INVALID_HANDLE");
        HANDLE second = nullptr;
        REQUIRE_OK(MQCreateCursor(queue, &second));
        CHECK_HR(MQCloseQueue(second), MQ_ERROR_INVALID_HANDLE);
        CHECK_OK(MQCloseCursor(second));
    }
    CHECK_HR(MQCloseCursor(cursor), MQ_ERROR_INVALID_HANDLE);
    CHECK_HR(MQCreateCursor(Opened{orders, MQ_SEND_ACCESS}, &cursor), MQ_ERROR_ACCESS_DENIED);
}

TEST_CASE_METHOD(Books, "After a short buffer, a cursor is on the message that did not fit") {
    const Opened queue{orders, MQ_RECEIVE_ACCESS};
    HANDLE cursor = nullptr;
    REQUIRE_OK(MQCreateCursor(queue, &cursor));
    REQUIRE(label_at(queue, MQ_ACTION_PEEK_CURRENT, cursor) == "a");
    const DWORD action = GENERATE(MQ_ACTION_PEEK_NEXT, MQ_ACTION_RECEIVE);
    CHECK_HR(MQReceiveMessage(queue, 0, action, Props{}.buffer(PROPID_M_LABEL, 1), nullptr, nullptr, cursor,
                              nullptr),
             MQ_ERROR_LABEL_BUFFER_TOO_SMALL);
    CHECK(label_at(queue, MQ_ACTION_PEEK_CURRENT, cursor) == (action == MQ_ACTION_RECEIVE ? "a" : "b"));
}

TEST_CASE_METHOD(Books, "Each lookup action finds its message") {
    const auto [action, from_b, found, left] = GENERATE(table<DWORD, bool, std::string, std::string>({
        {MQ_LOOKUP_PEEK_CURRENT, true, "b", "a b c"},
        {MQ_LOOKUP_PEEK_NEXT, true, "c", "a b c"},
        {MQ_LOOKUP_PEEK_PREV, true, "a", "a b c"},
        {MQ_LOOKUP_PEEK_FIRST, false, "a", "a b c"},
        {MQ_LOOKUP_PEEK_LAST, false, "c", "a b c"},
        {MQ_LOOKUP_RECEIVE_CURRENT, true, "b", "a c"},
        {MQ_LOOKUP_RECEIVE_NEXT, true, "c", "a b"},
        {MQ_LOOKUP_RECEIVE_PREV, true, "a", "b c"},
        {MQ_LOOKUP_RECEIVE_FIRST, false, "a", "b c"},
        {MQ_LOOKUP_RECEIVE_LAST, false, "c", "a b"},
        {MQ_LOOKUP_RECEIVE_CURRENT, false, "MQ_ERROR_MESSAGE_NOT_FOUND", "a b c"},
        {MQ_LOOKUP_RECEIVE_PREV, false, "MQ_ERROR_MESSAGE_NOT_FOUND", "a b c"},
        {MQ_LOOKUP_RECEIVE_FIRST, true, "MQ_ERROR_INVALID_PARAMETER", "a b c"},
        {MQ_ACTION_RECEIVE, true, "MQ_ERROR_INVALID_PARAMETER", "a b c"},
    }));
    CAPTURE(action);
    const ULONGLONG b = std::stoull(get(contents(orders).at(1), "LookupId").text());
    CHECK(label_by_id(Opened{orders, MQ_RECEIVE_ACCESS}, from_b ? b : 0, action) == found);
    CHECK(labels(orders) == left);
}

TEST_CASE_METHOD(Books, "ITransaction commits and aborts, and an abort is counted") {
    const Opened queue{ledger, MQ_RECEIVE_ACCESS};
    auto transaction = begin_in_c();
    for (const char* label : {"one", "two"})
        REQUIRE_OK(put_in(ledger, Props{}.text(PROPID_M_LABEL, label), transaction));
    CHECK(labels(ledger) == none);
    CHECK_HR(transaction->Commit(TRUE, 0, 0), XACT_E_NOTSUPPORTED);
    CHECK_OK(transaction->Commit(FALSE, 0, 0));
    CHECK_HR(transaction->Abort(nullptr, FALSE, FALSE), MQ_ERROR_TRANSACTION_SEQUENCE);

    transaction = begin_in_c();
    REQUIRE_OK(take(queue, nullptr, transaction));
    CHECK_OK(transaction->Abort(nullptr, FALSE, FALSE));
    REQUIRE_OK(take(queue, nullptr, begin_in_c()));

    Props read;
    read.want({PROPID_M_ABORT_COUNT, PROPID_M_FIRST_IN_XACT, PROPID_M_LAST_IN_XACT})
        .bytes(PROPID_M_XACTID, Bytes(20));
    REQUIRE_OK(take(queue, read, MQ_SINGLE_MESSAGE));
    CHECK(read[PROPID_M_ABORT_COUNT] == "UI4 2");
    CHECK(read[PROPID_M_FIRST_IN_XACT] == "UI1 1");
    CHECK(read[PROPID_M_LAST_IN_XACT] == "UI1 0");
    const CAUB& id = read.at(PROPID_M_XACTID).caub;
    CHECK(get(only(ledger), "TransactionId") == Bytes(id.pElems, id.pElems + 20));
    CHECK_HR(take(Opened{orders, MQ_RECEIVE_ACCESS}, nullptr, begin_in_c()), MQ_ERROR_TRANSACTION_USAGE);
}

TEST_CASE_METHOD(Books, "A COM queue's Handle works in the C API, and a C transaction in Send") {
    const Queue queue = reader(orders);
    const auto handle = reinterpret_cast<QUEUEHANDLE>(static_cast<INT_PTR>(get(queue, "Handle").number()));
    CHECK(label_at(handle, MQ_ACTION_RECEIVE) == "a");
    REQUIRE_OK(queue->Close());
    CHECK(label_at(handle, MQ_ACTION_RECEIVE) == "MQ_ERROR_INVALID_HANDLE");

    const auto transaction = begin_in_c();
    send_labels(ledger, "mixed", Value{mqport::Variant{static_cast<IUnknown*>(transaction)}});
    CHECK(labels(ledger) == none);
    REQUIRE_OK(transaction->Commit(FALSE, XACTTC_SYNC, 0));
    CHECK(labels(ledger) == "mixed");
}

TEST_CASE_METHOD(Books, "A message moves to a subqueue and back") {
    const bool in_transaction = GENERATE(false, true);
    send_labels(ledger, "bad good", single);
    const Opened queue{ledger, MQ_RECEIVE_ACCESS}, aside{poison, MQ_MOVE_ACCESS};
    const ULONGLONG id = first_lookup_id(queue);
    advance(7s);
    if (in_transaction) {
        REQUIRE_OK(MQMoveMessage(queue, aside, id, begin_in_c()));
        CHECK(labels(ledger) == "bad good");
        const auto transaction = begin_in_c();
        REQUIRE_OK(MQMoveMessage(queue, aside, id, transaction));
        CHECK(labels(poison) == none);
        REQUIRE_OK(transaction->Commit(FALSE, 0, 0));
    } else {
        REQUIRE_OK(MQMoveMessage(queue, aside, id, nullptr));
    }
    CHECK(labels(ledger) == "good");
    CHECK(labels(poison) == "bad");
    CHECK_HR(MQMoveMessage(queue, aside, id, nullptr), MQ_ERROR_MESSAGE_NOT_FOUND);

    const Opened subqueue{poison, MQ_RECEIVE_ACCESS};
    REQUIRE_OK(MQMoveMessage(subqueue, Opened{ledger, MQ_MOVE_ACCESS}, first_lookup_id(subqueue), nullptr));
    Props read;
    read.want({PROPID_M_LAST_MOVE_TIME}).buffer(PROPID_M_LABEL, 9);
    REQUIRE_OK(
        MQReceiveMessageByLookupId(queue, id, MQ_LOOKUP_PEEK_CURRENT, read, nullptr, nullptr, nullptr));
    CHECK(read[PROPID_M_LABEL] == "bad");
    CHECK(read.at(PROPID_M_LAST_MOVE_TIME).ulVal == start_time + 7);
}

TEST_CASE_METHOD(Books, "A subqueue is made by opening it, and goes when empty and closed") {
    const Opened queue{ledger, MQ_RECEIVE_ACCESS};
    const auto subqueues = [] {
        Props info;
        info.want({PROPID_MGMT_QUEUE_SUBQUEUE_COUNT, PROPID_MGMT_QUEUE_SUBQUEUE_NAMES});
        must(MQMgmtGetInfo(nullptr, wide("QUEUE=" + ledger).c_str(), info));
        return info[PROPID_MGMT_QUEUE_SUBQUEUE_COUNT] + " " + info[PROPID_MGMT_QUEUE_SUBQUEUE_NAMES];
    };
    {
        const Opened aside{poison, MQ_MOVE_ACCESS};
        CHECK(subqueues() == "UI4 1 [poison]");
        const Opened other{orders, MQ_RECEIVE_ACCESS};
        CHECK_HR(MQMoveMessage(other, aside, first_lookup_id(other), nullptr), MQ_ERROR_INVALID_PARAMETER);
        CHECK_HR(MQMoveMessage(other, queue, first_lookup_id(other), nullptr), MQ_ERROR_ACCESS_DENIED);
    }
    CHECK(subqueues() == "UI4 0 []");
    CHECK_HR(try_open(poison, MQ_SEND_ACCESS), MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION);
    CHECK_HR(try_open(ledger + ";" + std::string(33, 'x'), MQ_MOVE_ACCESS), MQ_ERROR_ILLEGAL_FORMATNAME);
    CHECK_HR(try_create(".\\private$\\ledger;poison"), MQ_ERROR_ILLEGAL_QUEUE_PATHNAME);
}

TEST_CASE_METHOD(Books, "A subqueue's messages count against its queue's quota") {
    create(local("small"), false, {{"Quota", 1}});
    send(local("small"), {{"Body", Bytes(600)}});
    const Opened queue{local("small"), MQ_RECEIVE_ACCESS};
    REQUIRE_OK(
        MQMoveMessage(queue, Opened{local("small;aside"), MQ_MOVE_ACCESS}, first_lookup_id(queue), nullptr));
    send(local("small"), {{"Body", Bytes(600)}});
    CHECK(discarded("localmachine", MQMSG_CLASS_NACK_Q_EXCEED_QUOTA) == 1);
}

TEST_CASE_METHOD(Books, "A rejected message is acknowledged as such when its transaction commits") {
    send(ledger, tracked(MQMSG_ACKNOWLEDGMENT_FULL_RECEIVE, {{"Label", "no"}}), single);
    const Opened queue{ledger, MQ_RECEIVE_ACCESS};
    const ULONGLONG id = first_lookup_id(queue);
    CHECK_HR(MQMarkMessageRejected(queue, id), MQ_ERROR_MESSAGE_NOT_FOUND);
    const auto transaction = begin_in_c();
    CHECK(label_by_id(queue, id, MQ_LOOKUP_RECEIVE_ALLOW_PEEK, transaction) == "no");
    CHECK(label_by_id(queue, id, MQ_LOOKUP_PEEK_CURRENT) == "no");
    CHECK_OK(MQMarkMessageRejected(queue, id));
    CHECK(classes(admin).empty());
    REQUIRE_OK(transaction->Commit(FALSE, 0, 0));
    CHECK(classes(admin) == Classes{MQMSG_CLASS_NACK_RECEIVE_REJECTED});
    CHECK(labels(dead_transactions) == "no");
}

}  // namespace capi
