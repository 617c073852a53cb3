// Reading and managing another computer's queues. See "Reading and managing" in docs/networking.md.
#include "cli/shell.hpp"

namespace cli_test {
namespace {

/// "here" and "far", which has three messages in its transactional queue "xq".
struct HereAndFar {
    HereAndFar() {
        there.ok({"config", "computer-name", "far"});
        there.ok({"create", "xq", "--transactional"});
        there.ok({"import", "xq"}, "{\"Body\":\"a\"}\n{\"Body\":\"b\"}\n{\"Body\":\"c\"}\n");
    }
    void list_far() const { here.ok({"config", "computers", "Far=" + there.store()}); }

    Shell here;
    Shell there;
};

Outcome run_remote_script(const Shell& shell, const std::string& lines) {
    support::write_file(shell.file("remote.vbs"), R"(
        Function Opened(computer, access)
            Set info = CreateObject("MSMQ.MSMQQueueInfo")
            info.FormatName = "DIRECT=OS:" & computer & "\private$\xq"
            Set Opened = info.Open(access, MQ_DENY_NONE)
        End Function
        Function Begun()
            Set Begun = CreateObject("MSMQ.MSMQTransactionDispenser").BeginTransaction
        End Function
    )" + lines + "\n");
    return shell.run({"run", "remote.vbs"});
}

std::string failure_to_read_far(const Shell& shell) {
    const Outcome outcome = run_remote_script(shell, R"(
        On Error Resume Next
        Opened "far", MQ_PEEK_ACCESS
        WScript.Echo Hex(Err.Number), Err.Description)");
    check_contains(outcome.output, "C00E0069");
    return outcome.output;
}

}  // namespace

TEST_CASE("config lists, replaces and removes other computers, and shows no password",
          "[remote][storeless]") {
    const Shell shell;
    const std::string folder = std::filesystem::canonical(shell.file(".")).string();
    shell.ok({"config", "computers", "far=/old"});
    shell.ok({"config", "computers", " FAR = stores/far\r\n"});
    CHECK(shell.ok({"config", "computers"}) == "FAR=" + folder + "/stores/far\n");
    shell.ok({"config", "computers", "Far="});
    CHECK(shell.json({"config", "computers"})[0].at("computers") == Json::object());
    shell.fails(1, "no entry", {"config", "computers", "far="});
    shell.fails(1, "means this computer", {"config", "computers", "HERE=/other"});
    shell.fails(1, "own store", {"config", "computers", "far=" + shell.store() + "/."});
    shell.fails(1, "in memory", {"config", "computers", "far=:memory:"});
    shell.fails(2, "NAME=STORE", {"config", "computers", "far"});

    // No server has a socket in this folder.
    for (const std::string& entry :
         {"far=postgresql://me:sesame@/db?host=" + folder,
          "far=postgresql:///db?host=" + folder + "&password=sesame",
          std::string{"far=host=db password=sesame"}, std::string{"password=sesame"},
          std::string{"postgresql://me:sesame=@db/x"}}) {
        const Outcome set = shell.run({"config", "computers", entry, "--json"});
        const std::string shown = set.output + set.errors + shell.ok({"config"}) + failure_to_read_far(shell);
        CAPTURE(shown);
        CHECK(shown.find("sesame") == std::string::npos);
    }
}

TEST_CASE_METHOD(HereAndFar, "A missing or wrong entry is explained, and makes no store", "[remote]") {
    check_contains(failure_to_read_far(here), "mqport config computers NAME=STORE");
    const support::SharedStore absent;
    here.ok({"config", "computers", "far=" + absent.location()});
    check_contains(failure_to_read_far(here), "There is no such store");
    check_contains(here.run({"list", "--store", absent.location()}).errors, "There is no store");

    list_far();
    there.ok({"config", "computer-name", "third"});
    check_contains(failure_to_read_far(here), "It is the computer \"third\"");

    // A directory is refused when it is listed, and a database when it is used.
    const Outcome listed = here.run({"config", "computers", "far=" + here.store()});
    check_contains(listed.status == 0 ? failure_to_read_far(here) : listed.errors, "this computer's own");
}

TEST_CASE_METHOD(HereAndFar,
                 "A script reads and manages a listed computer, and sends through the outgoing queue",
                 "[remote]") {
    list_far();
    const Outcome outcome = run_remote_script(here, R"(
        Set queue = Opened("FAR", MQ_RECEIVE_ACCESS)
        WScript.Echo queue.PeekCurrent.Body, queue.PeekNext.Body
        Set message = CreateObject("MSMQ.MSMQMessage")
        Set outgoing = Opened("far", MQ_SEND_ACCESS)

        Set receiving = Begun()
        WScript.Echo queue.Receive(receiving).Body
        On Error Resume Next
        message.Send outgoing, receiving
        WScript.Echo Hex(Err.Number) : Err.Clear
        receiving.Abort
        Set sending = Begun()
        message.Body = "sent"
        message.Send outgoing, sending
        queue.Receive sending
        WScript.Echo Hex(Err.Number)
        On Error GoTo 0
        sending.Commit

        Set management = CreateObject("MSMQ.MSMQManagement")
        management.Init "far", , "DIRECT=OS:far\private$\xq"
        WScript.Echo management.MessageCount, Opened("far", MQ_PEEK_ACCESS Or MQ_ADMIN_ACCESS).Peek.Body

        Set draining = Begun()
        WScript.Echo queue.Receive(draining).Body, Opened("far", MQ_RECEIVE_ACCESS).Receive(draining).Body
        draining.Commit
        WScript.Echo queue.Receive(MQ_SINGLE_MESSAGE).Body)");
    CHECK(outcome.errors.empty());
    CHECK(outcome.output == "a b\na\nC00E0050\nC00E0050\n3 sent\na b\nc\n");
    CHECK(there.count("xq") == 0);
}

TEST_CASE_METHOD(HereAndFar, "An event fires for a message that arrives on a listed computer", "[remote]") {
    list_far();
    there.ok({"purge", "xq"});
    support::write_file(here.file("listen.vbs"), R"(
        Set info = CreateObject("MSMQ.MSMQQueueInfo")
        info.FormatName = "DIRECT=OS:far\private$\xq"
        Set queue = info.Open(MQ_RECEIVE_ACCESS, MQ_DENY_NONE)
        Set listener = WScript.CreateObject("MSMQ.MSMQEvent", "Far_")
        queue.EnableNotification listener
        WScript.StdErr.WriteLine "listening"
        Do : WScript.Sleep 20 : Loop
        Sub Far_Arrived(source, cursor)
            WScript.Echo source.Receive(MQ_SINGLE_MESSAGE).Body
            WScript.Quit
        End Sub
    )");
    auto listener = here.start({"run", "listen.vbs"});
    listener.wait_for("listening");
    there.ok({"send", "xq", "news"});
    CHECK(listener.finish().output == "news\n");
}

TEST_CASE_METHOD(HereAndFar, "Commands mean the outgoing queue, even to a listed computer", "[remote]") {
    list_far();
    const std::string name = R"(far\private$\xq)";
    here.fails(1, "no outgoing queue", {"purge", name});
    here.ok({"send", name, "waiting", "--transactional"});
    CHECK(here.ok({"peek", name}) == "waiting\n");
    check_has(here.json({"export", name}).at(0), R"({"Body":"waiting"})");
    CHECK(here.count(name) == 1);
    check_contains(here.ok({"eod", name}), "EodFirstNonAck");
    for (const char* command : {"pause", "resume", "resend"}) here.ok({command, name});
    here.fails(1, "--store", {"receive", name});
    here.fails(1, "--store", {"purge", name + ";journal"});
    here.ok({"purge", name});
    CHECK(here.count(name) == 0);
    CHECK(there.count("xq") == 3);
}

TEST_CASE_METHOD(HereAndFar, "A C program reads and manages a listed computer, through a fork and an exit",
                 "[remote]") {
    const std::string client = "'" REMOTE_CLIENT "'";
    here.ok({"create", "xq", "--transactional"});
    here.ok({"send", "xq", "stays"});
    CHECK(here.sh(client).output == "open C00E0069\ncount C00E000D\n");
    list_far();
    CHECK(here.sh(client).output ==
          "open 00000000\ncount 00000003\nthere 00000000\nhere C00E0050\ncommit 00000000\nended C00E0051\n"
          "inherited refused\nchild 00000000\ncount 00000001\nunfinished 00000000\n");
    CHECK(there.ok({"receive", "xq", "--all"}) == "c\n");
    CHECK(here.count("xq") == 1);
}

}  // namespace cli_test
