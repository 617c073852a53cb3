// What a call costs among many messages, queues or timers.
// Messages are express where they can be, since a flush for each would hide what size costs.
#include <unistd.h>

#include <mqport/testing.hpp>
#include <numeric>

#include "body.hpp"
#include "client.hpp"
#include "growth_cases.hpp"
#include "growth_tools.hpp"
#include "workers.hpp"

namespace bench {
namespace {

/// A send and a receive on a new queue, which should not feel what is in the others.
double bystander_microseconds() {
    const std::wstring queue = create_queue(L"bystander");
    ComSender sender{queue};
    ComReceiver receiver{queue};
    Bodies bodies;
    Checker checker;
    return typical_microseconds([&] {
        sender.send(bodies.next());
        checker.check(receiver.receive());
    });
}

/// Filling and reading are processes of their own, so that reading starts with no warm connection.
Figures depth(int size, const std::string& store) {
    const Figures filling = in_process([&] {
        ComSender sender{create_queue(L"deep")};
        Bodies bodies;
        return Figures{send_many(sender, bodies, size)};
    });
    // So that the system is not still writing the queue out while it is read.
    sync();
    const Figures reading = in_process([&] {
        Checker checker{2};
        const auto began = Clock::now();
        ComReceiver receiver{local_queue(L"deep")};
        checker.check(receiver.receive());
        const double opening = 1000 * since(began).count();

        ComSender sender{local_queue(L"deep")};
        Bodies refill{1};
        Figures costs(samples);
        for (double& cost : costs) {
            // Untimed, so that the depth stays.
            send_many(sender, refill, 1000);
            cost = receive_many(receiver, checker, 1000);
        }
        return Figures{median(costs), opening};
    });
    const double memory = peak_megabytes();
    return {filling.at(0), reading.at(0), reading.at(1), memory, stored_bytes(store) / size};
}

Figures queues(int size, const std::string& /*store*/) {
    const auto name = [](int number) { return L"queue" + std::to_wstring(number); };
    const double creating = microseconds_each(size, [&] {
        for (int i = 0; i < size; ++i) create_queue(name(i));
    });
    Bodies bodies;
    Checker checker;
    const double visiting = typical_microseconds([&] {
        // A prime stride visits every queue, out of order.
        const std::wstring queue = local_queue(name(static_cast<int>(bodies.count() * 7919 % size)));
        ComSender{queue}.send(bodies.next());
        checker.check(ComReceiver{queue}.receive());
    });
    const double bystander = bystander_microseconds();
    const double deleting = microseconds_each(size, [&] {
        for (int i = 0; i < size; ++i) check(queue_info(local_queue(name(i)))->Delete());
    });
    return {creating, visiting, bystander, deleting};
}

/// In a sandbox, for its clock: no timer fires early, and none is waited for.
Figures timers(int size, const std::string& store) {
    mqport::testing::Sandbox sandbox{"localmachine", store};
    const std::wstring queue = create_queue(L"timed");
    ComSender sender{queue};
    Bodies bodies;
    const double sending = microseconds_each(size, [&] {
        for (int i = 0; i < size; ++i) {
            // Ten fall due in each second, at any size.
            check(sender.message().put_MaxTimeToReceive(1 + i / 10));
            sender.send(bodies.next());
        }
    });
    const double bystander = bystander_microseconds();
    require(message_count(queue) == size, "a message expired early");
    const double expiring = microseconds_each(size, [&] {
        sandbox.advance(std::chrono::seconds{2 + size / 10});
        require(message_count(queue) == 0, "a message did not expire");
    });
    return {sending, bystander, expiring};
}

Figures transaction(int size, const std::string& /*store*/) {
    const std::wstring queue = create_queue(L"large", true);
    // Never full, so that the commits are timed apart.
    ComSender sender{queue, size + 1};
    ComReceiver receiver{queue, size + 1};
    Bodies bodies;
    Checker first_time, second_time;
    Figures costs{send_many(sender, bodies, size),
                  microseconds_each(size, [&] { sender.transactions().commit(); }),
                  receive_many(receiver, first_time, size),
                  microseconds_each(size, [&] { receiver.transactions().abort(); })};
    receive_many(receiver, second_time, size);
    costs.push_back(microseconds_each(size, [&] { receiver.transactions().commit(); }));
    require(message_count(queue) == 0, "a received message is still there");
    return costs;
}

LONG unacknowledged_count(IMSMQOutgoingQueueManagement& outgoing) {
    IMSMQCollectionPtr info;
    check(outgoing.EodGetSendInfo(&info));
    _variant_t key{L"EodNoAckCount"}, count;
    check(info->Item(&key, &count));
    require(count.vt == VT_I4, "EodNoAckCount is not a number");
    return count.lVal;
}

/// In a sandbox, whose network can withhold acknowledgments. The receiving computer is in memory.
Figures unacknowledged(int size, const std::string& store) {
    mqport::testing::Sandbox sandbox{"localmachine", store};
    sandbox.add_computer("remotemachine");
    sandbox.on("remotemachine", [] { return create_queue(L"orders", true); });
    sandbox.withhold_order_acks("remotemachine");

    const std::wstring queue = L"DIRECT=OS:remotemachine\\private$\\orders";
    const int step = std::gcd(size, 100);
    ComSender sender{queue, step};
    Bodies bodies;
    const double sending = send_many(sender, bodies, size);
    const IMSMQOutgoingQueueManagementPtr outgoing{manage(queue)};
    require(outgoing.GetInterfacePtr() != nullptr, "the queue is not an outgoing one");
    const double asking = typical_microseconds(
        [&] { require(unacknowledged_count(*outgoing) == size, "EodNoAckCount is not what was sent"); });
    const double acknowledging = microseconds_each(step, [&] {
        for (int i = 0; i < step; ++i) sandbox.release_order_acks("remotemachine");
    });
    require(unacknowledged_count(*outgoing) == size - step, "EodNoAckCount did not fall");

    const auto acting = sandbox.act_as("remotemachine");
    ComReceiver receiver{local_queue(L"orders")};
    Checker checker;
    receive_many(receiver, checker, size);
    return {sending, asking, acknowledging};
}

}  // namespace

std::vector<GrowthCase> size_cases() {
    return {
        {"depth",
         "messages in a queue",
         1'000'000,
         depth,
         {"Send, µs", "Receive, µs", "A new process's first message, ms", "Peak memory, MB",
          "Store, bytes a message"}},
        {"queues",
         "queues",
         10'000,
         queues,
         {"Create, µs", "Open twice, send, receive and close, µs", "Send + receive on one queue, µs",
          "Delete, µs"}},
        {"timers",
         "pending timers",
         100'000,
         timers,
         {"Send with a time limit, µs", "Send + receive on another queue, µs", "Expire, µs"}},
        {"transaction",
         "messages in a transaction",
         100'000,
         transaction,
         {"Send, µs", "Commit sends, µs a message", "Receive, µs", "Abort receives, µs a message",
          "Commit receives, µs a message"}},
        {"unacknowledged",
         "unacknowledged messages",
         100'000,
         unacknowledged,
         {"Send and transfer, µs", "EodGetSendInfo, µs", "One order acknowledgment, µs"}},
    };
}

}  // namespace bench
