// set, discards and metrics.
#include <cstdlib>
#include <map>
#include <sstream>

#include "../../src/cli/prometheus.hpp"
#include "cli/shell.hpp"

namespace cli_test {
namespace {

/// tests/run names the program, wherever it can be had.
void check_with_promtool(const std::string& text) {
    const char* program = std::getenv("MQPORT_TEST_PROMTOOL");
    if (program == nullptr) {
        WARN("MQPORT_TEST_PROMTOOL is not set, so promtool was not run.");
        return;
    }
    const Outcome outcome = support::run_program({program, "check", "metrics"}, {.input = text});
    CAPTURE(text, outcome.output, outcome.errors);
    CHECK(outcome.status == 0);
}

std::map<std::string, std::uint64_t> series_in(const std::string& text) {
    std::map<std::string, std::uint64_t> series;
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) continue;
        CAPTURE(line);
        CHECK(line.starts_with("mqport_"));
        const std::size_t blank = line.rfind(' ');
        CHECK(series.emplace(line.substr(0, blank), std::stoull(line.substr(blank))).second);
    }
    return series;
}

TEST_CASE("set changes what it is given, and nothing else", "[watching]") {
    const Shell shell;
    shell.ok({"create", "orders", "--label", "old", "--quota", "5"});
    const auto status = [&] { return shell.json({"status", "orders"}).at(0); };
    shell.ok({"set", "orders", "--journal"});
    check_has(status(), R"({"Label":"old", "Quota":5, "Journal":1})");
    shell.ok({"set", "orders", "--label", "", "--quota", "-1", "--journal-quota", "0"});
    shell.ok({"send", "orders", "one"});
    shell.ok({"receive", "orders"});
    check_has(status(), R"({"Label":"", "Quota":-1, "Journal":1, "JournalMessageCount":0})");

    shell.fails(2, "nothing to change", {"set", "orders"});
    shell.fails(2, "not both", {"set", "orders", "--journal", "--no-journal"});
    shell.fails(1, "MQ_ERROR_QUEUE_NOT_FOUND", {"set", "absent", "--journal"});
    shell.fails(1, "124", {"set", "orders", "--quota", "7", "--label", std::string(200, 'x')});
    shell.ok({"set", "orders", "--no-journal"});
    check_has(status(), R"({"Label":"", "Quota":-1, "Journal":0})");
}

TEST_CASE("discards names each message, its cause and the remedy", "[watching]") {
    const Shell shell;
    shell.ok({"create", "orders"});
    shell.ok({"create", ".\\news"});
    const Json sent = shell.json({"send", "orders", "x", "--label", "a\033b", "--time-to-receive", "0"});
    shell.ok({"send", ".\\news", "x", "--label", "late"});
    shell.ok({"send", "far\\private$\\q", "x", "--label", "away"});
    shell.ok({"purge", "far\\private$\\q"});
    shell.ok({"delete", ".\\news"});

    const Json all = shell.json({"discards"});
    REQUIRE(all.size() == 3);
    check_has(all[0], R"({"FormatName":"DIRECT=OS:here\\private$\\orders", "Label":"a\u001bb"})");
    CHECK(all[0].at("Id") == sent.at(0).at("Id"));
    check_has(all[1], R"({"Label":"away", "MsgClass":32769})");
    check_has(all[2], R"({"Label":"late", "MsgClass":49152, "Cause":"the queue was deleted"})");
    CHECK(shell.json({"discards", "ORDERS"}) == Json::array({all[0]}));
    CHECK(shell.json({"discards", "FAR\\private$\\q"}) == Json::array({all[1]}));
    CHECK(shell.json({"discards", ".\\news"}) == Json::array({all[2]}));
    CHECK(shell.json({"discards", "news"}).empty());

    const std::string table = shell.ok({"discards", "orders"});
    for (const char* key : {"Time", "FormatName", "Id", "Cause", "Remedy"})
        check_contains(table, all[0].at(key).get<std::string>());
    check_contains(table, "a<U+001B>b");
}

TEST_CASE("discards keeps the latest 1,000, in order", "[watching]") {
    const Shell shell;
    std::string lines;
    for (int i = 1; i <= 1010; ++i) lines += Json{{"Label", std::to_string(i)}}.dump() + '\n';
    shell.ok({"create", "orders"});
    shell.ok({"import", "orders"}, lines);
    shell.ok({"purge", "orders"});
    Words labels;
    Words expected;
    for (const Json& each : shell.json({"discards"})) labels.push_back(each.at("Label").get<std::string>());
    for (int i = 11; i <= 1010; ++i) expected.push_back(std::to_string(i));
    CHECK(labels == expected);
    check_has(shell.json({"check"}).at(0), R"({"Damaged":false})");
}

TEST_CASE("metrics gives each series once, and promtool accepts them", "[watching]") {
    const Shell shell;
    shell.fill("it's {é}", 3);
    shell.ok({"receive", "it's {é}"});
    shell.fill("gone", 2);
    shell.ok({"delete", "gone"});
    shell.ok({"send", "far\\private$\\q", "x"});
    shell.ok({"pause", "far\\private$\\q"});

    const std::string text = shell.ok({"metrics"});
    CAPTURE(text);
    check_with_promtool(text);
    const auto series = series_in(text);
    const std::string local = R"({queue="here\\private$\\it's {é}"})";
    const std::string outgoing = R"({queue="DIRECT=OS:far\\private$\\q")";
    CHECK(series.at("mqport_queue_messages" + local) == 2);
    CHECK(std::to_string(series.at("mqport_queue_bytes" + local)) ==
          shell.json({"status", "it's {é}"}).at(0).at("BytesInQueue").get<std::string>());
    CHECK(series.at("mqport_queue_messages_in_total" + local) == 3);
    CHECK(series.at("mqport_queue_messages_out_total" + local) == 1);
    CHECK(series.at("mqport_outgoing_state" + outgoing + R"(,state="paused"})") == 1);
    CHECK(series.at("mqport_outgoing_state" + outgoing + R"(,state="waiting"})") == 0);
    CHECK(series.at("mqport_outgoing_unacknowledged_messages" + outgoing + "}") == 0);
    CHECK(series.at(R"(mqport_discards_total{cause="NACK_Q_DELETED",queue="here\\private$\\gone"})") == 2);
    CHECK(series.at("mqport_store_size_bytes") > 4096);
    CHECK(shell.json({"metrics"}).size() == series.size());

    const std::string age = "mqport_queue_oldest_message_age_seconds" + local;
    support::wait_until("a second's age", [&] { return series_in(shell.ok({"metrics"})).at(age) > 0; });
    CHECK(series.at(age) < 600);
}

// No queue here can have such a name, but another computer can send to one, and so have it counted.
TEST_CASE("A metric's label may hold quotes, backslashes and newlines", "[watching][storeless]") {
    mqport::cli::Metric metric{"mqport_discards_total", "Discards."};
    metric.samples[{{"queue", "a\"} 1\nb\\n\r\\"}, {"cause", "c"}}] = 2;
    const std::string text = prometheus_text(metric);
    CHECK(text ==
          "# HELP mqport_discards_total Discards.\n# TYPE mqport_discards_total counter\n"
          R"(mqport_discards_total{cause="c",queue="a\"} 1\nb\\n)"
          "\r"
          R"(\\"} 2)"
          "\n");
    check_with_promtool(text);
}

}  // namespace
}  // namespace cli_test
