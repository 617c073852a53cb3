// Ctrl-C. A command that has to be ended by force says so on standard error, so silence shows a clean end.
#include <csignal>

#include "cli/shell.hpp"

namespace cli_test {
namespace {

void check_ends_cleanly(support::Subprocess& command, int number = SIGINT) {
    const std::string before = command.errors();
    command.signal(number);
    const Outcome outcome = command.finish();
    CHECK(outcome.status == 128 + number);
    CHECK(outcome.errors == before);
    CHECK(outcome.output.find("went on") == std::string::npos);
}

constexpr const char* opens_queue =
    R"(Dim i As New MSMQQueueInfo : i.PathName = ".\private$\empty" : i.Create : Set q = i.Open(1, 0))";

}  // namespace

TEST_CASE("Ctrl-C and SIGTERM end a wait for a message") {
    const auto [words, number] = GENERATE(table<Words, int>({
        {{"receive", "q", "--follow"}, SIGINT},
        {{"receive", "q", "--count", "2", "--timeout", "600000"}, SIGTERM},
        {{"peek", "q", "--follow"}, SIGINT},
    }));
    const Shell shell;
    shell.fill("q", 1);
    auto command = shell.start(words);
    command.wait_for("1\n");
    // Asking takes long enough for the wait to begin.
    support::wait_until("the removal",
                        [&, is_peek = words[0] == "peek"] { return shell.count("q") == 0 || is_peek; });
    check_ends_cleanly(command, number);
}

TEST_CASE("Ctrl-C ends a wait for input, and half of it is not used") {
    const Shell shell;
    shell.ok({"create", "q"});
    for (const Words& words : {Words{"send", "q"}, Words{"import", "q"}, Words{"run", "-"}}) {
        const Pipe pipe;
        pipe.write("{}\n");
        auto command = shell.start(words, {.input_descriptor = pipe.reader});
        pipe.wait_until_empty();
        CHECK(shell.count("q") == 0);
        check_ends_cleanly(command);
    }
    CHECK(shell.count("q") == 0);
}

TEST_CASE("Ctrl-C ends a wait for the reader of the output, and the message stays") {
    const Shell shell;
    shell.fill("small", 1);
    shell.ok({"create", "large"});
    shell.ok({"send", "large"}, std::string(2000000, 'x'));
    for (const Words& words : {Words{"receive", "small"}, Words{"receive", "large"}, Words{"export", "large"},
                               Words{"run", "-e", "Do : WScript.Echo Space(99999) : Loop"}}) {
        const Pipe pipe;
        auto command = shell.start(words, {.output_descriptor = pipe.writer});
        pipe.wait_for_bytes();
        check_ends_cleanly(command);
    }
    CHECK(shell.ok({"peek", "small"}) == "1\n");
    CHECK(shell.ok({"peek", "large"}).size() == 2000000);
}

TEST_CASE("Ctrl-C ends a script whatever it waits for, and On Error does not trap it") {
    const auto [code, sandbox] = GENERATE(table<std::string, bool>({
        {"WScript.Sleep 600000", false},
        {"Do : Loop", false},
        {"q.Receive", false},
        {"q.PeekCurrent , , 600000", false},
        {"q.Receive", true},
        {"WScript.StdIn.ReadLine", false},
        {"InputBox 1", false},
        {R"(CreateObject("Scripting.FileSystemObject").OpenTextFile("/dev/stdin").ReadAll)", false},
        {R"(Set e = WScript.CreateObject("MSMQ.MSMQEvent", "e_") : q.EnableNotification e : MsgBox 1)",
         false},
    }));
    CAPTURE(code);
    const Shell shell;
    const Terminal terminal;
    Words words{"run",
                "-e",
                opens_queue,
                "-e",
                "On Error Resume Next : WScript.Echo \"ready\" : " + code,
                "-e",
                "WScript.Echo \"went on\""};
    if (sandbox) words.emplace_back("--sandbox");
    auto script = shell.start(words, {.input_descriptor = terminal.device});
    script.wait_for(code.ends_with("MsgBox 1") ? "Press Enter" : "ready");
    // As above, this gives the wait time to begin.
    shell.ok({"list"});
    check_ends_cleanly(script);
}

}  // namespace cli_test
