// Producers and transactional consumers work through a crash of the server. MQPORT_TEST_MESSAGES sets how
// many messages they move.
#include <thread>

#include "postgres_server.hpp"

namespace store_tests {
namespace {

constexpr int pairs = 4, batch = 10;

struct Tally {
    std::atomic<int> consumed = 0;
    std::atomic<int> failures = 0;
};

/// Repeats `step` until it returns true, through any failure of the store.
void persist(const std::stop_token& stop, Tally& tally, FunctionRef<bool()> step) {
    for (bool is_done = false; !is_done && !stop.stop_requested();) {
        if (!error_from([&] { is_done = step(); })) continue;
        ++tally.failures;
        std::this_thread::sleep_for(10ms);
    }
}

/// Each transaction also moves the producer's bookmark, which settles a commit whose outcome is unknown.
void produce(const std::stop_token& stop, const Computer& computer, int first, int end, Tally& tally) {
    const std::string bookmark = "bookmark" + std::to_string(first);
    persist(stop, tally, [&] {
        const Enlistment transaction = computer.begin();
        const std::string mark = computer.receive(bookmark, transaction);
        if (mark == "nothing") return false;
        const int from = std::stoi(mark), until = std::min(from + batch, end);
        Handle in = computer.open("in", Access::send);
        for (int number = from; number < until; ++number)
            in.send(labelled(std::to_string(number), 100), transaction);
        computer.send(bookmark, std::to_string(until), transaction);
        transaction.transaction->commit();
        return until == end;
    });
}

void consume(const std::stop_token& stop, const Computer& computer, Tally& tally) {
    persist(stop, tally, [&] {
        Handle in = computer.open("in", Access::receive), out = computer.open("out", Access::send);
        const Enlistment transaction = computer.begin();
        int taken = 0;
        for (; taken < batch; ++taken) {
            const auto message = in.read({.remove = true, .timeout = 20, .enlistment = transaction});
            if (!message) break;
            out.send(*message, transaction);
        }
        transaction.transaction->commit();
        tally.consumed += taken;
        return false;
    });
}

/// Whether `measure` reaches `goal`, with no standstill longer than our patience.
bool climbs_to(int goal, FunctionRef<int()> measure) {
    for (int reached = measure(); reached < goal; reached = measure()) {
        if (!eventually([&] { return measure() > reached; })) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("A crash of the server loses no message and repeats none", "[.postgresql][crash][threads]") {
    const int each = setting("MQPORT_TEST_MESSAGES", 1000) / pairs, total = each * pairs;
    PostgresServer server;
    const std::vector<Computer> computers = [&] {
        std::vector<Computer> made;
        while (made.size() < pairs) made.emplace_back(server.url());
        return made;
    }();
    for (const char* queue : {"in", "out"}) computers[0].create(queue, true);

    Tally tally;
    std::vector<std::jthread> workers;
    for (int pair = 0; pair < pairs; ++pair) {
        const int first = pair * each;
        computers[pair].create("bookmark" + std::to_string(first), true);
        computers[pair].send("bookmark" + std::to_string(first), std::to_string(first), single_message);
        workers.emplace_back(produce, computers[pair], first, first + each, std::ref(tally));
        workers.emplace_back(consume, computers[pair], std::ref(tally));
    }
    // Producers outrun consumers, so an early crash finds both at work.
    for (const int crash_at : {total / 20, total / 2}) {
        REQUIRE(climbs_to(crash_at, [&] { return tally.consumed.load(); }));
        server.crash();
        server.start();
    }
    const Computer auditor{server.url()};
    // A commit that went unanswered is not in the tally.
    REQUIRE(climbs_to(total - 2 * pairs * batch, [&] { return tally.consumed.load(); }));
    REQUIRE(climbs_to(total,
                      [&] { return static_cast<int>(queue_status(*auditor, named("out")).message_count); }));
    workers.clear();

    std::vector<int> deliveries(total);
    for (const Message& message : auditor.contents("out")) ++deliveries.at(std::stoi(to_utf8(message.label)));
    CAPTURE(tally.failures.load());
    CHECK(tally.failures > 0);
    CHECK(std::ranges::count(deliveries, 1) == total);
    CHECK(auditor.labels("in").empty());
}

}  // namespace store_tests
