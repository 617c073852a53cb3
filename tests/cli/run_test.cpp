// mqport run as a process, and the sample scripts. tests/script has the language.
#include "cli/shell.hpp"

namespace cli_test {
namespace {

std::string sample(const std::string& name) { return MQPORT_SAMPLES "/" + name + ".vbs"; }

}  // namespace

TEST_CASE("run takes a file, standard input or a line, and exits as the script does", "[storeless]") {
    const Shell shell;
    const std::string code = "For Each a In WScript.Arguments : WScript.Echo a : Next";
    support::write_file(shell.file("s.vbs"), code);
    CHECK(shell.ok({"run", "s.vbs", "--json", "-e", "", "--help"}) == "--json\n-e\n\n--help\n");
    CHECK(shell.ok({"run", "-", "é"}, code) == "é\n");
    CHECK(shell.ok({"run", "-e", code, "a", "b"}) == "a\nb\n");
    CHECK(shell.ok({"run", "-e", "WScript.Echo WScript.StdIn.ReadLine"}, "typed\r\n") == "typed\n");
    shell.fails(42, "why", {"run", "-e", "WScript.StdErr.Write \"why\" : WScript.Quit 42"});
    shell.fails(1, "-e:1:7: error: Err.Number 11 (0x800A000B): Division by zero", {"run", "-e", "x = 1 / 0"});
    shell.fails(1, "Cannot open \"absent.vbs\"", {"run", "absent.vbs"});
    shell.fails(1, "at most 4 MB", {"run", "/dev/zero"});
    shell.fails(1, "only under mqport run --sandbox", {"run", "-e", "CreateObject \"MQPort.Sandbox\""});
    CHECK(shell.sh("mqport run -e 'On Error Resume Next : Do : MsgBox 1 : Loop' >/dev/full").status == 1);
    check_contains(shell.sh("ulimit -s 1024; mqport run -e 'Sub S : S : End Sub : S'").errors,
                   "Out of stack space");

    support::write_file(shell.file("old.vbs"), "MsgBox \"caf\xE9\"");
    shell.fails(1, "old.vbs:1:12: ", {"run", "old.vbs"});
    CHECK(shell.ok({"run", "--encoding", "windows-1252", "old.vbs"}) == "café\n");
}

TEST_CASE("A script's commands print in order, find its store, and inherit nothing else") {
    const Shell shell;
    support::write_file(shell.file("s.vbs"), R"vbs(
        Set sh = CreateObject("WScript.Shell")
        WScript.Echo sh.ExpandEnvironmentStrings("%COMPUTERNAME%")
        Set held = CreateObject("Scripting.FileSystemObject").CreateTextFile("held")
        sh.Run "cat; ls /proc/self/fd; yes | head -n 1", 0, True
        WScript.Echo WScript.StdIn.ReadLine
        sh.CurrentDirectory = "sub"
        sh.Run """" & WScript.Arguments(0) & """ create q >/dev/null", 0, True
        Set deaf = sh.Exec("true")
        On Error Resume Next
        deaf.StdIn.Write Space(2000000)
        WScript.Echo Err.Number
        Set child = sh.Exec("cat") : id = child.ProcessID : Set child = Nothing
        WScript.Quit sh.Run("timeout 20 sh -c 'while [ -e /proc/" & id & " ]; do sleep 0.01; done'", 0, True)
        )vbs");
    const Outcome outcome = shell.sh(
        "mkdir sub; export MQPORT_STORE=near; "
        "echo mine | mqport run s.vbs \"$0\" && mqport status q >/dev/null");
    CHECK(outcome.output == "here\n0\n1\n2\n3\ny\nmine\n57\n");
    CHECK(outcome.errors.empty());
    CHECK(outcome.status == 0);
}

TEST_CASE("A sandbox leaves the store alone") {
    const Shell shell;
    shell.ok({"run", "--sandbox", sample("setup_queues")});
    shell.fails(1, "NOT_FOUND", {"status", "orders"});
}

TEST_CASE("A listener hears another process while it sleeps, or shows a box at a terminal") {
    const std::string wait = GENERATE("Do Until done : WScript.Sleep 20 : Loop", "MsgBox \"box\"");
    const Shell shell;
    const Terminal terminal;
    shell.ok({"create", "q"});
    support::write_file(shell.file("listen.vbs"), R"(
        Dim info As New MSMQQueueInfo, done
        info.PathName = CreateObject("WScript.Network").ComputerName & "\private$\q"
        Set q = info.Open(MQ_RECEIVE_ACCESS, 0)
        Set listener = WScript.CreateObject("MSMQ.MSMQEvent", "e_")
        q.EnableNotification listener
        Sub e_Arrived(queue, cursor) : WScript.Echo "got " & queue.Receive.Body : done = True : End Sub
        WScript.Echo "ready"
        )" + wait);
    auto script = shell.start({"run", "listen.vbs"}, {.input_descriptor = terminal.device});
    script.wait_for("ready");
    shell.ok({"send", "q", "news"});
    script.wait_for("got news");
    terminal.type("\n");
    CHECK(script.finish().status == 0);
}

TEST_CASE("The set-up sample can be run twice, and the monitor reports through its exit code") {
    const Shell shell;
    check_contains(shell.ok({"run", sample("setup_queues")}), "created .\\private$\\receipts\n");
    check_contains(shell.ok({"run", sample("setup_queues")}), "kept .\\private$\\orders\n");
    check_has(shell.json({"status", "orders"})[0],
              R"({"IsTransactional":true,"Journal":1,"Label":"Web orders"})");
    shell.ok({"import", "orders"}, "{}\n{}\n");
    const std::tuple<Words, int, const char*> rows[] = {
        {{"/queue:quotes"}, 0, "OK: quotes holds 0\n"},
        {{"/queue:orders", "/warn:2"}, 1, "WARNING: orders holds 2\n"},
        {{"/queue:orders", "/warn:1", "/critical:2"}, 2, "CRITICAL: orders holds 2\n"},
        {{"/queue:absent"}, 3, "UNKNOWN: There is no queue"},
        {{"/queue:orders", "/warn"}, 3, "UNKNOWN: /warn needs a number"},
        {{}, 3, "UNKNOWN: give /queue"},
    };
    for (auto [words, status, text] : rows) {
        words.insert(words.begin(), {"run", sample("depth_monitor")});
        const Outcome outcome = shell.run(words);
        CHECK(outcome.status == status);
        check_contains(outcome.output, text);
    }
}

TEST_CASE("The replay sample sends dead letters again, and keeps those with nowhere to go") {
    const Shell shell;
    shell.ok({"run", sample("setup_queues")});
    for (const char* queue : {"orders", "quotes", "receipts"})
        shell.ok({"send", queue, queue, "--label", queue, "--time-to-receive", "0", "--dead-letter"});
    shell.ok({"delete", "receipts"});
    const Outcome outcome = shell.run({"run", sample("replay_dead_letters")});
    CHECK(outcome.status == 1);
    CHECK(outcome.output == "2 replayed, 1 kept\n");
    check_contains(outcome.errors, "kept \"receipts\": There is no queue");
    CHECK(shell.ok({"receive", "orders", "--all"}) + shell.ok({"receive", "quotes", "--all"}) ==
          "orders\nquotes\n");
    CHECK(shell.ok({"receive", "system$;deadletter", "--all"}) == "receipts\n");
    CHECK(shell.ok({"run", sample("replay_dead_letters")}) == "0 replayed, 0 kept\n");
}

TEST_CASE("The EodFirstNonAck sample follows three acknowledgments", "[storeless]") {
    const std::string output = Shell{}.ok({"run", "--sandbox", sample("eod_first_non_ack")});
    for (const char* part : {"0 acknowledged: SeqID ", ", SeqNo 1, PrevNo 0\n1 ", ", SeqNo 2, PrevNo 1\n2 ",
                             ", SeqNo 3, PrevNo 2\n3 acknowledged: Null\n"})
        check_contains(output, part);
}

}  // namespace cli_test
