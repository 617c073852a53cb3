// A tour of mqport: an MSMQ COM client, written as it would be for Windows.
// The Sandbox supplies a second computer, its network and a clock that need not be waited for.
#include <comdef.h>
#include <mqoai.h>
#include <windows.h>

#include <chrono>
#include <cstdio>
#include <exception>
#include <mqport/testing.hpp>

namespace {

using mqport::testing::Sandbox;

void check(HRESULT hr) {
    if (SUCCEEDED(hr)) return;
    IErrorInfo* details = nullptr;
    GetErrorInfo(0, &details);
    throw _com_error(hr, details);
}

IMSMQQueueInfo3Ptr create_queue(const wchar_t* path, bool transactional = false) {
    IMSMQQueueInfo3Ptr info;
    check(CoCreateInstance(CLSID_MSMQQueueInfo, nullptr, CLSCTX_ALL, IID_PPV_ARGS(&info)));
    check(info->put_PathName(_bstr_t(path)));
    _variant_t is_transactional(transactional);
    check(info->Create(&is_transactional, &vtMissing));
    return info;
}

IMSMQQueue3Ptr open_queue(IMSMQQueueInfo3* info, MQACCESS access) {
    IMSMQQueue3Ptr queue;
    check(info->Open(access, MQ_DENY_NONE, &queue));
    return queue;
}

IMSMQMessage3Ptr new_message(const wchar_t* label) {
    IMSMQMessage3Ptr message;
    check(message.CreateInstance(L"MSMQ.MSMQMessage"));
    check(message->put_Label(_bstr_t(label)));
    return message;
}

// Both give a null pointer if the queue is empty.
IMSMQMessage3Ptr receive(IMSMQQueueInfo3* info) {
    _variant_t want_destination(true), timeout(0L);
    IMSMQMessage3Ptr message;
    check(open_queue(info, MQ_RECEIVE_ACCESS)
              ->Receive(&vtMissing, &want_destination, &vtMissing, &timeout, &vtMissing, &message));
    return message;
}

IMSMQMessage3Ptr peek(IMSMQQueueInfo3* info) {
    _variant_t timeout(0L);
    IMSMQMessage3Ptr message;
    check(open_queue(info, MQ_PEEK_ACCESS)->Peek(&vtMissing, &vtMissing, &timeout, &vtMissing, &message));
    return message;
}

_bstr_t label_of(const IMSMQMessage3Ptr& message) {
    _bstr_t label;
    check(message->get_Label(label.GetAddress()));
    return label;
}

long class_of(const IMSMQMessage3Ptr& message) {
    long message_class = 0;
    check(message->get_MsgClass(&message_class));
    return message_class;
}

long time_left(const IMSMQMessage3Ptr& message) {
    long seconds = 0;
    check(message->get_MaxTimeToReceive(&seconds));
    return seconds;
}

template <class QueueInfoOrDestination>
_bstr_t format_name_of(const QueueInfoOrDestination& named) {
    _bstr_t name;
    check(named->get_FormatName(name.GetAddress()));
    return name;
}

_variant_t item(const IMSMQCollectionPtr& collection, const wchar_t* key) {
    _variant_t index(key), value;
    check(collection->Item(&index, &value));
    return value;
}

const char* narrow(const _bstr_t& text) { return text; }

void send_and_receive() {
    std::puts("1. Send and receive");
    const IMSMQQueueInfo3Ptr orders = create_queue(L".\\private$\\orders");
    const IMSMQMessage3Ptr sent = new_message(L"order 1");
    check(sent->put_Body(_variant_t(L"two teas")));
    check(sent->Send(open_queue(orders, MQ_SEND_ACCESS), &vtMissing));
    std::printf("   sent to %s\n", narrow(format_name_of(orders)));

    const IMSMQMessage3Ptr received = receive(orders);
    _variant_t body;
    check(received->get_Body(&body));
    std::printf("   received \"%s\": %s\n", narrow(label_of(received)), narrow(_bstr_t(body)));
}

void watch_a_message_expire(Sandbox& sandbox, IMSMQQueueInfo3* admin) {
    std::puts("\n2. MaxTimeToReceive: a message that nobody receives within 30 seconds");
    const IMSMQQueueInfo3Ptr quotes = create_queue(L".\\private$\\quotes");
    const IMSMQMessage3Ptr sent = new_message(L"quote");
    check(sent->put_MaxTimeToReceive(30));
    check(sent->put_Journal(MQMSG_DEADLETTER));
    check(sent->put_Ack(MQMSG_ACKNOWLEDGMENT_NACK_RECEIVE));
    check(sent->putref_AdminQueueInfo(admin));
    check(sent->Send(open_queue(quotes, MQ_SEND_ACCESS), &vtMissing));

    int elapsed = 0;
    while (const IMSMQMessage3Ptr waiting = peek(quotes)) {
        std::printf("   after %d s: %ld s left\n", elapsed, time_left(waiting));
        sandbox.advance(std::chrono::seconds(10));
        elapsed += 10;
    }
    std::printf("   after %d s: gone\n", elapsed);

    const IMSMQQueueInfo3Ptr dead_letters(CLSID_MSMQQueueInfo);
    check(dead_letters->put_FormatName(_bstr_t(L"DIRECT=OS:.\\SYSTEM$;DEADLETTER")));
    const IMSMQMessage3Ptr dead = receive(dead_letters), nack = receive(admin);
    std::printf("   dead letter:    \"%s\", class 0x%04lX%s\n", narrow(label_of(dead)), class_of(dead),
                class_of(dead) == MQMSG_CLASS_NACK_RECEIVE_TIMEOUT ? " (NACK_RECEIVE_TIMEOUT)" : "");
    std::printf("   acknowledgment: \"%s\", class 0x%04lX, MaxTimeToReceive %s\n", narrow(label_of(nack)),
                class_of(nack), time_left(nack) == INFINITE ? "INFINITE" : "finite");
}

void send_to_two_queues(IMSMQQueueInfo3* admin) {
    std::puts("\n3. Destination: one message to two queues");
    const IMSMQQueueInfo3Ptr queues[] = {create_queue(L".\\private$\\billing"),
                                         create_queue(L".\\private$\\shipping")};
    const IMSMQDestinationPtr both(CLSID_MSMQDestination);
    check(both->put_FormatName(format_name_of(queues[0]) + L"," + format_name_of(queues[1])));
    const IMSMQMessage3Ptr sent = new_message(L"order 2");
    check(sent->put_Ack(MQMSG_ACKNOWLEDGMENT_POS_RECEIVE));
    check(sent->putref_AdminQueueInfo(admin));
    check(sent->Send(both, &vtMissing));

    for (const IMSMQQueueInfo3Ptr& queue : queues) {
        const IMSMQMessage3Ptr copy = receive(queue);
        IDispatchPtr destination, response;
        IMSMQQueueInfo3Ptr this_queue;
        check(copy->get_Destination(&destination));
        check(copy->get_DestinationQueueInfo(&this_queue));
        check(receive(admin)->get_ResponseDestination(&response));
        std::printf("   a copy of \"%s\"\n", narrow(label_of(copy)));
        std::printf("     Destination:          %s\n",
                    narrow(format_name_of(IMSMQDestinationPtr(destination))));
        std::printf("     DestinationQueueInfo: %s\n", narrow(format_name_of(this_queue)));
        std::puts("   its acknowledgment");
        std::printf("     ResponseDestination:  %s\n", narrow(format_name_of(IMSMQDestinationPtr(response))));
    }
}

void watch_an_outgoing_queue(Sandbox& sandbox) {
    std::puts("\n4. EodFirstNonAck: three transactional messages to remotemachine\\queue");
    sandbox.add_computer("remotemachine");
    sandbox.on("remotemachine", [] { create_queue(L".\\queue", true); });
    sandbox.withhold_order_acks("remotemachine");

    _variant_t path(L"remotemachine\\queue"), single_message(static_cast<long>(MQ_SINGLE_MESSAGE));
    const IMSMQDestinationPtr remote(CLSID_MSMQDestination);
    check(remote->put_PathName(_bstr_t(path)));
    for (const wchar_t* label : {L"one", L"two", L"three"})
        check(new_message(label)->Send(remote, &single_message));

    const IMSMQManagementPtr management(CLSID_MSMQManagement);
    check(management->Init(&vtMissing, &path, &vtMissing));
    const IMSMQOutgoingQueueManagementPtr outgoing = management;
    IMSMQCollectionPtr info;
    long count = 0;
    check(outgoing->EodGetSendInfo(&info));
    check(info->get_Count(&count));
    std::printf("   EodGetSendInfo has %ld elements\n", count);

    int acknowledged = 0;
    do {
        check(outgoing->EodGetSendInfo(&info));
        const _variant_t first = item(info, L"EodFirstNonAck");
        std::printf("   %d acknowledged: ", acknowledged++);
        if (first.vt == VT_NULL) {
            std::puts("Null");
        } else {
            const IMSMQCollectionPtr sequence = first;
            std::printf("SeqID 0x%016llX, SeqNo %ld, PrevNo %ld\n",
                        static_cast<unsigned long long>(item(sequence, L"SeqID")),
                        static_cast<long>(item(sequence, L"SeqNo")),
                        static_cast<long>(item(sequence, L"PrevNo")));
        }
    } while (sandbox.release_order_acks("remotemachine") != 0);
}

}  // namespace

int main() {
    if (FAILED(CoInitialize(nullptr))) return 1;
    int status = 1;
    try {
        Sandbox sandbox;
        const IMSMQQueueInfo3Ptr admin = create_queue(L".\\private$\\admin");
        send_and_receive();
        watch_a_message_expire(sandbox, admin);
        send_to_two_queues(admin);
        watch_an_outgoing_queue(sandbox);
        status = 0;
    } catch (const _com_error& error) {
        const _bstr_t description = error.Description();
        std::fprintf(stderr, "The tour failed with 0x%08X. %s\n", static_cast<unsigned>(error.Error()),
                     !description ? "" : narrow(description));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "The tour failed: %s\n", error.what());
    }
    CoUninitialize();
    return status;
}
