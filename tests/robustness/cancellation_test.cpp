// pthread_cancel never acts inside a call. If it did, these cases would end the process.
#include <pthread.h>

#include <functional>

#include "conformance/lab.hpp"

namespace robustness {
namespace {

using namespace conformance;

/// Runs `calls`, and then reaches a cancellation point of its own.
class DoomedThread {
public:
    explicit DoomedThread(std::function<void()> calls) : calls_{std::move(calls)} {
        REQUIRE(pthread_create(&id_, nullptr, run, this) == 0);
    }
    void cancel() const { pthread_cancel(id_); }
    /// Whether the calls all returned, and the thread was cancelled afterwards.
    [[nodiscard]] bool ends_after_its_calls() const {
        void* result = nullptr;
        pthread_join(id_, &result);
        return has_returned_ && result == PTHREAD_CANCELED;
    }

private:
    static void* run(void* thread) {
        auto& self = *static_cast<DoomedThread*>(thread);
        self.calls_();
        self.has_returned_ = true;
        pthread_testcancel();
        return nullptr;
    }

    const std::function<void()> calls_;
    pthread_t id_{};
    bool has_returned_ = false;
};

}  // namespace

TEST_CASE_METHOD(Lab, "A cancelled thread's blocked receive goes on until it ends", "[cancellation]") {
    create(orders);
    const Queue queue = reader(orders);
    Message received;
    const DoomedThread thread{[&] { received = receive(queue, omitted, -1); }};
    await_blocked_reads(1);
    thread.cancel();
    send_labels(orders, "a b");
    CHECK(thread.ends_after_its_calls());
    CHECK(received);
    CHECK(labels(orders) == "b");
}

TEST_CASE_METHOD(Lab, "A pending cancellation waits through every kind of call", "[cancellation]") {
    create(orders, transactional);
    DWORD waited = 0;
    const DoomedThread thread{[&] {
        pthread_cancel(pthread_self());
        send_labels(orders, "a b", single);
        {
            // The last Release of each closes the queue and aborts the transaction.
            const Queue exclusive = open(orders, MQ_RECEIVE_ACCESS, MQ_DENY_RECEIVE_SHARE);
            const Transaction transaction = begin();
            receive(exclusive, transaction);
        }
        set_quota("localmachine", 1000);
        GUID guid;
        CoCreateGuid(&guid);
        HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
        waited = WaitForSingleObject(event, 1);
        CloseHandle(event);
    }};
    CHECK(thread.ends_after_its_calls());
    CHECK(waited == WAIT_TIMEOUT);
    CHECK(labels(orders) == "a b");
    CHECK_OK(try_open(orders, MQ_RECEIVE_ACCESS));
}

}  // namespace robustness
