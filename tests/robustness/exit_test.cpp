// A process ends while notifications are pending. Each case is hidden, and runs in a process of its own,
// which passes by ending promptly with status 0.
#include "conformance/user_objects.hpp"

namespace robustness {
namespace {

using namespace conformance;

// Released during exit, as a client's global smart pointers are.
std::optional<Listener> global_listener;
Queue global_queue;

const char* const own_queue = "DIRECT=OS:.\\private$\\orders";

void listen(std::function<void(const Queue&)> handler) {
    must(try_create(".\\private$\\orders"));
    global_queue = open(own_queue, MQ_RECEIVE_ACCESS);
    global_listener.emplace().sink->handler = std::move(handler);
    must(global_listener->arm(global_queue));
}

}  // namespace

TEST_CASE("A process exits while notifications wait", "[.][exit_waiting]") {
    listen([](const Queue&) { std::_Exit(1); });
    // One that is never released.
    static const auto* const abandoned = new Queue{open(own_queue, MQ_PEEK_ACCESS)};
    CHECK_OK(global_listener->arm(*abandoned, MQMSG_CURRENT, 600'000));
}

TEST_CASE("A process exits while a handler keeps arming itself", "[.][exit_handling]") {
    listen([](const Queue& queue) { global_listener->arm(queue); });
    send_labels(own_queue, "a");
    for (int i = 0; i < 10; ++i) CHECK(global_listener->sink->next().id == arrived);
}

TEST_CASE("A handler ends the process", "[.][exit_in_handler]") {
    static std::atomic<bool> has_sent = false;
    listen([](const Queue&) {
        while (!has_sent) std::this_thread::yield();
        std::exit(0);
    });
    send_labels(own_queue, "a");
    has_sent = true;
    std::this_thread::sleep_for(120s);
    FAIL("the process is still running");
}

}  // namespace robustness
