// Ages, totals, rates, and who is using a queue.
#include <csignal>

#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("status and list give the oldest message's age and the totals", "[status]") {
    const Shell shell;
    shell.fill("q", 3);
    shell.ok({"receive", "q"});
    for (const Words& words : {Words{"list"}, Words{"status"}, Words{"status", "q"}}) {
        const Json queue = shell.json(words).at(0);
        check_has(queue, R"({"MessageCount":2,"TotalIn":"3","TotalOut":"1"})");
        CHECK(queue.at("OldestMessageAge").get<int>() < 600);
        check_contains(shell.ok(words), "OLDEST  IN  OUT");
    }
    shell.ok({"purge", "q"});
    check_has(shell.json({"status", "q"}).at(0),
              R"({"OldestMessageAge":null,"TotalIn":"3","TotalOut":"3","Processes":[],"Transactions":[]})");
}

TEST_CASE("status names the process that holds a message, until it dies", "[status]") {
    const Shell shell;
    shell.fill("q", 1);
    // A receiver keeps its transaction open until its output is read.
    const Pipe unread;
    auto receiver = shell.start({"receive", "q"}, {.output_descriptor = unread.writer});
    unread.wait_for_bytes();

    const Json status = shell.json({"status", "q"}).at(0);
    REQUIRE(status.at("Processes").size() == 1);
    REQUIRE(status.at("Transactions").size() == 1);
    const Json& process = status["Processes"][0];
    check_has(process, R"({"Program":"mqport","ReceiveHandles":1,"MessagesHeld":1,"DeniesReceive":false})");
    CHECK(status["Transactions"][0].at("ProcessId") == process.at("ProcessId"));
    CHECK(status["Transactions"][0].at("Age").is_number());
    CHECK(status.at("OldestMessageAge").is_number());
    const std::string tables = shell.ok({"status", "q"});
    check_contains(tables, "mqport   " + process.at("ProcessId").dump());
    check_contains(tables, "TRANSACTION IN");

    receiver.signal(SIGKILL);
    receiver.finish();
    support::wait_until("the death", [&] { return shell.json({"status", "q"})[0].at("Processes").empty(); });
}

TEST_CASE("list --watch gives rates until Ctrl-C, and redraws only on a terminal", "[status]") {
    const Shell shell;
    shell.ok({"create", "q"});
    const Terminal terminal;
    auto drawn = shell.start({"list", "--watch"}, {.output_descriptor = terminal.device});
    auto lines = shell.start({"list", "--watch", "--json"});
    lines.wait_for(R"("TotalIn":"0","TotalOut":"0","InPerSecond":null)");
    shell.ok({"send", "q", "x"});
    lines.wait_for(R"("TotalIn":"1")");
    lines.signal(SIGINT);
    const Outcome outcome = lines.finish();
    CHECK(outcome.status == 128 + SIGINT);
    CHECK(outcome.output.find('\x1B') == std::string::npos);

    const std::size_t rise = outcome.output.find(R"("TotalIn":"1")");
    const Json rates = Json::parse('{' + outcome.output.substr(rise, outcome.output.find('\n', rise) - rise));
    CHECK(rates.at("InPerSecond").get<double>() > 0);
    CHECK(rates.at("InPerSecond").get<double>() <= 1);
    CHECK(rates.at("OutPerSecond") == 0);
    check_contains(terminal.wait_for("IN/S  OUT/S"), "\x1B[H\x1B[JQUEUE");
}

}  // namespace cli_test
