// Bad calls get their HRESULT and an explanation, and change nothing.
// See "Rules for every object" in docs/objects.md.
#include "lab.hpp"

namespace conformance {

TEST_CASE_METHOD(TwoComputers, "A null result pointer is refused, and takes no message") {
    const QueueInfo info = create(orders);
    send_labels(orders, "a");
    const Message queued = only(orders);
    const Value id = get(queued, "LookupId");
    const Queue queue = reader(orders), sender = open(remote_orders, MQ_SEND_ACCESS);
    const Ptr<IMSMQQueueManagement> local_queue{manage(orders)};
    const Outgoing outgoing{manage(remote_orders)};
    const Collection collection = send_info(outgoing);
    mqport::Variant element;
    const HRESULT results[] = {
        queued->get_Priority(nullptr),
        queued->get_Label(nullptr),
        queued->get_Body(nullptr),
        queued->get_Id(nullptr),
        queued->get_IsAuthenticated2(nullptr),
        queued->get_Destination(nullptr),
        queued->get_AdminQueueInfo_v1(nullptr),
        info->get_FormatName(nullptr),
        info->get_Quota(nullptr),
        info->Open(MQ_PEEK_ACCESS, MQ_DENY_NONE, nullptr),
        queue->get_QueueInfo(nullptr),
        queue->Receive(nullptr, nullptr, nullptr, nullptr, nullptr, nullptr),
        queue->Receive_v1(nullptr, nullptr, nullptr, nullptr, nullptr),
        queue->ReceiveCurrent(nullptr, nullptr, nullptr, nullptr, nullptr, nullptr),
        queue->PeekCurrent(nullptr, nullptr, nullptr, nullptr, nullptr),
        queue->ReceiveByLookupId(*id.ptr(), nullptr, nullptr, nullptr, nullptr, nullptr),
        queue->ReceiveFirstByLookupId(nullptr, nullptr, nullptr, nullptr, nullptr),
        local_queue->get_MessageCount(nullptr),
        local_queue->EodGetReceiveInfo(nullptr),
        outgoing->get_State(nullptr),
        outgoing->EodGetSendInfo(nullptr),
        collection->Item(Value{"EodLastAck"}.ptr(), nullptr),
        collection->Item(nullptr, element.put()),
        collection->get_Count(nullptr),
        collection->_NewEnum(nullptr),
        application()->get_PrivateQueues(nullptr),
        begin()->get_ITransaction(nullptr),
        Destination{CLSID_MSMQDestination} -> get_IsOpen(nullptr),
        Ptr<IMSMQTransactionDispenser3>{CLSID_MSMQTransactionDispenser} -> BeginTransaction(nullptr),
    };
    for (const HRESULT& result : results) {
        CAPTURE(&result - results);
        CHECK_HR(result, E_INVALIDARG);
    }
    expect_reads(queue, {{"PeekNext", failure(MQ_ERROR_ILLEGAL_CURSOR_ACTION)}, {"Receive", "a"}});
}

TEST_CASE_METHOD(Lab, "A VARIANT of the wrong type is refused, and changes nothing") {
    const Value wrong = GENERATE(Value{"words"}, Value{mqport::Variant{mqport::SafeArray{VT_BSTR, 2}}});
    CAPTURE(wrong);
    const Value invalid = failure(E_INVALIDARG);
    create(orders, transactional);
    send_labels(orders, "a", single);
    const Queue queue = reader(orders);
    for (const char* name : {"Transaction", "WantDestinationQueue", "WantBody", "ReceiveTimeout"})
        check_value(name, call(queue, "Receive", {}, {{name, wrong}}), invalid);
    CHECK(read(queue, "ReceiveByLookupId", {wrong}) == invalid);
    for (const Value& transaction : {wrong, Value{4}, Value{queue}})
        CHECK_HR(try_send(orders, message(), transaction), E_INVALIDARG);
    CHECK_HR(message()->Send(queue_info(orders), single.ptr()), E_INVALIDARG);
    CHECK(labels(orders) == "a");

    CHECK(call(path_info(".\\private$\\other"), "Create", {wrong}) == invalid);
    CHECK_HR(try_open(local("other"), MQ_SEND_ACCESS), MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK_HR(try_manage(omitted, omitted, Bytes{1}), E_INVALIDARG);
    for (const char* name : {"CorrelationId", "Extension", "SenderCertificate"}) {
        const Message subject = message({{name, Bytes(20, 1)}});
        CHECK_HR(put(subject, name, wrong), E_INVALIDARG);
        expect(subject, {{name, Bytes(20, 1)}});
    }
}

TEST_CASE_METHOD(Lab, "A refused Send leaves its transaction usable") {
    create(orders, transactional);
    const Transaction transaction = begin();
    const Message too_large = message({{"Body", Bytes(0x400000)}, {"MaxTimeToReceive", 1}});
    CHECK_HR(try_send(orders, too_large, transaction), MQ_ERROR_INSUFFICIENT_RESOURCES);
    send(orders, message(), transaction);
    CHECK_HR(try_send(orders, too_large, transaction), MQ_ERROR_INSUFFICIENT_RESOURCES);
    REQUIRE_OK(commit(transaction));
    expect(only(orders),
           {{"MaxTimeToReceive", -1}, {"IsFirstInTransaction2", true}, {"IsLastInTransaction2", true}});
}

TEST_CASE_METHOD(Lab, "What is not implemented is refused") {
    create(orders);
    CHECK_HR(try_send(orders, message({{"AuthLevel", 1}})), MQ_ERROR_NO_INTERNAL_USER_CERT);
    CHECK_HR(try_send(orders, message({{"PrivLevel", 1}})), MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED);
    expect(Ptr<IDispatch>{CLSID_MSMQCoordinatedTransactionDispenser},
           {{"BeginTransaction", failure(MQ_ERROR_DTC_CONNECT)}});
    CHECK(labels(orders) == none);

    CHECK_HR(message()->AttachCurrentSecurityContext(), MQ_ERROR_NO_INTERNAL_USER_CERT);
    CHECK_HR(message()->AttachCurrentSecurityContext2(), MQ_ERROR_NO_INTERNAL_USER_CERT);
    CHECK_HR(application()->RegisterCertificate(nullptr, nullptr), MQ_ERROR_UNSUPPORTED_OPERATION);
    expect(queue_info(orders), {{"Security", failure(E_NOTIMPL)}});
    expect(Destination{CLSID_MSMQDestination}, {{"IADs", failure(E_NOTIMPL)}});
}

TEST_CASE_METHOD(Lab, "Error text names the queue or the value") {
    const QueueInfo info = create(orders, false, {{"Quota", 1}});
    const Queue sole = open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE);
    const Queue closed = open(orders, MQ_SEND_ACCESS), sender = open(orders, MQ_SEND_ACCESS);
    must(closed->Close());
    set_strict("localmachine");
    const auto check_text = [](HRESULT result, const std::string& part) {
        const std::string text = error_text(result);
        CAPTURE(text, part);
        CHECK(mentions(text, part));
        SetErrorInfo(0, nullptr);
    };
    const std::string path = "private$\\orders";
    check_text(try_open(local("missing"), MQ_SEND_ACCESS), "private$\\missing");
    check_text(try_open(orders, MQ_RECEIVE_ACCESS), path);
    check_text(try_open("DIRECT=XX:nonsense", MQ_SEND_ACCESS), "DIRECT=XX:nonsense");
    check_text(try_create(".\\private$\\orders"), path);
    check_text(try_create(L".\\private$\\größe;\U0001F4E6"), "größe;\U0001F4E6");
    check_text(message()->Send(sole, nullptr), path);
    check_text(message()->Send(closed, nullptr), path);
    check_text(try_send(orders, message(), single), path);
    check_text(try_send(orders, message({{"Body", Bytes(2000)}})), path);
    check_text(try_manage(omitted, omitted, remote_orders), "remotemachine\\private$\\orders");
    check_text(try_manage("unheard-of", omitted, orders), "unheard-of");
    check_text(message()->put_Priority(256), "256");
    must(info->Delete());
    check_text(sole->Purge(), path);
}

}  // namespace conformance
