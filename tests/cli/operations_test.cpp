// Runs the commands of docs/operations.md, each section in the trouble that it describes, and checks their
// effects. tests/manual/run checks what they print.
#include <fstream>

#include "cli/shell.hpp"

namespace cli_test {
namespace {

/// The commands of each console block under the heading. The page's sh blocks only stage the trouble.
Words manual_steps(const std::string& heading) {
    std::ifstream page{MQPORT_SAMPLES "/../docs/operations.md"};
    Words steps;
    bool is_in_section = false;
    bool is_in_block = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("## ")) {
            is_in_section = line == "## " + heading;
        } else if (line.starts_with("```")) {
            is_in_block = is_in_section && line == "```console";
            if (is_in_block) steps.emplace_back();
        } else if (is_in_block && line.starts_with("$ ")) {
            steps.back() += line.substr(2) + '\n';
        }
    }
    return steps;
}

/// Requires every command to succeed, and returns what they printed.
std::string follow_step(const Shell& shell, const std::string& step) {
    const Outcome outcome = shell.sh("set -eu; SPARE=.\n" + step);
    CAPTURE(step, outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
}

}  // namespace

TEST_CASE("The manual sets a poison message aside, and puts it back", "[operations]") {
    const Words steps = manual_steps("A poison message");
    REQUIRE(steps.size() == 3);
    const Shell shell;
    shell.ok({"create", "orders", "--transactional"});
    shell.ok({"import", "orders"}, "{\"Label\":\"table-13\",\"Body\":\"bad\"}\n{\"Body\":\"good\"}");
    shell.ok({"run", "-"}, R"(
        Dim info As New MSMQQueueInfo, dispenser As New MSMQTransactionDispenser
        info.PathName = ".\private$\orders"
        Set queue = info.Open(MQ_RECEIVE_ACCESS, 0)
        Set transaction = dispenser.BeginTransaction
        queue.Receive transaction
        transaction.Abort)");
    const Json id = shell.json({"peek", "orders"}).at(0).at("Id");

    check_contains(follow_step(shell, steps[0]), "table-13");
    follow_step(shell, steps[1]);
    CHECK(shell.ok({"receive", "orders", "--all"}) == "good\n");
    CHECK(Json::parse(shell.sh("cat poison.jsonl").output).at("Id") == id);
    follow_step(shell, steps[2]);
    CHECK(shell.ok({"receive", "orders", "--all"}) == "bad\n");
}

TEST_CASE("The manual frees an outgoing queue, and replays what expired in it", "[operations]") {
    const Words steps = manual_steps("A stuck outgoing queue");
    REQUIRE(steps.size() == 3);
    const Shell shell;
    const std::string queue = R"(warehouse\private$\orders)";
    shell.ok({"send", queue, "waiting"});
    shell.ok({"pause", queue});
    shell.ok({"send", queue, "late", "--label", "expired", "--time-to-receive", "0", "--dead-letter"});

    check_contains(follow_step(shell, steps[0]), "It is paused");
    check_contains(follow_step(shell, steps[1]), "expired");
    check_contains(follow_step(shell, steps[2]), "waiting");
    CHECK(shell.ok({"peek", queue, "--all"}) == "waiting\nlate\n");
    CHECK(shell.count("system$;deadletter") == 0);
    check_contains(shell.ok({"status", queue}), "No mqport serve is running");
}

TEST_CASE("The manual makes room, and sets limits", "[operations]") {
    const Words steps = manual_steps("A full disk");
    REQUIRE(steps.size() == 2);
    const Shell shell;
    shell.ok({"create", "orders", "--journal"});
    shell.ok({"import", "orders"}, "{\"Body\":1}\n{\"Body\":2}\n{\"Body\":3}");
    shell.ok({"receive", "orders", "--count", "2"});

    follow_step(shell, steps[0]);
    CHECK(shell.count("orders;journal") == 0);
    shell.ok({"import", "orders", "journal.jsonl"});
    CHECK(shell.ok({"receive", "orders", "--all"}) == "3\n1\n2\n");
    check_contains(follow_step(shell, steps[1]), "mqport_");
    check_contains(shell.ok({"config", "quota"}), "2000000");
}

TEST_CASE("The manual restores a backup", "[operations][storeless]") {
    const Words steps = manual_steps("A restore");
    REQUIRE(steps.size() == 2);
    const Shell shell;
    shell.fill("orders", 2);
    follow_step(shell, steps[0]);
    shell.ok({"delete", "orders"});
    check_contains(follow_step(shell, steps[1]), "orders");
    CHECK(shell.ok({"receive", "orders", "--all"}) == "1\n2\n");
}

TEST_CASE("The manual moves a computer's queues", "[operations]") {
    const Words steps = manual_steps("Moving from Windows");
    REQUIRE(steps.size() == 1);
    const Shell shell;
    shell.ok({"--store", "old", "create", "invoices"});
    shell.ok({"--store", "old", "send", "invoices", "two teas"});
    const std::string exporter = MQPORT_SAMPLES "/export_from_windows.vbs";
    shell.ok({"--store", "old", "run", exporter, "queues.jsonl"});
    check_contains(follow_step(shell, steps[0]), "invoices");
    CHECK(shell.ok({"receive", R"(oldserver\private$\invoices)"}) == "two teas\n");
}

TEST_CASE("export takes a choice, and leaves the messages", "[operations]") {
    const Shell shell;
    shell.fill("q", 22);
    const auto bodies = [&](Words choice) {
        choice.insert(choice.begin(), {"export", "q"});
        std::string all;
        for (const Json& message : shell.json(choice)) all += message.at("Body").get<std::string>() + ' ';
        return all;
    };
    CHECK(bodies({"--contains", "2"}) == "2 12 20 21 22 ");
    CHECK(bodies({"--contains", "2", "--count", "2"}) == "2 12 ");
    CHECK(bodies({"--count", "3"}) == "1 2 3 ");
    CHECK(bodies({"--older-than", "7d"}).empty());
    CHECK(shell.count("q") == 22);
}

}  // namespace cli_test
