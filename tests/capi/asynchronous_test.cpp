// Receiving by callback, by OVERLAPPED with an event, and through a completion port.
// See "Asynchronous reads" in docs/c-api.md.
#include <future>
#include <set>
#include <thread>

#include "props.hpp"

namespace capi {
namespace {

constexpr DWORD patience = 60'000;

/// One read that has not ended yet. A callback finds it through the OVERLAPPED.
struct Pending : OVERLAPPED {
    Pending() : OVERLAPPED{} { read.buffer(PROPID_M_LABEL, 9); }

    HRESULT start(QUEUEHANDLE queue, DWORD timeout = INFINITE, PMQRECEIVECALLBACK callback = nullptr) {
        return MQReceiveMessage(queue, timeout, MQ_ACTION_RECEIVE, read, this, callback, nullptr, nullptr);
    }

    Props read;
    std::function<HRESULT(HRESULT, QUEUEHANDLE)> in_callback = [](HRESULT status, QUEUEHANDLE) {
        return status;
    };
    std::promise<HRESULT> called;
};

void APIENTRY on_read(HRESULT status, QUEUEHANDLE queue, DWORD, DWORD, MQMSGPROPS*, LPOVERLAPPED overlapped,
                      HANDLE) {
    auto& pending = *static_cast<Pending*>(overlapped);
    const HRESULT result = pending.in_callback(status, queue);
    // The test may end as soon as the value is set.
    std::promise{std::move(pending.called)}.set_value(result);
}

struct Waiting : Lab {
    Waiting() { advance_on_timed_wait(false); }
    ~Waiting() { CloseHandle(event); }

