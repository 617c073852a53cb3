// send, receive and peek.
#include <csignal>
#include <numeric>
#include <sstream>

#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("Bytes come back exactly, and text as a UTF-8 line") {
    const Shell shell;
    std::string bytes(256, '\0');
    std::iota(bytes.begin(), bytes.end(), '\0');
    support::write_file(shell.file("body"), bytes);
    shell.ok({"create", "q"});
    shell.ok({"send", "q"}, bytes);
    shell.ok({"send", "q", "--file", "body"});
    shell.ok({"send", "q"}, "");
    for (const char* text : {"é😀", "", "++", "--json"}) shell.ok({"send", "q", "--", text});
    CHECK(shell.ok({"peek", "q"}) == bytes);
    CHECK(shell.ok({"receive", "q", "--count", "3"}) == bytes + bytes);
    CHECK(shell.ok({"peek", "q", "--all"}) == "é😀\n\n++\n--json\n");
    CHECK(shell.ok({"receive", "q", "--count", "9"}) == "é😀\n\n++\n--json\n");
    shell.fails(3, "MQ_ERROR_IO_TIMEOUT", {"receive", "q"});
    shell.fails(3, "within 20 ms", {"receive", "q", "--all", "--timeout", "20"});
    shell.fails(3, "within 20 ms", {"peek", "q", "--json", "--timeout", "20"});
}

TEST_CASE("send's options set the message's properties") {
    const Shell shell;
    shell.ok({"create", "q"});
    shell.ok({"create", "acks"});
    const Json sent = shell.json({"send", "q", "hi", "--label", "L", "--priority", "6", "--recoverable",
                                  "--dead-letter", "--ack", "full-receive", "--admin-queue", "acks"})[0];
    const Json received = shell.json({"receive", "q"}).at(0);
    check_has(received,
              R"({"Label":"L","Body":"hi","Priority":6,"Delivery":1,"Journal":1,"Ack":14,"MsgClass":0,
                            "MaxTimeToReceive":-1,"ResponseQueueInfo":null})");
    CHECK(received.at("Id") == sent.at("Id"));
    CHECK(received.at("LookupId").is_string());
    const Json ack = shell.json({"receive", "acks"}).at(0);
    check_has(ack, R"({"MsgClass":16384})");
    CHECK(ack.at("CorrelationId") == sent.at("Id"));

    shell.ok({"send", "q", "late", "--time-to-receive", "0", "--dead-letter"});
    check_has(shell.json({"receive", "system$;deadletter"}).at(0), R"({"Body":"late","MsgClass":49154})");
}

TEST_CASE("send picks the transaction mode, and fails where MSMQ would discard") {
    const Shell shell;
    shell.ok({"create", "plain", "--quota", "1"});
    shell.ok({"create", "tx", "--transactional"});
    shell.ok({"send", "tx", "a"});
    shell.ok({"send", "tx", "b", "--transactional"});
    CHECK(shell.ok({"receive", "tx", "--all"}) == "a\nb\n");
    shell.fails(1, "MQ_ERROR_TRANSACTION_USAGE", {"send", "plain", "a", "--transactional"});
    shell.fails(1, "MQ_ERROR_INSUFFICIENT_RESOURCES", {"send", "plain"}, std::string(2000, 'x'));
    shell.fails(1, "over the limit", {"send", "tx", "--file", "/dev/zero"});
    shell.fails(1, "Cannot open \"absent\"", {"send", "tx", "--file", "absent"});
    shell.fails(1, "MQ_ERROR_LABEL_TOO_LONG", {"send", "tx", "a", "--label", std::string(300, 'x')});
    shell.fails(1, "NOT_FOUND", {"send", "tx", "a", "--ack", "full-receive", "--admin-queue", "absent"});
    CHECK(shell.count("plain") + shell.count("tx") == 0);
}

TEST_CASE("--follow prints messages as they come, whatever their priority") {
    const Shell shell;
    const std::string command = GENERATE("receive", "peek");
    shell.fill("q", 1);
    auto reader = shell.start({command, "q", "--follow", "--count", "3"});
    reader.wait_for("1\n");
    shell.ok({"send", "q", "urgent", "--priority", "7"});
    reader.wait_for("urgent\n");
    shell.ok({"send", "q", "slow", "--priority", "0"});
    const Outcome outcome = reader.finish();
    CHECK(outcome.status == 0);
    CHECK(outcome.output == "1\nurgent\nslow\n");
    CHECK(shell.count("q") == (command == "peek" ? 3 : 0));
}

TEST_CASE("Output that cannot be written loses no message") {
    const Shell shell;
    shell.fill("q", 3);
    for (const char* line : {"mqport receive q --all >/dev/full", "mqport receive q --json >&-",
                             "mqport export q >/dev/full", "mqport list >/dev/full"}) {
        const Outcome outcome = shell.sh(line);
        CHECK(outcome.status == 1);
        check_contains(outcome.errors, "Cannot write to standard output");
    }

    for (const bool closes_first : {true, false}) {
        Pipe pipe;
        if (closes_first) pipe.close_reader();
        auto receiver = shell.start({"receive", "q", "--all"}, {.output_descriptor = pipe.writer});
        if (!closes_first) pipe.wait_for_bytes();
        pipe.close_reader();
        const Outcome outcome = receiver.finish();
        CHECK(outcome.status == 1);
        check_contains(outcome.errors, "Broken pipe");
    }
    CHECK(shell.sh("mqport receive q --all | { read -r first; echo $first; }").output == "1\n");
    CHECK(shell.ok({"receive", "q", "--all"}) == "2\n3\n");
}

TEST_CASE("A claimed message is hidden, and comes back if its receiver is killed") {
    const Shell shell;
    shell.fill("q", 2);
    const Pipe pipe;
    auto receiver = shell.start({"receive", "q"}, {.output_descriptor = pipe.writer});
    pipe.wait_for_bytes();
    CHECK(shell.ok({"receive", "q", "--all"}) == "2\n");
    receiver.signal(SIGKILL);
    CHECK(receiver.finish().status == 128 + SIGKILL);
    CHECK(shell.ok({"receive", "q", "--timeout", "60000"}) == "1\n");
    CHECK(shell.count("q") == 0);
}

TEST_CASE("Two receivers share the messages, and print none twice") {
    const Shell shell;
    shell.fill("q", 120);
    auto one = shell.start({"receive", "q", "--count", "60"});
    auto other = shell.start({"receive", "q", "--count", "60"});
    std::istringstream lines{one.finish().output + other.finish().output};
    std::vector<int> printed{std::istream_iterator<int>{lines}, {}};
    std::ranges::sort(printed);
    std::vector<int> all(120);
    std::iota(all.begin(), all.end(), 1);
    CHECK(printed == all);
}

}  // namespace cli_test
