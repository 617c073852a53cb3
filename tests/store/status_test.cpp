// What an operator is told of a queue: its oldest message, its totals, and who is using it.
#include <unistd.h>

#include "engine/maintenance.hpp"
#include "engine/queue_users.hpp"
#include "fixture.hpp"
#include "platform/system.hpp"

namespace store_tests {
namespace {

/// "in out"
std::string totals_text(const Computer& computer, const std::string& queue) {
    const Handle keeps_active = computer.open(queue, Access::peek);
    const QueueStatus status = queue_status(*computer, named(queue));
    return std::to_string(status.total_in) + ' ' + std::to_string(status.total_out);
}

}  // namespace

TEST_CASE("The oldest message is found in any priority, subqueue or transaction", "[contract][status]") {
    const support::FreshStore place;
    const auto clock = std::make_shared<ManualClock>();
    const Computer computer{place.location(), clock};
    computer.create("q");
    Handle reader = computer.open("q", Access::receive);
    const auto oldest = [&] { return full_queue_status(*computer, named("q")).oldest_arrival; };
    CHECK(!oldest());
    for (const int priority : {3, 0, 7, 3}) {
        Message message;
        message.priority = static_cast<std::uint8_t>(priority);
        computer.open("q", Access::send).send(message);
        clock->advance(10s);
    }
    CHECK((oldest() == start_time));
    CHECK(reader.read({.remove = true})->priority == 7);
    reader.move(reader.read({})->lookup_id, computer.open("q;aside", Access::move));
    CHECK((oldest() == start_time));
    CHECK(totals_text(computer, "q") == "4 1");
    CHECK(totals_text(computer, "q;aside") == "1 0");

    Enlistment holding = computer.begin();
    holding.on_any_queue = true;
    computer.receive("q;aside", holding);
    CHECK((oldest() == start_time));
    holding.transaction->commit();
    CHECK((oldest() == start_time + 10s));
    CHECK(totals_text(computer, "q") == "4 2");
}

TEST_CASE("Totals count messages, whatever moves the lookup ids", "[sqlite][status]") {
    const support::TemporaryDirectory place;
    for (int process = 0; process < 3; ++process) {
        const Computer computer{place.path()};
        if (process == 0) {
            computer.create("gone");
            computer.send("gone", "x");
            delete_queue(*computer, named("gone"));
            computer.create("q", true);
        }
        computer.send("q", "a", single_message);
    }
    move_ids_past(*store::open(place.path()), std::nullopt);

    const Computer computer{place.path()};
    CHECK(totals_text(computer, "q") == "3 0");
    const Enlistment undone = computer.begin();
    computer.send("q", "never", undone);
    computer.receive("q", undone);
    undone.transaction->abort();
    computer.send("q", "b", single_message);
    computer.receive("q");
    CHECK(totals_text(computer, "q") == "4 1");
    computer.open("q", Access::receive).purge();
    CHECK(totals_text(computer, "q") == "4 4");
}

TEST_CASE("The totals of a store of format version 1 begin at what it holds", "[sqlite][status]") {
    const support::TemporaryDirectory place;
    fixture::load(fixture::dump_file(1), place.path());
    const Computer computer{place.path(), std::make_shared<ManualClock>(40s)};
    CHECK(totals_text(computer, "orders") == "4 0");
    CHECK(totals_text(computer, "orders;poison") == "1 0");
    computer.receive("orders;poison");
    computer.send("orders", "more", single_message);
    CHECK(totals_text(computer, "orders") == "5 1");
    for (const QueueStatus& queue : all_queue_statuses(*computer))
        CHECK(queue.unacknowledged == (queue.is_outgoing ? 3 : 0));
}

TEST_CASE("A queue's users are the living processes that hold it", "[.shared][status]") {
    const support::SharedStore place;
    Child child{[&](const Line& line) {
        line.hear();
        const Computer computer{place.location()};
        const Handle reader = computer.open("q", Access::receive, ShareMode::deny_receive);
        const Enlistment enlistment = computer.begin();
        computer.send("q", "staged", enlistment);
        line.say(std::to_string(getpid()));
        line.await_end();
    }};
    const Computer computer{place.location()};
    computer.create("q", true);
    const Handle own = computer.open("q", Access::peek);
    child.say("go");
    const std::string id = child.hear();
    const auto users = queue_users(*computer, named("q"));
    REQUIRE(users.size() == 1);
    CHECK(std::to_string(users[0].process_id) == id);
    CHECK(users[0].program == "store_tests");
    CHECK(users[0].host == platform::host_name());
    CHECK((users[0].handles == 1 && users[0].denies_receive && users[0].transactions.size() == 1));
    child.kill();
    CHECK(eventually([&] { return queue_users(*computer, named("q")).empty(); }));
}

TEST_CASE("Each open transaction on a queue is listed with its start", "[.shared][status]") {
    const support::SharedStore place;
    const auto clock = std::make_shared<ManualClock>();
    const Computer worker{place.location(), clock}, watcher{place.location(), clock};
    for (const char* queue : {"q", "other"}) worker.create(queue, true);
    for (int count = 0; count < 40; ++count) worker.send("other", "x", single_message);
    worker.send("q", "held", single_message);
    const auto begin_later = [&] {
        clock->advance(10s);
        return worker.begin();
    };
    const auto starts = [&] { return queue_users(*watcher, named("q")).at(0).transactions; };

    const Enlistment elsewhere = begin_later();
    for (int count = 0; count < 20; ++count) worker.receive("other", elsewhere);
    const Enlistment receiving = begin_later();
    worker.receive("q", receiving);
    const Enlistment sending = begin_later();
    worker.send("q", "staged", sending);
    CHECK((starts() == std::vector{start_time + 20s, start_time + 30s}));
    CHECK(queue_users(*watcher, named("q")).at(0).claims == 1);

    sending.transaction->abort();
    worker.send("q", "after many steps", elsewhere);
    CHECK((starts() == std::vector{start_time + 10s, start_time + 20s}));
}

}  // namespace store_tests