    const QueueInfo info = create(orders);
    Pending pending;
    const Opened queue{orders, MQ_RECEIVE_ACCESS};
    HANDLE event = CreateEvent(nullptr, TRUE, FALSE, nullptr);
};

/// Ends the read that is pending, and returns the result that it should have.
HRESULT end_read(Waiting& scene, const std::string& ending) {
    if (ending == "message") {
        send_labels(orders, "news");
        return MQ_OK;
    }
    if (ending == "long label") {
        send_labels(orders, "much_too_long");
        return MQ_ERROR_LABEL_BUFFER_TOO_SMALL;
    }
    if (ending == "timeout") {
        scene.advance(5s);
        return MQ_ERROR_IO_TIMEOUT;
    }
    if (ending == "close") {
        must(MQCloseQueue(scene.queue));
        return MQ_ERROR_OPERATION_CANCELLED;
    }
    must(scene.info->Delete());
    return MQ_ERROR_QUEUE_DELETED;
}

}  // namespace

TEST_CASE_METHOD(Waiting, "Each way of waiting hears of each ending", "[threads]") {
    const std::string way = GENERATE("callback", "event", "port");
    const std::string ending = GENERATE("message", "long label", "timeout", "close", "delete");
    CAPTURE(way, ending);
    if (way == "event") pending.hEvent = event;
    HANDLE port = way == "port" ? CreateIoCompletionPort(queue, nullptr, 42, 0) : nullptr;
    auto called = pending.called.get_future();
    REQUIRE_HR(pending.start(queue, 5000, way == "callback" ? on_read : nullptr),
               MQ_INFORMATION_OPERATION_PENDING);
    if (way != "callback") CHECK_HR(MQGetOverlappedResult(&pending), MQ_INFORMATION_OPERATION_PENDING);
    await_blocked_reads();

    const HRESULT expected = end_read(*this, ending);
    if (way == "event") REQUIRE(WaitForSingleObject(event, patience) == WAIT_OBJECT_0);
    if (way == "port") {
        DWORD bytes = 0;
        ULONG_PTR key = 0;
        LPOVERLAPPED finished = nullptr;
        GetQueuedCompletionStatus(port, &bytes, &key, &finished, patience);
        CHECK(key == 42);
        REQUIRE(finished == &pending);
        CHECK(CloseHandle(port));
    }
    CHECK_HR(way == "callback" ? called.get() : MQGetOverlappedResult(&pending), expected);
    if (ending == "message") CHECK(pending.read[PROPID_M_LABEL] == "news");
    if (ending != "delete") CHECK(labels(orders) == (ending == "long label" ? "much_too_long" : none));
}

TEST_CASE_METHOD(Waiting, "An overlapped read of a waiting message ends at once, and is still signalled",
                 "[threads]") {
    send_labels(orders, "ready");
    pending.hEvent = event;
    CHECK_OK(pending.start(queue));
    CHECK(WaitForSingleObject(event, 0) == WAIT_OBJECT_0);
    CHECK_OK(MQGetOverlappedResult(&pending));
    CHECK(pending.read[PROPID_M_LABEL] == "ready");
}

TEST_CASE_METHOD(Waiting, "A callback runs on a library thread, and may call in and close its queue",
                 "[threads]") {
    send_labels(orders, "one two");
    pending.in_callback = [caller = GetCurrentThreadId()](HRESULT status, QUEUEHANDLE handle) {
        if (status != MQ_OK || GetCurrentThreadId() == caller || take(handle, nullptr) != MQ_OK)
            return E_FAIL;
        return MQCloseQueue(handle);
    };
    auto called = pending.called.get_future();
    REQUIRE_HR(pending.start(queue, INFINITE, on_read), MQ_INFORMATION_OPERATION_PENDING);
    CHECK_OK(called.get());
    CHECK(labels(orders) == none);
}

TEST_CASE_METHOD(Waiting, "Many overlapped reads each get one message", "[threads]") {
    HANDLE port = CreateIoCompletionPort(queue, nullptr, 0, 0);
    std::array<Pending, 40> reads;
    for (Pending& each : reads) REQUIRE_HR(each.start(queue), MQ_INFORMATION_OPERATION_PENDING);
    std::set<std::string> received;
    for (std::size_t i = 0; i < reads.size(); ++i) send_labels(orders, std::to_string(i));
    for (std::size_t i = 0; i < reads.size(); ++i) {
        DWORD bytes = 0;
        ULONG_PTR key = 0;
        LPOVERLAPPED finished = nullptr;
        REQUIRE(GetQueuedCompletionStatus(port, &bytes, &key, &finished, patience));
        received.insert(static_cast<Pending*>(finished)->read[PROPID_M_LABEL]);
    }
    CHECK(received.size() == reads.size());
    CHECK(CloseHandle(port));
}

TEST_CASE_METHOD(Waiting, "An asynchronous read refuses a transaction or a bad event at the call") {
    send_labels(orders, "kept");
    CHECK_HR(MQReceiveMessage(queue, 0, MQ_ACTION_RECEIVE, nullptr, &pending, nullptr, nullptr, begin_in_c()),
             MQ_ERROR_TRANSACTION_USAGE);
    pending.hEvent = queue;
    CHECK_HR(pending.start(queue), MQ_ERROR_INVALID_HANDLE);
    CHECK(labels(orders) == "kept");
}

TEST_CASE_METHOD(Waiting, "await_idle waits for an overlapped read's worker, and for a callback",
                 "[threads][held-clock]") {
    hold_clock(60s);
    std::atomic<int> handled = 0;
    const auto handle_slowly = [&] {
        std::this_thread::sleep_for(3ms);
        ++handled;
    };
    pending.hEvent = event;
    std::thread worker{[&] {
        pending.start(queue);
        WaitForSingleObject(event, patience);
        handle_slowly();
    }};
    await_idle();
    CHECK(handled == 0);
    send_labels(orders, "a");
    await_idle();
    CHECK(handled == 1);
    worker.join();

    Pending second;
    second.in_callback = [&](HRESULT status, QUEUEHANDLE) {
        handle_slowly();
        return status;
    };
    REQUIRE(SUCCEEDED(second.start(queue, 1000, on_read)));
    advance(999ms);
    CHECK(handled == 1);
    advance(1ms);
    CHECK(handled == 2);
}

}  // namespace capi
