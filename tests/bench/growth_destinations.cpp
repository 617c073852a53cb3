// What many destinations cost: all at once, and after each has been used.
#include "client.hpp"
#include "growth_cases.hpp"
#include "growth_tools.hpp"
#include "two_computers.hpp"

namespace bench {
namespace {

std::wstring destination(int number) { return L"destination" + std::to_wstring(number); }

/// Each step is a process of its own, so that the sender's memory is only the send's.
Figures fan_out(int size, const std::string& store) {
    in_process([&] {
        for (int i = 0; i < size; ++i) create_queue(destination(i));
        return Figures{};
    });
    const double before = stored_bytes(store);

    Bystander bystander;
    const Figures sending = in_process([&] {
        std::wstring all = local_queue(destination(0));
        for (int i = 1; i < size; ++i) all.append(L",").append(local_queue(destination(i)));
        ComSender sender{all};
        check(sender.message().put_Delivery(MQMSG_DELIVERY_RECOVERABLE));
        return Figures{microseconds_each(size, [&] { sender.send(Bodies{}.next()); }), peak_megabytes()};
    });
    const double longest_wait = bystander.finish();
    const double growth = stored_bytes(store) - before;

    for (int i = 0; i < size; ++i) Checker{}.check(ComPeeker{local_queue(destination(i))}.receive());
    return {sending.at(0), growth / size, sending.at(1), longest_wait};
}

/// Leaves an empty outgoing queue for each of the other computer's destinations.
void use_each_once(const Computer& other, int size) {
    Bodies bodies;
    for (int i = 0; i < size; ++i) ComSender{other.queue(destination(i)), 1}.send(bodies.next());
    for (int i = 0; i < size; ++i) {
        const ComSender active{other.queue(destination(i))};
        const IMSMQManagementPtr outgoing = manage(other.queue(destination(i)));
        support::wait_until("an acknowledgment", [&] { return message_count(*outgoing) == 0; });
    }
}

Figures empty_outgoing(int size, const std::string& /*store*/) {
    const TwoComputers computers;
    Semaphore ready;
    auto answerer = start(Apart::processes, [&] {
        use_store(computers.there.store);
        for (int i = 0; i < size; ++i) create_queue(destination(i), true);
        ComReceiver questions{create_queue(L"questions")};
        ComSender answers{computers.here.queue(L"answers")};
        ready.release();
        for (bool is_final = false; !is_final;) {
            const std::string_view body = questions.receive();
            is_final = verified(body).is_final;
            answers.send(body);
        }
        return Figures{};
    });

    use_store(computers.here.store);
    ComReceiver answers{create_queue(L"answers")};
    ComSender questions{computers.there.queue(L"questions")};
    Bodies bodies;
    Checker checker;
    const auto ask = [&](bool is_final) {
        questions.send(bodies.next(is_final));
        checker.check(answers.receive());
    };
    const auto round_trip = [&] { return typical_microseconds([&] { ask(false); }, 5); };
    ready.acquire();
    const double with_none = round_trip();
    use_each_once(computers.there, size);
    Bystander bystander;
    const double with_many = round_trip();
    ask(true);
    answerer.get();
    return {with_many, with_none, bystander.finish()};
}

}  // namespace

std::vector<GrowthCase> destination_cases() {
    return {
        {"fan-out",
         "destinations of one message",
         2000,
         fan_out,
         {"Send, µs a copy", "Store, bytes a copy", "Peak memory, MB", Bystander::measure}},
        {"empty-outgoing",
         "idle outgoing queues",
         2000,
         empty_outgoing,
         {"Round trip over TCP, µs", "The same before there were any, µs", Bystander::measure}},
    };
}

}  // namespace bench
