// move, replay and remove.
#include <csignal>
#include <mqport/testing.hpp>

#include "cli/shell.hpp"

namespace cli_test {
namespace {

constexpr const char* repair_dead_letters = "system$;deadletter";
constexpr const char* repair_far_queue = R"(far\private$\q)";

std::string bodies_left_in(const Shell& shell, const std::string& queue) {
    return shell.run({"peek", queue, "--all"}).output;
}

std::string numbered_bodies(int first, int last) {
    std::string lines;
    for (int i = first; i <= last; ++i) lines += std::to_string(i) + '\n';
    return lines;
}

}  // namespace

TEST_CASE("move keeps properties and order, and causes no copy or acknowledgment", "[repair]") {
    const Shell shell;
    shell.ok({"create", "a", "--journal"});
    for (const char* queue : {"b", "acks"}) shell.ok({"create", queue});
    shell.ok({"create", "t", "--transactional"});
    shell.ok({"send", "a", "low", "--priority", "1"});
    shell.ok({"send", "a", "high", "--priority", "6", "--label", "L", "--ack", "full-reach-queue",
              "--admin-queue", "acks", "--time-to-receive", "9000"});
    const Json before = shell.json({"peek", "a"}).at(0);

    CHECK(shell.ok({"move", "a", "b", "--dry-run"}) == "Would move 2 messages.\n");
    CHECK(shell.ok({"move", "a", "a;aside", "--label", "L"}) == "Moved 1 message.\n");
    CHECK(shell.json({"peek", "a;aside"}).at(0).at("Id") == before.at("Id"));
    shell.ok({"move", "a;aside", "a"});
    CHECK(shell.json({"peek", "a"}).at(0).at("LookupId") == before.at("LookupId"));

    check_has(shell.json({"move", "a", "b"}).at(0), R"({"MessageCount":2,"Complete":true})");
    const Json after = shell.json({"peek", "b"}).at(0);
    CHECK(after.at("Id") != before.at("Id"));
    for (const char* key : {"Body", "Label", "Priority", "Ack", "AdminQueueInfo", "SentTime"})
        CHECK(after.at(key) == before.at(key));
    CHECK(after.at("MaxTimeToReceive") > 8000);

    shell.ok({"move", "b", "t"});
    shell.ok({"move", "t", "b;held"});
    CHECK(bodies_left_in(shell, "b;held") == "high\nlow\n");
    CHECK(bodies_left_in(shell, "a;journal").empty());
    CHECK(shell.count("acks") == 1);

    shell.fails(1, "already", {"move", "b", R"(.\private$\B)"});
    shell.fails(1, "There is no queue", {"move", "b;held", "absent"});
    shell.fails(1, "cannot be moved into", {"move", "b;held", "a;journal"});
    shell.ok({"check"});
}

TEST_CASE("A full target leaves the rest where they were, as a dry run foretells", "[repair]") {
    const Shell shell;
    shell.fill("a", 40);
    shell.ok({"create", "b", "--quota", "2"});
    const Outcome planned = shell.run({"move", "a", "b", "--dry-run", "--json"});
    const Outcome outcome = shell.run({"move", "a", "b"});
    const int moved = shell.count("b");
    CHECK(moved > 0);
    CHECK(outcome.status == 1);
    CHECK(Json::parse(planned.output).at("MessageCount") == moved);
    check_contains(outcome.errors, "Moved " + std::to_string(moved) + " messages, and the rest stay");
    check_contains(outcome.errors, "is full");
    CHECK(bodies_left_in(shell, "b") + bodies_left_in(shell, "a") == numbered_bodies(1, 40));
}

TEST_CASE("Each message is in one place after a kill or Ctrl-C during a move", "[repair]") {
    constexpr int total = 3000;
    const Shell shell;
    shell.fill("a", total);
    shell.ok({"create", "b", "--transactional"});
    // A terminal shows when the first batch is done, which is sooner than another command could tell.
    int cut_short = 0;
    for (const int number : {SIGKILL, SIGINT, SIGKILL}) {
        const Terminal terminal;
        support::Subprocess mover{
            {"/bin/sh", "-c", R"(exec "$0" move a b 2>"$1")", support::command_path(), terminal.path},
            {.environment = {"MQPORT_STORE=" + shell.store()}}};
        check_contains(terminal.wait_for(" messages"), "Moved ");
        mover.signal(number);
        const int status = mover.finish().status, left = shell.count("a");
        CHECK(left + shell.count("b") == total);
        if (left == 0) break;
        ++cut_short;
        CHECK(status == 128 + number);
        if (number == SIGINT) check_contains(terminal.wait_for("Interrupted"), "the rest stay");
    }
    if (cut_short == 0) WARN("The move ended before the first signal.");
    shell.ok({"move", "a", "b"});
    CHECK(bodies_left_in(shell, "b") == numbered_bodies(1, total));
    shell.ok({"check"});
}

TEST_CASE("replay sends each copy to its own queue, as a normal message with time to live", "[repair]") {
    const Shell shell;
    for (const char* queue : {"gone", "b"}) shell.ok({"create", queue});
    shell.ok({"create", "a", "--journal"});
    const std::string both = R"(DIRECT=OS:.\private$\a,DIRECT=OS:.\private$\b)";
    for (const std::string& queue : {std::string{"gone"}, both})
        shell.ok({"send", queue, "late", "--dead-letter", "--time-to-receive", "0"});
    shell.ok({"delete", "gone"});

    const Outcome outcome = shell.run({"replay", repair_dead_letters, "--json"});
    CHECK(outcome.status == 1);
    check_has(Json::parse(outcome.output), R"({"MessageCount":2,"LimitsLifted":2,"Complete":false})");
    check_contains(outcome.errors, "There is no queue");
    CHECK(shell.count(repair_dead_letters) == 1);
    CHECK(bodies_left_in(shell, "b") == "late\n");
    check_has(shell.json({"receive", "a"}).at(0), R"({"MsgClass":0,"MaxTimeToReceive":-1})");

    CHECK(shell.ok({"replay", "a;journal"}) == "Replayed 1 message.\n");
    CHECK(bodies_left_in(shell, "a") == "late\n");
    CHECK(bodies_left_in(shell, "a;journal").empty());
    shell.fails(1, "Only a dead letter or a journal copy", {"replay", "a"});
}

TEST_CASE("remove needs a choice, and leaves what arrives meanwhile", "[repair]") {
    const Shell shell;
    shell.fill("a", 12);
    shell.fails(2, "purge", {"remove", "a"});
    CHECK(shell.ok({"remove", "a", "--contains", "1", "--dry-run"}) == "Would remove 4 messages.\n");
    shell.ok({"remove", "a", "--contains", "1", "--count", "3"});
    shell.ok({"remove", "a", "--lookup-id", shell.json({"peek", "a"}).at(0).at("LookupId")});
    CHECK(bodies_left_in(shell, "a") == numbered_bodies(3, 9) + "12\n");

    shell.ok({"send", "a", "x", "--ack", "nack-receive", "--admin-queue", "a"});
    CHECK(shell.ok({"remove", "a", "--count", "99"}) == "Removed 9 messages.\n");
    check_has(shell.json({"peek", "a"}).at(0), R"({"MsgClass":49153})");
}

TEST_CASE("A move crosses computers in a stream, and answers a sender that waits", "[repair]") {
    const Shell here;
    const Shell far;
    far.ok({"config", "computer-name", "far"});
    for (const char* queue : {"q", "other"}) far.ok({"create", queue, "--transactional"});
    const auto connect = [&] {
        mqport::testing::Sandbox sandbox{"here", here.store()};
        sandbox.add_computer("far", far.store());
        sandbox.advance(std::chrono::seconds{1});
    };
    // The sandbox's clock is years ahead, so the default limit would have run out.
    const auto lasting = [](const char* body, int journal = 0) {
        return Json{{"Body", body}, {"MaxTimeToReachQueue", 1000000000}, {"Journal", journal}}.dump() + '\n';
    };
    here.ok({"create", "a"});
    here.ok({"import", "a"}, lasting("1") + lasting("2") + lasting("3") + lasting("4", 1));
    here.ok({"move", "a", R"(wrong\private$\q)"});
    here.ok({"move", R"(wrong\private$\q)", repair_far_queue, "--transactional"});
    CHECK(here.count(repair_far_queue) == 4);
    CHECK(here.ok({"remove", repair_far_queue, "--contains", "2"}) == "Removed 1 message.\n");
    connect();
    CHECK(bodies_left_in(far, "q") == "1\n3\n4\n");
    check_has(here.json({"eod", repair_far_queue}).at(0), R"({"EodNoReadCount":1})");

    far.ok({"move", "q", "other"});
    connect();
    check_has(here.json({"eod", repair_far_queue}).at(0), R"({"EodNoReadCount":0})");
    CHECK(here.count("system$;deadxact") == 0);
}

}  // namespace cli_test
