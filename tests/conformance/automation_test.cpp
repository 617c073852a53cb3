// The objects as COM sees them: interface versions, identity, activation and IDispatch.
// See [MC-MQAC] Appendix A; idl/mqoa.idl says where the Windows SDK is followed instead.
#include "lab.hpp"

namespace conformance {
namespace {

static_assert(sizeof(LONG) == 4 && sizeof(HRESULT) == 4);

/// Creates a queue, sends in a transaction and receives, through the vtables of one version.
template <class IInfo, class IQueue, class IMessage, class IDispenser, class ITransactionVersion>
void round_trip() {
    constexpr bool is_first = std::is_same_v<IQueue, IMSMQQueue>;
    const Ptr<IInfo> info{CLSID_MSMQQueueInfo};
    must(info->put_PathName(_bstr_t{L".\\private$\\orders"}));
    must(info->Create(Value{transactional}.ptr(), nullptr));
    Ptr<IQueue> sender, receiver;
    must(info->Open(MQ_SEND_ACCESS, MQ_DENY_NONE, &sender));
    must(info->Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE, &receiver));
    Ptr<ITransactionVersion> transaction;
    must(Ptr<IDispenser> { CLSID_MSMQTransactionDispenser } -> BeginTransaction(&transaction));

    const Ptr<IMessage> sent{CLSID_MSMQMessage};
    must(sent->put_Body(_variant_t{L"text"}));
    must(sent->put_MaxTimeToReceive(30));
    must(sent->putref_ResponseQueueInfo(info));
    must(sent->Send(sender, Value{transaction}.ptr()));
    must(commit(transaction));

    Ptr<IMessage> received;
    const Value at_once = 0;
    if constexpr (is_first) {
        must(receiver->Receive(single.ptr(), nullptr, nullptr, at_once.ptr(), &received));
    } else {
        must(receiver->Receive(single.ptr(), nullptr, nullptr, at_once.ptr(), nullptr, &received));
    }
    long seconds = 0;
    mqport::Variant body;
    Ptr<IInfo> reply_to;
    must(received->get_MaxTimeToReceive(&seconds));
    must(received->get_Body(body.put()));
    must(received->get_ResponseQueueInfo(&reply_to));
    check_value("MaxTimeToReceive", static_cast<LONG>(seconds), 30);
    check_value("Body", Value{body}, "text");
    expect(reply_to, {{"FormatName", orders}});
    must(info->Delete());
}

Ptr<IUnknown> query(IUnknown* object, const IID& interface_id) {
    void* found = nullptr;
    must(object->QueryInterface(interface_id, &found));
    return {static_cast<IUnknown*>(found), false};
}

HRESULT invoke(IDispatch* object, DISPID member, WORD flags, DISPPARAMS parameters, VARIANT* result = nullptr,
               EXCEPINFO* exception = nullptr) {
    return object->Invoke(member, IID_NULL, 0, flags, &parameters, result, exception, nullptr);
}

}  // namespace

TEST_CASE_METHOD(Lab, "A message makes the round trip in each interface version") {
    round_trip<IMSMQQueueInfo, IMSMQQueue, IMSMQMessage, IMSMQTransactionDispenser, IMSMQTransaction>();
    round_trip<IMSMQQueueInfo2, IMSMQQueue2, IMSMQMessage2, IMSMQTransactionDispenser2, IMSMQTransaction2>();
    round_trip<IMSMQQueueInfo3, IMSMQQueue3, IMSMQMessage3, IMSMQTransactionDispenser3, IMSMQTransaction3>();
    round_trip<IMSMQQueueInfo4, IMSMQQueue4, IMSMQMessage4, IMSMQTransactionDispenser3, IMSMQTransaction3>();
}

TEST_CASE_METHOD(Lab, "The version 1 reads work on the later interfaces") {
    create(orders);
    send_labels(orders, "a b c");
    expect_reads(reader(orders), {{"Peek_v1", "a"},
                                  {"PeekCurrent_v1", "a"},
                                  {"PeekNext_v1", "b"},
                                  {"ReceiveCurrent_v1", "b"},
                                  {"Receive_v1", "a"}});
}

