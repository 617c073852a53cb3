// The sandbox with threads of the program's own: "Worker threads" in docs/testing.md.
#include <atomic>
#include <condition_variable>
#include <future>
#include <mqport/testing_steps.hpp>
#include <thread>

#include "support/fresh_store.hpp"
#include "user_objects.hpp"

namespace conformance {
namespace {

using mqport::testing::receive_text;
using mqport::testing::send_text;
using mqport::testing::StepFailed;

const std::string halfway = local("halfway"), finished = local("finished");

/// Its workers repeat a step until the case ends.
struct Workshop : Lab {
    Workshop() {
        for (const auto& name : {orders, halfway, finished}) create(name);
        hold_clock(60s);
    }
    ~Workshop() {
        is_stopping = true;
        release_clock();
        for (std::thread& worker : workers) worker.join();
        CloseHandle(never_set);
    }

    template <class Step>
    void start(Step step) {
        workers.emplace_back([this, step] {
            while (!is_stopping) step();
        });
    }

    std::atomic<bool> is_stopping = false;
    std::vector<std::thread> workers;
    HANDLE never_set = CreateEventW(nullptr, TRUE, FALSE, nullptr);
};

void relay(const std::string& from, const std::string& to, std::chrono::milliseconds timeout,
           std::chrono::milliseconds handling = {}) {
    const auto text = receive_text(from, timeout);
    if (!text) return;
    std::this_thread::sleep_for(handling);
    send_text(to, *text, *text);
}

template <class Step>
std::string complaint_of(Step step) {
    try {
        step();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no complaint";
}

}  // namespace

TEST_CASE_METHOD(Workshop, "await_idle waits for a pipeline, however its workers wait",
                 "[sandbox][threads][held-clock]") {
    const int habit = GENERATE(range(0, 5));
    CAPTURE(habit);
    const auto start_time_point = now();
    send_text(orders, "a", "a");
    for (const auto& stage : {std::pair{halfway, finished}, std::pair{orders, halfway}}) {
        start([this, stage, habit] {
            if (habit == 2) std::this_thread::sleep_for(3ms);
            if (habit == 3) WaitForSingleObject(never_set, 3);
            relay(stage.first, stage.second, habit == 0 || habit == 4 ? 100ms : 0ms, habit == 4 ? 3ms : 0ms);
        });
    }
    await_idle();
    CHECK(labels(finished) == "a");
    for (const char* text : {"b", "c"}) send_text(orders, text, text);
    await_idle();
    CHECK(labels(finished) == "a b c");
    CHECK(now() == start_time_point);
}

TEST_CASE_METHOD(Workshop, "await_idle follows work to a thread that never reads, and to its exit",
                 "[sandbox][threads][held-clock]") {
    std::promise<std::string> handed;
    std::string result;
    std::atomic<bool> is_done = false;
    workers.emplace_back([&, taken = handed.get_future()]() mutable {
        result = taken.get();
        std::this_thread::sleep_for(3ms);
        is_done = true;
    });
    workers.emplace_back([&] { handed.set_value(receive_text(orders, 1h).value_or("nothing")); });
    await_idle();
    CHECK_FALSE(is_done);
    send_text(orders, "", "a");
    await_idle();
    REQUIRE(is_done);
    CHECK(result == "a");
}

TEST_CASE_METHOD(Workshop, "A poller of two queues is not idle until it has tried both",
                 "[sandbox][threads][held-clock]") {
    start([] {
        relay(orders, finished, 0ms);
        relay(halfway, orders, 0ms);
    });
    for (int round = 0; round < 5; ++round) {
        send_text(halfway, "", "a");
        await_idle();
        CHECK(receive_text(finished) == "a");
    }
}

TEST_CASE_METHOD(Workshop, "await_idle waits for an event's handler", "[sandbox][threads][held-clock]") {
    const Listener listener;
    const Queue queue = reader(orders);
    REQUIRE_OK(listener.arm(queue));
    await_idle();
    CHECK(listener.sink->untaken() == 0);
    send_labels(orders, "a");
    await_idle();
    CHECK(listener.sink->untaken() == 1);
}

TEST_CASE_METHOD(Workshop, "Only the test's thread moves a held clock", "[sandbox][threads][held-clock]") {
    const auto began = now();
    std::atomic<int> timeouts = 0;
    workers.emplace_back([&] {
        while (timeouts < 2) timeouts += receive_text(halfway, 1s) ? 0 : 1;
        send_text(finished, "", "gave up");
    });
    send(orders, {{"Label", "a"}, {"MaxTimeToReceive", 5}});
    advance(999ms);
    CHECK(timeouts == 0);
    advance(1ms);
    CHECK(timeouts == 1);
    CHECK(labels(orders) == "a");
    CHECK(receive_text(finished, 1s) == "gave up");
    CHECK(now() == began + 2s);
    CHECK(mentions(std::async([&] { return complaint_of([&] { advance(1s); }); }).get(), "Another thread"));
}

TEST_CASE_METHOD(Workshop, "The test's read lets the workers answer before it moves the clock",
                 "[sandbox][threads][held-clock]") {
    const auto began = now();
    start([] { relay(orders, finished, 100ms, 3ms); });
    send_text(orders, "", "a");
    CHECK(receive_text(finished, 1s) == "a");
    send_text(orders, "b", "b");
    CHECK(get(receive(reader(finished), omitted, omitted), "Label") == "b");
    CHECK(now() == began);
}

TEST_CASE_METHOD(Workshop, "A wait that cannot end fails, and says why", "[sandbox][threads][held-clock]") {
    CHECK(mentions(complaint_of([&] { receive(reader(orders), omitted, omitted); }), "can never end"));
    CHECK(mentions(complaint_of([&] { await_blocked_reads(1); }), "never be 1"));
    hold_clock(20ms);
    std::string complaint;
    std::thread{[&] { complaint = complaint_of([] { receive_text(orders, 1s); }); }}.join();
    CHECK(mentions(complaint, "release_clock"));

    send_text(orders, "", "for ever");
    start([] { relay(orders, orders, 1s); });
    CHECK(mentions(complaint_of([&] { await_idle(); }), "not idle after 20 ms"));
    release_clock();
    CHECK(mentions(complaint_of([&] { await_idle(); }), "Call hold_clock first"));
}

TEST_CASE("The clock is never held over a computer on PostgreSQL", "[sandbox]") {
    const support::FreshStore store;
    mqport::testing::Sandbox sandbox{"localmachine", store.location()};
    const std::string complaint = complaint_of([&] {
        sandbox.hold_clock();
        sandbox.add_computer("other", "postgresql:///?host=/nonexistent");
    });
    CHECK(mentions(complaint, "Give the computer a directory"));
}

TEST_CASE_METHOD(Lab, "The kit's steps take either kind of name, and name their failures", "[sandbox]") {
    using mqport::testing::Transactional;
    mqport::testing::create_queue(".\\private$\\a=b", Transactional::yes);
    send_text(local("a=b"), "label", "gr\xC3\xBC\xC3\x9F", Transactional::yes);
    send_text(".\\private$\\a=b", "label", "", Transactional::yes);
    CHECK(get(mqport::testing::manage_queue(".\\private$\\a=b"), "MessageCount") == 2);
    CHECK(receive_text(".\\private$\\a=b") == "gr\xC3\xBC\xC3\x9F");
    CHECK(receive_text(local("a=b")) == "");
    CHECK(receive_text(local("a=b"), 1s) == std::nullopt);
    CHECK(mentions(complaint_of([] { receive_text(orders); }), "Open failed with MQ_ERROR_QUEUE_NOT_FOUND"));
    CHECK_THROWS_AS(receive_text(local("a=b"), -1s), StepFailed);
}

}  // namespace conformance
