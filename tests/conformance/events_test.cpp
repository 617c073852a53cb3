// MSMQEvent, its connection point, and EnableNotification: [MC-MQAC] 3.16 and 3.11.4.1.9.
#include <comkit/event_names.hpp>

#include "user_objects.hpp"

namespace conformance {
namespace {

struct Listening : Lab, Listener {
    const QueueInfo info = create(orders);
    Queue queue = reader(orders);

    /// What the next event says: its error, or S_OK for Arrived.
    Value outcome() const {
        const Heard heard = sink->next();
        return heard.id == (SUCCEEDED(heard.error) ? arrived : arrived_error) ? failure(heard.error) : null;
    }
    bool is_quiet() const {
        drain();
        return sink->untaken() == 0;
    }
};

const Value arrival = Value::of(VT_ERROR, S_OK);

}  // namespace

TEST_CASE_METHOD(Listening, "A notification fires once, and takes and reserves nothing", "[threads]") {
    REQUIRE_OK(arm(queue));
    CHECK(is_quiet());
    send_labels(orders, "a");
    const Heard heard = sink->next();
    CHECK(heard.id == arrived);
    CHECK(heard.queue == IUnknownPtr{queue}.GetInterfacePtr());
    CHECK(heard.cursor == MQMSG_FIRST);
    CHECK(heard.thread != std::this_thread::get_id());
    send_labels(orders, "b");
    CHECK(is_quiet());

    REQUIRE_OK(arm(queue));
    CHECK(outcome() == arrival);
    expect_reads(reader(orders), {{"Receive", "a"}, {"Receive", "b"}});
    expect_reads(queue, {{"Receive", nothing}});
}

TEST_CASE_METHOD(Listening, "Every version of the queue notifies", "[threads]") {
    send_labels(orders, "a");
    REQUIRE_OK(Ptr<IMSMQQueue> { queue } -> EnableNotification(event, nullptr, nullptr));
    REQUIRE_OK(Ptr<IMSMQQueue2> { queue } -> EnableNotification(event, nullptr, nullptr));
    REQUIRE_OK(Ptr<IMSMQQueue3> { queue } -> EnableNotification(event, nullptr, nullptr));
    REQUIRE(call(queue, "EnableNotification", {Ptr<IDispatch>{L"MSMQ.MSMQEvent"}}) == empty);
    REQUIRE(call(queue, "EnableNotification", {event}, {{"ReceiveTimeout", 0}}) == empty);
    for (int i = 0; i < 4; ++i) CHECK(outcome() == arrival);
    CHECK(is_quiet());
}

TEST_CASE_METHOD(Listening, "The cursor option moves the queue's cursor and is echoed", "[threads]") {
    send_labels(orders, "a b");
    REQUIRE_OK(arm(queue, MQMSG_NEXT));
    CHECK(outcome() == failure(MQ_ERROR_ILLEGAL_CURSOR_ACTION));
    for (const auto& [cursor, label] :
         {std::pair{MQMSG_CURRENT, "a"}, {MQMSG_NEXT, "b"}, {MQMSG_FIRST, "b"}}) {
        REQUIRE_OK(arm(queue, cursor));
        CHECK(sink->next().cursor == cursor);
        CHECK(read(queue, "PeekCurrent") == label);
    }
    REQUIRE_OK(arm(queue, MQMSG_NEXT));
    CHECK(is_quiet());
    send_labels(orders, "c");
    CHECK(outcome() == arrival);
    CHECK(read(queue, "ReceiveCurrent") == "c");
}

TEST_CASE_METHOD(Listening, "A refused EnableNotification fires nothing", "[threads]") {
    send_labels(orders, "a");
    for (const Value& cursor : {Value{3}, Value{-1}, Value{"first"}})
        CHECK_HR(arm(queue, cursor), E_INVALIDARG);
    CHECK_HR(arm(queue, omitted, "soon"), E_INVALIDARG);
    CHECK_HR(queue->EnableNotification(nullptr, nullptr, nullptr), E_INVALIDARG);
    CHECK_HR(arm(open(orders, MQ_SEND_ACCESS)), MQ_ERROR_ACCESS_DENIED);
    CHECK_HR(arm(Queue{CLSID_MSMQQueue}), OLE_E_BLANK);
    must(queue->Close());
    CHECK_HR(arm(queue), MQ_ERROR_INVALID_HANDLE);
    CHECK(is_quiet());
    const Queue peeker = reader(orders, MQ_PEEK_ACCESS);
    REQUIRE_OK(arm(peeker));
    CHECK(outcome() == arrival);
}

TEST_CASE_METHOD(Listening, "A timeout is reported as an error", "[threads]") {
    REQUIRE_OK(arm(queue, MQMSG_CURRENT, 0));
    const Heard heard = sink->next();
    CHECK(heard.id == arrived_error);
    CHECK_HR(heard.error, MQ_ERROR_IO_TIMEOUT);
    CHECK(heard.cursor == MQMSG_CURRENT);

    REQUIRE_OK(arm(queue, omitted, 5000));
    advance(4999ms);
    CHECK(is_quiet());
    advance(1ms);
    CHECK(outcome() == failure(MQ_ERROR_IO_TIMEOUT));
}

TEST_CASE_METHOD(Listening, "Closing or deleting the queue ends a notification", "[threads]") {
    const Queue other = reader(orders);
    REQUIRE_OK(arm(queue));
    REQUIRE_OK(arm(other));
    must(queue->Close());
    CHECK(outcome() == failure(MQ_ERROR_OPERATION_CANCELLED));
    must(info->Delete());
    CHECK(outcome() == failure(MQ_ERROR_QUEUE_DELETED));
}

TEST_CASE_METHOD(Listening, "Releasing an armed queue closes it and fires nothing", "[threads]") {
    REQUIRE_OK(arm(queue));
    queue = nullptr;
    CHECK_OK(try_open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE));
    send_labels(orders, "a");
    CHECK(is_quiet());
    event = nullptr;
    point = nullptr;
    CHECK(sink->references() == 1);
}

