// MSMQManagement, MSMQApplication and MSMQCollection: [MC-MQAC] 3.2 to 3.5 and 3.15.
#include <set>

#include "lab.hpp"

namespace conformance {
namespace {

std::set<std::string> strings_in(const Value& array) {
    std::set<std::string> strings;
    for (const Value& element : array.elements()) strings.insert(element.text());
    return strings;
}

/// Leaves one transactional message unacknowledged, and gives the collection that EodGetSendInfo returns.
Collection sample_collection(Lab& lab) {
    lab.create(remote_orders, transactional);
    lab.withhold_order_acks("remotemachine");
    send_labels(remote_orders, "a", single);
    return send_info(manage(remote_orders));
}

std::vector<Value> enumerate(IMSMQCollection* collection) {
    Ptr<IUnknown> unknown;
    must(collection->_NewEnum(&unknown));
    const Ptr<IEnumVARIANT> enumerator{unknown};
    std::vector<Value> values;
    for (mqport::Variant next; enumerator->Next(1, next.put(), nullptr) == S_OK;) values.emplace_back(next);
    return values;
}

}  // namespace

TEST_CASE_METHOD(Lab, "Init needs exactly one name, and nothing works before it") {
    create(orders);
    send_labels(orders, "a");
    const Value path = ".\\private$\\orders";
    const Management management{CLSID_MSMQManagement};
    CHECK_HR(management->Init(nullptr, nullptr, nullptr), MQ_ERROR_INVALID_PARAMETER);
    CHECK_HR(management->Init(omitted.ptr(), omitted.ptr(), omitted.ptr()), MQ_ERROR_INVALID_PARAMETER);
    CHECK_HR(management->Init(nullptr, path.ptr(), Value{orders}.ptr()), MQ_ERROR_INVALID_PARAMETER);
    CHECK_HR(management->Init(nullptr, Value{"orders"}.ptr(), nullptr), MQ_ERROR_ILLEGAL_QUEUE_PATHNAME);
    CHECK_HR(management->Init(nullptr, nullptr, path.ptr()), MQ_ERROR_ILLEGAL_FORMATNAME);
    for (const char* member : {"FormatName", "Machine", "MessageCount", "ForeignStatus", "QueueType",
                               "IsLocal", "TransactionalStatus", "BytesInQueue", "JournalMessageCount",
                               "BytesInJournal", "EodGetReceiveInfo"})
        expect(management, {{member, failure(MQ_ERROR_UNINITIALIZED_OBJECT)}});
    REQUIRE_OK(management->Init(nullptr, path.ptr(), nullptr));
    expect(management, {{"FormatName", orders}, {"Machine", "localmachine"}, {"MessageCount", 1}});
}

TEST_CASE_METHOD(TwoComputers, "Machine says whose queue manager is asked") {
    create(remote_orders);
    send_labels(remote_orders, "a b");
    cut();
    send_labels(remote_orders, "c");
    for (const Property& name :
         Properties{{"FormatName", remote_orders}, {"Pathname", "remotemachine\\private$\\orders"}}) {
        const Management management{CLSID_MSMQManagement};
        CHECK(call(management, "Init", {"LOCALMACHINE"}, {name}) == empty);
        expect(management, {{"IsLocal", false}, {"MessageCount", 1}});
    }
    heal();
    const Management management{CLSID_MSMQManagement};
    CHECK(call(management, "Init", {"remotemachine", omitted, remote_orders}) == empty);
    expect(management, {{"IsLocal", true}, {"MessageCount", 3}, {"Machine", "remotemachine"}});
    CHECK_HR(try_manage("unheard-of", omitted, remote_orders), MQ_ERROR_MACHINE_NOT_FOUND);
}

TEST_CASE_METHOD(Lab, "Only a queue that is open or holds messages can be managed") {
    for (const auto& name : {orders, remote_orders})
        CHECK_HR(try_manage(omitted, omitted, name), MQ_ERROR_QUEUE_NOT_ACTIVE);
    create(orders);
    CHECK_HR(try_manage(omitted, omitted, orders), MQ_ERROR_QUEUE_NOT_ACTIVE);
    const Queue queue = reader(orders);
    const Management management = manage(orders);
    REQUIRE_OK(queue->Close());
    expect(management, {{"MessageCount", failure(MQ_ERROR_QUEUE_NOT_ACTIVE)}});
    send_labels(orders, "a");
    expect(management, {{"MessageCount", 1}});
}

TEST_CASE_METHOD(TwoComputers, "The kind of queue decides which interface is offered") {
    const Queue local_queue = reader(admin), sender = open(remote_orders, MQ_SEND_ACCESS);
    const Value unknown = failure(DISP_E_UNKNOWNNAME);
    for (const Management& management : {Management{CLSID_MSMQManagement}, manage(admin)}) {
        void* refused = &refused;
        CHECK_HR(management->QueryInterface(IID_IMSMQOutgoingQueueManagement, &refused), E_NOINTERFACE);
        CHECK(refused == nullptr);
        CHECK(dispid_of(Ptr<IMSMQQueueManagement>{management}, "JournalMessageCount") == 0x60030000);
        expect(management, {{"State", unknown}, {"EodGetSendInfo", unknown}});
    }
    const Management management = manage(remote_orders);
    void* refused = nullptr;
    CHECK_HR(management->QueryInterface(IID_IMSMQQueueManagement, &refused), E_NOINTERFACE);
    CHECK(dispid_of(Outgoing{management}, "State") == 0x60030000);
    expect(management, {{"JournalMessageCount", unknown}, {"EodGetSendInfo.Count", 11}});
}

TEST_CASE_METHOD(Lab, "A local queue's figures are live") {
    create(orders, transactional, {{"Journal", MQ_JOURNAL}});
    const Queue queue = reader(orders);
    const Management management = manage(orders);
    expect(management, {{"IsLocal", true}, {"QueueType", MQ_TYPE_PRIVATE}, {"ForeignStatus", 1}});
    expect(management, {{"TransactionalStatus", 0}, {"MessageCount", 0}, {"BytesInQueue", ui8(0)}});

    send(orders, {{"Body", Bytes(5000)}}, single);
    const std::uint64_t size = get(management, "BytesInQueue").big_number();
    CHECK((size > 5000 && size < 6000));
    send(orders, {{"Body", Bytes(5001)}, {"MaxTimeToReceive", 5}}, single);
    const Transaction transaction = begin();
    receive(queue, transaction);
    expect(management, {{"MessageCount", 2}, {"JournalMessageCount", 0}, {"BytesInJournal", ui8(0)}});
    REQUIRE_OK(commit(transaction));
    advance(5s);
    expect(management, {{"MessageCount", 0}, {"BytesInQueue", ui8(0)}});
    expect(management, {{"JournalMessageCount", 1}, {"BytesInJournal", ui8(size)}});
    expect(application(), {{"BytesInAllQueues", ui8(size)}});
}

TEST_CASE_METHOD(Lab, "Public, system and outgoing queues say what they are") {
    const std::string public_queue = "DIRECT=OS:localmachine\\orders";
    create(public_queue);
    const Queue held[] = {reader(public_queue), reader(dead_letters), open(remote_orders, MQ_SEND_ACCESS)};
    expect(manage_path(".\\orders"), {{"QueueType", MQ_TYPE_PUBLIC}, {"TransactionalStatus", 1}});
    expect(manage(dead_letters), {{"QueueType", MQ_TYPE_MACHINE}, {"IsLocal", true}});
    expect(manage(remote_orders), {{"IsLocal", false}, {"TransactionalStatus", 2}, {"ForeignStatus", 2}});
}

TEST_CASE_METHOD(TwoComputers, "An outgoing queue's State follows its link") {
    create(remote_orders);
    cut();
    const Queue sender = open(remote_orders, MQ_SEND_ACCESS);
    const Outgoing outgoing{manage(remote_orders)};
    expect(outgoing, {{"State", MQ_QUEUE_STATE_NONACTIVE}});
    send_labels(remote_orders, "a");
    expect(outgoing, {{"State", MQ_QUEUE_STATE_WAITING}, {"MessageCount", 1}});
    heal();
    expect(outgoing, {{"State", MQ_QUEUE_STATE_CONNECTED}, {"MessageCount", 0}});
    CHECK(get(outgoing, "NextHops").elements().size() == 1);

    const Application computer = application();
    REQUIRE_OK(computer->Disconnect());
    send_labels(remote_orders, "b");
    expect(computer, {{"IsConnected", false}});
    expect(outgoing, {{"State", MQ_QUEUE_STATE_DISCONNECTED}, {"MessageCount", 1}});
    REQUIRE_OK(computer->Connect());
    expect(computer, {{"IsConnected", true}});
    CHECK(labels(remote_orders) == "a b");
}

TEST_CASE_METHOD(TwoComputers, "Pause holds messages until Resume, and Tidy removes none") {
    create(remote_orders);
    const Queue sender = open(remote_orders, MQ_SEND_ACCESS);
    const Outgoing outgoing{manage(remote_orders)};
    REQUIRE_OK(outgoing->Pause());
    send_labels(remote_orders, "a b");
    send_labels(admin, "c");
    advance(1h);
    REQUIRE_OK(application()->Tidy());
    expect(outgoing, {{"State", MQ_QUEUE_STATE_ONHOLD}, {"MessageCount", 2}});
    CHECK(labels(remote_orders) == none);
    REQUIRE_OK(outgoing->Resume());
    expect(outgoing, {{"State", MQ_QUEUE_STATE_CONNECTED}, {"MessageCount", 0}});
    CHECK(labels(remote_orders) + labels(admin) == "a bc");
}

TEST_CASE_METHOD(TwoComputers, "The application lists its private and its active queues") {
    create(orders);
    create("DIRECT=OS:localmachine\\public");
    send_labels(orders, "a");
    cut();
    send_labels(remote_orders, "b");
    mqport::Variant active;
    REQUIRE_OK(application()->get_ActiveQueues(active.put()));
    CHECK(strings_in(Value{active}) == std::set{orders, remote_orders});
    const auto paths = strings_in(get(application(), "PrivateQueues"));
    CHECK(paths == std::set<std::string>{"localmachine\\private$\\admin", "localmachine\\private$\\orders"});
    for (const std::string& path : paths) CHECK_OK(try_open("DIRECT=OS:" + path, MQ_PEEK_ACCESS));
}

TEST_CASE_METHOD(TwoComputers, "An idle outgoing queue goes after five minutes, and its stream goes on") {
    create(remote_orders, transactional);
    send_labels(remote_orders, "a", single);
    const Outgoing outgoing{manage(remote_orders)};
    const std::uint64_t first_id = get(outgoing, "EodGetSendInfo.EodLastAck.SeqID").big_number();
    advance(299s);
    expect(outgoing, {{"MessageCount", 0}});
    advance(1s);
    CHECK_HR(try_manage(omitted, omitted, remote_orders), MQ_ERROR_QUEUE_NOT_ACTIVE);
    for (const char* method : {"Pause", "Resume", "EodResend", "EodGetSendInfo"})
        check_value(method, call(outgoing, method), failure(MQ_ERROR_QUEUE_NOT_ACTIVE));
    CHECK(get(application(), "ActiveQueues").elements().empty());

    send_labels(remote_orders, "b", single);
    CHECK(labels(remote_orders) == "a b");
    CHECK(get(outgoing, "EodGetSendInfo.EodLastAck.SeqID").big_number() > first_id);
}

TEST_CASE_METHOD(TwoComputers, "The application knows the computers by name and by GUID") {
    const Application computer = application();
    expect(
        computer,
        {{"Machine", "localmachine"}, {"IsDsEnabled", true}, {"DirectoryServiceServer", "\\\\localmachine"}});
    expect(computer,
           {{"MSMQVersionMajor", i2(4)}, {"MSMQVersionMinor", i2(1)}, {"MSMQVersionBuild", i2(6000)}});
    CHECK(call(computer, "MachineNameOfMachineId", {machine_id("LOCALMACHINE")}) == "localmachine");
    CHECK(machine_id("localmachine") != machine_id("remotemachine"));
    CHECK(call(computer, "MachineIdOfMachineName", {"unheard-of"}) == failure(MQ_ERROR_MACHINE_NOT_FOUND));
    create(remote_orders);
    put_all(computer, {{"Machine", "remotemachine"}});
    expect(computer, {{"MSMQVersionMajor", failure(MQ_ERROR_INVALID_PARAMETER)}});
    CHECK(strings_in(get(computer, "PrivateQueues")) ==
          std::set<std::string>{"remotemachine\\private$\\orders"});
}

TEST_CASE_METHOD(TwoComputers, "A collection is keyed by name") {
    const Collection collection = sample_collection(*this);
    const Value key = "EodNoAckCount";
    for (const Value& spelling : {key, Value{"eodnoackcount"}, key.by_reference()}) {
        mqport::Variant element;
        CHECK_OK(collection->Item(spelling.ptr(), element.put()));
        CHECK(Value{element} == 1);
    }
    for (const Value& wrong : {Value{"Unknown"}, Value{""}, Value{0}, Value{1}})
        CHECK(call(collection, "Item", {wrong}) == failure(MQ_ERROR_INVALID_PARAMETER));
    expect(collection, {{"Count", 11}, {"EodLastAck", null}, {"EodFirstNonAck.Count", 3}});

    for (const WORD flags : std::initializer_list<WORD>{DISPATCH_METHOD, DISPATCH_PROPERTYGET}) {
        DISPPARAMS parameters{key.ptr(), nullptr, 1, 0};
        mqport::Variant element;
        CHECK_OK(collection->Invoke(DISPID_VALUE, IID_NULL, 0, flags, &parameters, element.put(), nullptr,
                                    nullptr));
        CHECK(Value{element} == 1);
    }
}

TEST_CASE_METHOD(Lab, "A collection that was created directly is empty") {
    const Collection collection{CLSID_MSMQCollection};
    expect(collection, {{"Count", 0}, {"SeqNo", failure(MQ_ERROR_INVALID_PARAMETER)}});
    CHECK(enumerate(collection).empty());
}

TEST_CASE_METHOD(TwoComputers, "A collection enumerates its values in a stable order") {
    const Collection collection = sample_collection(*this);
    CHECK(dispid_of(collection, "_NewEnum") == DISPID_NEWENUM);
    CHECK(enumerate(collection).size() == 11);
    const Collection sequence{get(collection, "EodFirstNonAck").object()};
    const std::vector<Value> values = enumerate(sequence), expected{get(sequence, "SeqID"), 1, 0};
    CHECK(std::is_permutation(values.begin(), values.end(), expected.begin(), expected.end()));
    CHECK(enumerate(sequence) == values);
}

}  // namespace conformance
