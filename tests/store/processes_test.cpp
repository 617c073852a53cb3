// Several processes on one store, and one after another.
#include <csignal>
#include <ctime>
#include <thread>

#include "harness.hpp"
#include "storage/unit_of_work.hpp"

namespace store_tests {
namespace {

const std::string far_queue = "DIRECT=OS:there\\private$\\orders";
const Peer far_peer{Guid{{9}}, u"there"};

/// A store with the queue "plain" and the transactional queue "exact".
struct TwoQueues : support::SharedStore {
    TwoQueues() {
        const Computer computer{location()};
        computer.create("plain");
        computer.create("exact", true);
    }
};

bool is_active(const Computer& computer, const std::string& queue) {
    return !fails_with(Errc::queue_not_active, [&] { queue_status(*computer, named(queue)); });
}

bool is_denied(const Computer& computer, const std::string& queue, ShareMode share_mode) {
    return fails_with(Errc::sharing_violation,
                      [&] { const Handle handle = computer.open(queue, Access::receive, share_mode); });
}

/// For a child: lets the test get as far as blocking. The test passes too if it has not.
void await_blocked_parent(const Line& line) {
    line.say("ready");
    line.hear();
    std::this_thread::sleep_for(100ms);
}

void release(const Child& child) {
    REQUIRE(child.hear() == "ready");
    child.say("go");
}

QueueId attach_only_route(const Computer& computer) {
    const Route route = routes(*computer).routes.at(0);
    REQUIRE(attach_route(*computer, route, far_peer));
    return route.queue;
}

}  // namespace

TEST_CASE("Processes that start together on a new store become one computer", "[.shared]") {
    const support::SharedStore place;
    std::list<Child> children;
    for (int i = 0; i < 6; ++i) {
        children.emplace_back([&](const Line& line) {
            line.hear();
            const Computer computer{place.location()};
            const bool is_first = !fails_with(Errc::queue_exists, [&] { computer.create("plain"); });
            computer.send("plain", is_first ? "first" : "later");
            line.say(to_utf8((*computer).computer_id().text()));
        });
    }
    for (const Child& child : children) child.say("go");
    std::set<std::string> ids;
    for (const Child& child : children) ids.insert(child.hear());

    const Computer computer{place.location()};
    CHECK(ids == std::set{to_utf8((*computer).computer_id().text())});
    const auto messages = computer.contents("plain");
    CHECK(messages.size() == 6);
    CHECK(std::ranges::count(messages, u"first", &Message::label) == 1);
}

TEST_CASE("A send in another process wakes a blocked reader", "[.shared]") {
    const TwoQueues place;
    Child sender{[&](const Line& line) {
        const Computer computer{place.location()};
        await_blocked_parent(line);
        computer.send("plain", "news");
    }};
    const Computer computer{place.location()};
    // A reader also looks once a second, so only a subscription shows that it was woken.
    QueueId plain = 0;
    (*computer).run(
        [&](UnitOfWork& work) { plain = work.require<QueueId>(name_key(0, u"private$\\plain")); });
    std::atomic<bool> is_woken = false;
    const Subscription subscription{*computer, plain, [&] { is_woken = true; }};
    release(sender);
    CHECK(eventually([&] { return is_woken.load(); }));
    CHECK(computer.receive("plain") == "news");
    CHECK(sender.finish());
}

TEST_CASE("A blocked reader sleeps while other queues are busy", "[.shared]") {
    const TwoQueues place;
    const Child busy{[&](const Line& line) {
        const Computer computer{place.location()};
        line.say("ready");
        for (;;) {
            computer.send("exact", "noise", single_message);
            computer.receive("exact");
        }
    }};
    const Computer computer{place.location()};
    REQUIRE(busy.hear() == "ready");
    // Processor time, which the load on the machine does not stretch.
    const std::clock_t before = std::clock();
    CHECK(computer.receive("plain", {}, 600) == "nothing");
    CHECK(std::clock() - before < CLOCKS_PER_SEC / 10);
}

TEST_CASE("Share modes and active status hold across processes, until the holder ends", "[.shared]") {
    const ShareMode held = GENERATE(ShareMode::deny_none, ShareMode::deny_receive);
    const std::string ending = GENERATE("closes", "is killed", "forks and is killed");
    CAPTURE(held, ending);
    const TwoQueues place;
    Child holder{[&](const Line& line) {
        const Computer computer{place.location()};
        Handle handle = computer.open("plain", Access::receive, held);
        if (ending == "forks and is killed") fork_survivor(line);
        line.say("open");
        line.hear();
        handle.close();
        line.say("closed");
        line.hear();
    }};
    const Computer computer{place.location()};
    REQUIRE(holder.hear() == "open");
    CHECK(is_active(computer, "plain"));
    CHECK(is_denied(computer, "plain", ShareMode::deny_receive));
    CHECK(is_denied(computer, "plain", ShareMode::deny_none) == (held == ShareMode::deny_receive));

    if (ending == "closes") {
        holder.say("close");
        REQUIRE(holder.hear() == "closed");
    } else {
        REQUIRE(holder.kill());
    }
    CHECK(eventually([&] { return !is_active(computer, "plain"); }));
    CHECK_FALSE(is_denied(computer, "plain", ShareMode::deny_receive));
}

TEST_CASE("Deleting a queue fails another process's blocked read, even if it is made again", "[.shared]") {
    const TwoQueues place;
    Child deleter{[&](const Line& line) {
        const Computer computer{place.location()};
        await_blocked_parent(line);
        delete_queue(*computer, named("plain"));
        computer.create("plain");
        computer.send("plain", "anew");
    }};
    const Computer computer{place.location()};
    Handle old = computer.open("plain", Access::receive);
    release(deleter);
    CHECK(fails_with(Errc::queue_deleted, [&] { old.read({.remove = true, .timeout = patience}); }));
    REQUIRE(deleter.finish());
    CHECK(fails_with(Errc::queue_deleted, [&] { old.read({}); }));
    CHECK(computer.labels("plain") == "anew");
}

TEST_CASE("A killed process's transaction is undone, also for a reader that is blocked", "[.shared]") {
    const bool forks = GENERATE(false, true);
    const TwoQueues place;
    const Computer computer{place.location()};
    for (const char* label : {"one", "two"}) computer.send("exact", label, single_message);
    const Child claimant{[&](const Line& line) {
        const Computer own{place.location()};
        const Enlistment transaction = own.begin();
        own.receive("exact", transaction);
        own.receive("exact", transaction);
        own.send("exact", "staged", transaction);
        if (forks) fork_survivor(line);
        line.say("claimed");
        await_blocked_parent(line);
        raise(SIGKILL);
    }};
    REQUIRE(claimant.hear() == "claimed");
    CHECK(computer.receive("exact") == "nothing");
    CHECK(queue_status(*computer, named("exact")).message_count == 2);

    release(claimant);
    CHECK(computer.receive("exact", {}, patience) == "one");
    CHECK(computer.labels("exact") == "two");
    CHECK(queue_status(*computer, named("exact")).message_count == 1);
}

TEST_CASE("A forked child's inherited handles fail, and neither process disturbs the other", "[.shared]") {
    const TwoQueues place;
    const Computer computer{place.location()};
    Handle sender = computer.open("plain", Access::send);
    Handle exclusive = computer.open("plain", Access::receive, ShareMode::deny_receive);
    sender.send(labelled("before"));
    Child child{[&](const Line& line) {
        const bool fails =
            fails_with(Errc::service_not_available, [&] { sender.send(labelled("inherited")); });
        exclusive.close();
        const Computer own{place.location()};
        own.send("plain", "child");
        line.say(fails && is_denied(own, "plain", ShareMode::deny_none) ? "as expected" : "not so");
    }};
    CHECK(child.hear() == "as expected");
    CHECK(child.finish());
    sender.send(labelled("after"));
    CHECK(computer.labels("plain") == "before child after");
    CHECK(is_denied(Computer{place.location()}, "plain", ShareMode::deny_none));
}

TEST_CASE("Counts are right when processes send and receive at once", "[.shared]") {
    const TwoQueues place;
    std::list<Child> children;
    for (int i = 0; i < 3; ++i) {
        children.emplace_back([&](const Line& /*line*/) {
            const Computer computer{place.location()};
            for (int sent = 1; sent <= 40; ++sent) {
                computer.send("plain", "x");
                if (sent % 4 == 0) computer.receive("plain");
            }
        });
    }
    for (Child& child : children) REQUIRE(child.finish());
    const Computer computer{place.location()};
    const auto messages = computer.contents("plain");
    const QueueStatus status = queue_status(*computer, named("plain"));
    REQUIRE(messages.size() == 90);
    CHECK(status.message_count == 90);
    CHECK(status.bytes == 90 * size_of(messages.front()));
}

TEST_CASE("Ids and lookup ids are not reused, though processes die and queues are made again", "[.shared]") {
    const TwoQueues place;
    std::set<std::string> seen;
    for (int run = 0; run < 6; ++run) {
        Child child{[&](const Line& line) {
            const Computer computer{place.location()};
            if (run % 2 == 1) {
                delete_queue(*computer, named("plain"));
                computer.create("plain");
            }
            computer.open("plain", Access::send).send({});
            const auto message = computer.open("plain", Access::receive).read({.remove = true});
            line.say("id " + std::to_string(ordinal_of(message->id)));
            line.say("lookup id " + std::to_string(message->lookup_id));
            line.hear();
        }};
        seen.insert({child.hear(), child.hear()});
        REQUIRE(child.kill());
    }
    CHECK(seen.size() == 12);
}

TEST_CASE("Timers run while no process does", "[.shared]") {
    const TwoQueues place;
    const auto after = [&](Duration elapsed) {
        return Computer{place.location(), std::make_shared<ManualClock>(elapsed)};
    };
    Message message = labelled("brief");
    message.time_to_be_received = 60;
    message.journal = journal::dead_letter;
    after(0s).open("plain", Access::send).send(message);

    CHECK(after(45s).contents("plain").at(0).time_to_be_received == 15);
    const Computer later = after(1h);
    const Message letter = later.contents("DIRECT=OS:here\\SYSTEM$;DEADLETTER").at(0);
    CHECK(letter.message_class == MessageClass::receive_timeout);
    CHECK(letter.arrived_time == start_time + 60s);
    CHECK(later.receive("plain") == "nothing");
}

TEST_CASE("An outgoing queue keeps its messages, its stream and its pause across restarts", "[.shared]") {
    const support::SharedStore place;
    const auto clock = std::make_shared<ManualClock>();
    SendInfo before;
    {
        const Computer computer{place.location(), clock};
        for (const char* label : {"one", "two", "three"}) computer.send(far_queue, label, single_message);
        const auto departures = take_departures(*computer, attach_only_route(computer), 2);
        apply_order_ack(*computer, far_peer.id, {departures.at(0).transmission.sequence->id, 1});
        pause_queue(*computer, named(far_queue));
        before = send_info(*computer, named(far_queue));
    }
    const Computer computer{place.location(), clock};
    CHECK(computer.labels(far_queue, Access::admin_peek) == "two three");
    CHECK(queue_status(*computer, named(far_queue)).state == QueueState::on_hold);
    CHECK((send_info(*computer, named(far_queue)) == before));

    const QueueId outgoing = attach_only_route(computer);
    CHECK(take_departures(*computer, outgoing, 9).empty());
    resume_queue(*computer, named(far_queue));
    const auto departures = take_departures(*computer, outgoing, 9);
    REQUIRE(departures.size() == 1);
    CHECK((departures[0].transmission.sequence == Sequence{before.last_ack->id, 2, 0}));
    // It adds nothing to the sequence that it found.
    apply_order_ack(*computer, far_peer.id, {before.last_ack->id, 2});
    const Sequence next = take_departures(*computer, outgoing, 9).at(0).transmission.sequence.value();
    CHECK((next.id > before.last_ack->id && next.number == 1));
}

TEST_CASE("What arrived before a restart is known as a repeat after it", "[.shared]") {
    const TwoQueues place;
    const auto arrive = [&](const std::string& queue, std::uint32_t number) {
        Transmission arrival{labelled(std::to_string(number)), std::nullopt};
        arrival.message.id = make_id(far_peer.id, number);
        arrival.message.destination_queue = named(queue);
        if (queue == "exact") arrival.sequence = Sequence{77, number, number - 1};
        accept_arrival(*Computer{place.location()}, far_peer, arrival);
    };
    for (const char* queue : {"plain", "exact"}) {
        for (const std::uint32_t number : {1, 1, 2, 1, 2}) arrive(queue, number);
        CHECK(Computer{place.location()}.labels(queue) == "1 2");
    }
}

}  // namespace store_tests