TEST_CASE_METHOD(Lab, "A name's DISPID changes with its version, and versions are siblings") {
    const Queue queue{CLSID_MSMQQueue};
    CHECK(dispid_of(queue, "Receive_v1") == 0x60020006);
    CHECK(dispid_of(queue, "Receive") == 0x6002000D);
    CHECK(dispid_of(message(), "ResponseQueueInfo_v1") == 4);
    CHECK(dispid_of(message(), "ResponseQueueInfo") == 44);
    STATIC_REQUIRE(!std::is_base_of_v<IMSMQMessage3, IMSMQMessage4>);
    STATIC_REQUIRE(!std::is_base_of_v<IMSMQQueue, IMSMQQueue2>);
    STATIC_REQUIRE(std::is_base_of_v<IMSMQTransaction2, IMSMQTransaction3>);
}

TEST_CASE("Constants have the values of the Windows headers") {
    const std::pair<LONG, ULONG> constants[] = {
        {MQ_ERROR_ILLEGAL_OPERATION, 0xC00E0064},
        {MQ_ERROR_MESSAGE_NOT_FOUND, 0xC00E0088},
        {MQ_ERROR_OPERATION_CANCELLED, 0xC00E0008},
        {E_INVALIDARG, 0x80070057},
        {E_POINTER, 0x80004003},
        {MQ_MAX_MSG_LABEL_LEN, 249},
        {MQ_NO_TRANSACTION, 0},
        {MQ_SINGLE_MESSAGE, 3},
    };
    for (const auto& constant : constants) CHECK(static_cast<ULONG>(constant.first) == constant.second);
    CLSID destination{};
    REQUIRE_OK(CLSIDFromString(L"{EBA96B18-2168-11D3-898C-00E02C074F6B}", &destination));
    CHECK(IsEqualGUID(destination, CLSID_MSMQDestination));
}

TEST_CASE_METHOD(Lab, "Every interface of an object leads to the others and to one identity") {
    struct Class {
        const wchar_t* prog_id;
        std::vector<IID> interfaces;
    };
    const Class classes[] = {
        {L"MSMQ.MSMQMessage", {IID_IMSMQMessage, IID_IMSMQMessage2, IID_IMSMQMessage3, IID_IMSMQMessage4}},
        {L"MSMQ.MSMQQueue.1", {IID_IMSMQQueue, IID_IMSMQQueue2, IID_IMSMQQueue3, IID_IMSMQQueue4}},
        {L"msmq.msmqqueueinfo",
         {IID_IMSMQQueueInfo, IID_IMSMQQueueInfo2, IID_IMSMQQueueInfo3, IID_IMSMQQueueInfo4}},
        {L"MSMQ.MSMQDestination", {IID_IMSMQDestination, IID_IMSMQPrivateDestination}},
        {L"MSMQ.MSMQTransaction", {IID_IMSMQTransaction, IID_IMSMQTransaction2, IID_IMSMQTransaction3}},
        {L"MSMQ.MSMQTransactionDispenser",
         {IID_IMSMQTransactionDispenser, IID_IMSMQTransactionDispenser2, IID_IMSMQTransactionDispenser3}},
        {L"MSMQ.MSMQApplication", {IID_IMSMQApplication, IID_IMSMQApplication2, IID_IMSMQApplication3}},
        {L"MSMQ.MSMQManagement", {IID_IMSMQManagement, IID_IMSMQQueueManagement}},
    };
    for (Class coclass : classes) {
        CAPTURE(Value{coclass.prog_id});
        CLSID id{};
        REQUIRE_OK(CLSIDFromProgID(coclass.prog_id, &id));
        Ptr<IUnknown> identity{id};
        coclass.interfaces.insert(coclass.interfaces.end(), {IID_IDispatch, IID_ISupportErrorInfo});
        for (const IID& from : coclass.interfaces)
            for (const IID& to : coclass.interfaces)
                CHECK(query(query(query(identity, from), to), IID_IUnknown).GetInterfacePtr() ==
                      identity.GetInterfacePtr());
        CHECK_OK(Ptr<ISupportErrorInfo> { identity } -> InterfaceSupportsErrorInfo(coclass.interfaces[0]));

        void* other = &other;
        CHECK_HR(identity->QueryInterface(IID_IMSMQCollection, &other), E_NOINTERFACE);
        CHECK(other == nullptr);
        CHECK_HR(identity->QueryInterface(IID_IUnknown, nullptr), E_POINTER);
        CHECK(identity.Detach()->Release() == 0);
    }
}

