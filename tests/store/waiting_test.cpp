// Blocked receivers in several processes.
#include <fstream>
#include <future>

#include "harness.hpp"

namespace store_tests {

TEST_CASE("A call wakes one sleeper of a line, and none of another queue's", "[sqlite][threads]") {
    const support::TemporaryDirectory place;
    const auto store = store::open(place.path());
    const auto line = store::open(place.path())->waiting_line();
    std::atomic<int> woken = 0;
    std::array<std::atomic<pid_t>, 4> threads{};
    const auto is_asleep = [](pid_t thread) {
        std::string status;
        std::getline(std::ifstream{"/proc/self/task/" + std::to_string(thread) + "/stat"}, status);
        return mentions(status, ") S ");
    };
    std::vector<std::future<void>> sleepers;
    for (std::size_t i = 0; i < threads.size(); ++i) {
        sleepers.push_back(std::async(std::launch::async, [&, i] {
            const QueueId queue = i == 0 ? 5 : 4;
            const std::uint32_t ticket = line->ticket(queue);
            threads[i] = gettid();
            line->sleep(queue, ticket, Duration{patience});
            ++woken;
        }));
        REQUIRE(eventually([&] { return is_asleep(threads[i]); }));
    }

    store->run([](Unit& unit) { unit.announce(4); });
    sleepers[1].get();
    CHECK((woken == 1 && is_asleep(threads[0]) && is_asleep(threads[2]) && is_asleep(threads[3])));
    store->run([](Unit& unit) { unit.announce(whole_computer); });
    CHECK(eventually([&] { return woken == 4; }));
}

TEST_CASE("A call that comes after the ticket prevents the sleep", "[sqlite]") {
    const support::TemporaryDirectory place;
    const auto line = store::open(place.path())->waiting_line();
    for (const QueueId queue : {4U, all_outgoing - 1}) {
        const std::uint32_t ticket = line->ticket(queue);
        line->call_next(queue);
        CHECK(line->ticket(queue) != ticket);
        line->sleep(queue, ticket, 1h);
    }
}

TEST_CASE("One process in each second takes the turn to look for dead owners", "[sqlite]") {
    const support::TemporaryDirectory place;
    const auto one = store::open(place.path()), other = store::open(place.path());
    CHECK(one->waiting_line()->takes_turn_to_look(start_time));
    CHECK_FALSE(other->waiting_line()->takes_turn_to_look(start_time + 999ms));
    CHECK(other->waiting_line()->takes_turn_to_look(start_time + 1s));
}

TEST_CASE("A commit of several messages serves as many blocked processes", "[.shared]") {
    const support::SharedStore place;
    const Computer computer{place.location()};
    computer.create("jobs", true);
    const auto work = [&](const Line& line) {
        const Computer worker{place.location()};
        line.say("ready");
        line.say(worker.receive("jobs", {}, patience));
    };
    const Child first{work}, second{work}, third{work};
    for (const Child* child : {&first, &second, &third}) REQUIRE(child->hear() == "ready");
    const Enlistment transaction = computer.begin();
    for (const char* label : {"a", "b", "c"}) computer.send("jobs", label, transaction);
    transaction.transaction->commit();
    CHECK((std::set{first.hear(), second.hear(), third.hear()} == std::set<std::string>{"a", "b", "c"}));
}

}  // namespace store_tests