TEST_CASE_METHOD(Listening, "One event serves many queues and many sinks", "[threads]") {
    create(admin);
    const Queue second_queue = reader(admin);
    const ComPtr<Sink> thrower{new Sink}, last{new Sink};
    thrower->handler = [](const Queue&) { throw _com_error{E_FAIL}; };
    DWORD unused = 0;
    must(point->Advise(thrower.get(), &unused));
    must(point->Advise(last.get(), &unused));
    must(arm(queue));
    must(arm(second_queue));
    send_labels(admin, "a");
    for (const auto& each : {sink, last})
        CHECK(each->next().queue == IUnknownPtr{second_queue}.GetInterfacePtr());
    must(point->Unadvise(cookie));
    send_labels(orders, "b");
    CHECK(last->next().queue == IUnknownPtr{queue}.GetInterfacePtr());
    CHECK(is_quiet());
}

TEST_CASE_METHOD(Listening, "A handler can receive, reply and arm again", "[threads]") {
    create(admin);
    sink->handler = [&](const Queue& source) {
        send(admin, receive(source));
        must(arm(source));
    };
    must(arm(queue));
    send_labels(orders, "a b c d e");
    for (int i = 0; i < 5; ++i) CHECK(outcome() == arrival);
    CHECK(labels(admin) == "a b c d e");
    must(point->Unadvise(cookie));
}

TEST_CASE_METHOD(Listening, "A handler can close the queue and release everything", "[threads]") {
    const bool closes = GENERATE(true, false);
    const ComPtr<Sink> dropped{new Sink};
    DWORD dropped_cookie = 0;
    must(point->Advise(dropped.get(), &dropped_cookie));
    sink->handler = [&](const Queue& source) {
        if (closes) must(source->Close());
        must(point->Unadvise(cookie));
        must(point->Unadvise(dropped_cookie));
        queue = nullptr;
        event = nullptr;
        point = nullptr;
    };
    must(arm(queue));
    send_labels(orders, "a");
    CHECK(outcome() == arrival);
    drain();
    CHECK(dropped->untaken() == 0);
    CHECK(sink->references() == 1);
    CHECK_OK(try_open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE));
}

TEST_CASE_METHOD(Listening, "A queue can be released while its event is on its way", "[threads]") {
    send_labels(orders, "a");
    for (int i = 0; i < 200; ++i) must(arm(reader(orders)));
    queue = nullptr;
    drain();
    CHECK_OK(try_open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE));
}

TEST_CASE_METHOD(Listening, "The connection point refuses what it cannot connect") {
    const IConnectionPointContainerPtr container{event};
    IConnectionPointPtr other;
    CHECK_HR(container->FindConnectionPoint(IID_IDispatch, &other), CONNECT_E_NOCONNECTION);
    DWORD refused = 99;
    CHECK_HR(point->Advise(queue, &refused), CONNECT_E_CANNOTCONNECT);
    CHECK(refused == 0);
    CHECK_HR(point->Unadvise(cookie + 1), CONNECT_E_NOCONNECTION);
    CHECK_OK(point->Unadvise(cookie));
    CHECK_HR(point->Unadvise(cookie), CONNECT_E_NOCONNECTION);
    for (const HRESULT result :
         {container->FindConnectionPoint(DIID__DMSMQEventEvents, nullptr),
          container->EnumConnectionPoints(nullptr), point->GetConnectionInterface(nullptr),
          point->GetConnectionPointContainer(nullptr), point->EnumConnections(nullptr),
          point->Advise(nullptr, &refused), point->Advise(sink.get(), nullptr)})
        CHECK_HR(result, E_POINTER);
    CHECK(sink->references() == 1);
}

TEST_CASE_METHOD(Listening, "A host can discover the events and their connections") {
    IEnumConnectionPointsPtr points;
    must(IConnectionPointContainerPtr { event } -> EnumConnectionPoints(&points));
    IConnectionPointPtr found, beyond;
    REQUIRE_OK(points->Next(1, &found, nullptr));
    CHECK_HR(points->Next(1, &beyond, nullptr), S_FALSE);
    IID events{};
    must(found->GetConnectionInterface(&events));
    CHECK(events == DIID__DMSMQEventEvents);
    IConnectionPointContainerPtr container;
    must(found->GetConnectionPointContainer(&container));
    CHECK(IUnknownPtr{container} == IUnknownPtr{event});

    const Ptr<mqport::IEventNames> names{found};
    mqport::Bstr name;
    must(names->GetEventName(arrived_error, name.put()));
    CHECK(name.view() == L"ArrivedError");
    CHECK_HR(names->GetEventName(2, name.put()), DISP_E_MEMBERNOTFOUND);

    IEnumConnectionsPtr connections, copy;
    must(found->EnumConnections(&connections));
    must(found->Unadvise(cookie));
    must(connections->Clone(&copy));
    CHECK_OK(connections->Skip(1));
    CHECK_HR(connections->Skip(1), S_FALSE);
    CONNECTDATA data[2]{};
    ULONG fetched = 0;
    CHECK_HR(copy->Next(2, data, &fetched), S_FALSE);
    REQUIRE(fetched == 1);
    CHECK(data[0].dwCookie == cookie);
    CHECK(ComPtr<IUnknown>::adopt(data[0].pUnk).get() == sink.get());
}

}  // namespace conformance