TEST_CASE_METHOD(Lab, "IDispatch takes names in any case, and named and omitted arguments") {
    const QueueInfo info = path_info(".\\private$\\orders");
    CHECK(call(info, "CREATE", {omitted, true}) == empty);
    expect(info, {{"istransactional2", false}, {"ISWORLDREADABLE2", true}});
    const Value sender = call(info, "open", {}, {{"sharemode", MQ_DENY_NONE}, {"ACCESS", MQ_SEND_ACCESS}});
    CHECK(call(message({{"lAbEl", "a"}, {"BODY", 1}}), "send", {}, {{"destinationqueue", sender}}) == empty);
    const Value receiver = call(info, "Open", {MQ_RECEIVE_ACCESS}, {{"ShareMode", MQ_DENY_NONE}});
    const Value received = call(receiver.object(), "receive", {omitted, true}, {{"wantbody", false}});
    expect(received.object(), {{"Label", "a"}, {"Body", empty}, {"Destination.FormatName", orders}});
}

TEST_CASE_METHOD(Lab, "IDispatch coerces arguments, and reports those it cannot use") {
    const Message subject = message();
    const Value five = 5;
    for (const Value& value : {i2(5), real(5.2), Value{"5"}, five.by_reference()})
        expect(message({{"Priority", value}, {"Label", 12}}), {{"Priority", 5}, {"Label", "12"}});
    CHECK_HR(put(subject, "Priority", "high"), DISP_E_TYPEMISMATCH);
    CHECK_HR(put(subject, "Priority", null), DISP_E_TYPEMISMATCH);
    CHECK_HR(put(subject, "Priority", real(1e12)), DISP_E_OVERFLOW);
    CHECK_HR(put(subject, "AdminQueueInfo", message()), DISP_E_TYPEMISMATCH);
    CHECK_HR(put(subject, "Colour", 1), DISP_E_UNKNOWNNAME);
    CHECK_HR(invoke(subject, 12345, DISPATCH_PROPERTYGET, {}), DISP_E_MEMBERNOTFOUND);
    expect(subject, {{"Priority", 3}, {"AdminQueueInfo", nothing}});

    const QueueInfo info = create(orders);
    CHECK(call(info, "Open", {MQ_SEND_ACCESS, 0, 0}) == failure(DISP_E_BADPARAMCOUNT));
    CHECK(call(info, "Open", {MQ_SEND_ACCESS}) == failure(DISP_E_BADPARAMCOUNT));
    CHECK(call(info, "Open", {MQ_SEND_ACCESS}, {{"Mode", 0}}) == failure(DISP_E_UNKNOWNNAME));
}

TEST_CASE_METHOD(Lab, "The default members are Body, Handle and QueueGuid") {
    const QueueInfo info = create("DIRECT=OS:localmachine\\orders");
    const Message subject = message();
    const Value body = "text";
    DISPID put_id = DISPID_PROPERTYPUT;
    REQUIRE_OK(invoke(subject, DISPID_VALUE, DISPATCH_PROPERTYPUT, {body.ptr(), &put_id, 1, 1}));
    expect(subject, {{"Body", body}});
    for (const auto& [name, object] :
         Properties{{"Body", subject}, {"QueueGuid", info}, {"Handle", reader(dead_letters)}}) {
        mqport::Variant result;
        must(invoke(object.object(), DISPID_VALUE, DISPATCH_PROPERTYGET, {}, result.put()));
        expect(object.object(), {{name, Value{result}}});
    }
}

TEST_CASE_METHOD(Lab, "A failure through IDispatch fills EXCEPINFO") {
    const QueueInfo info = queue_info(local("missing"));
    const DISPID refresh = dispid_of(info, "Refresh");
    EXCEPINFO exception{};
    REQUIRE_HR(invoke(info, refresh, DISPATCH_METHOD, {}, nullptr, &exception), DISP_E_EXCEPTION);
    const _bstr_t source{exception.bstrSource, false}, description{exception.bstrDescription, false};
    SysFreeString(exception.bstrHelpFile);
    CHECK_HR(exception.scode, MQ_ERROR_QUEUE_NOT_FOUND);
    CHECK(exception.wCode == 0);
    CHECK(source.length() != 0);
    CHECK(mentions(static_cast<const char*>(description), "private$\\missing"));
}

}  // namespace conformance
