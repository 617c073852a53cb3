// The command line itself, and the commands that manage queues.
#include <sstream>

#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("Every command's help shows an example of that command", "[storeless]") {
    const Shell shell;
    const std::string help = shell.ok({"--help"});
    std::istringstream lines{help.substr(help.find("Commands:\n") + 10)};
    int commands = 0;
    for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
        const std::string name = line.substr(2, line.find(' ', 2) - 2);
        const std::string text = shell.ok({name, "--help"});
        check_contains(text.substr(std::min(text.find("Example:"), text.size())), "mqport " + name);
        check_contains(text, "--store");
    }
    CHECK(commands >= 18);
    CHECK(shell.ok({"help", "send"}) == shell.ok({"send", "-h"}));
    CHECK(shell.ok({"--version"}).starts_with("mqport "));
}

TEST_CASE("A wrong command line exits 2 and says what is wrong", "[storeless]") {
    const Shell shell;
    const std::pair<Words, const char*> rows[] = {
        {{}, "Name a command"},
        {{"recieve", "q"}, "no command \"recieve\""},
        {{"--verbose", "list"}, "no option --verbose"},
        {{"create"}, "QUEUE is required"},
        {{"create", ""}, "name is empty"},
        {{"create", ".private$q"}, "single quotes"},
        {{"create", "q", "--quota", "1MB"}, "--quota is \"1MB\""},
        {{"list", "--store", ""}, "--store is empty"},
        {{"send", "q", "a", "b"}, "not expected"},
        {{"send", "q", "a", "--file", "f"}, "not both"},
        {{"send", "q", "a", "--priority", "8"}, "from 0 to 7"},
        {{"send", "q", "a", "--label", "\xE9"}, "not UTF-8"},
        {{"send", "q", "a", "--ack", "always"}, "full-receive"},
        {{"send", "q", "a", "--ack", "full-receive"}, "--admin-queue"},
        {{"receive", "q", "--count", "0"}, "--count"},
        {{"peek", "q", "--count", "2", "--all"}, "not both"},
        {{"config", "colour"}, "no setting"},
        {{"config", "quota", "lots"}, "not a quota"},
        {{"explain", "oops"}, "not an HRESULT"},
        {{"run"}, "Name a script"},
        {{"run", "--sandbox", "--store", "s", "-e", ""}, "not both"},
    };
    for (const auto& [words, part] : rows) shell.fails(2, part, words);
}

TEST_CASE("explain takes a code in each spelling", "[storeless]") {
    const Shell shell;
    for (const char* code :
         {"0xC00E0003", "c00e0003", "&HC00E0003&", "-1072824317", "3222142979", "mq_error_queue_not_found"}) {
        check_has(shell.json({"explain", code}).at(0),
                  R"({"Name":"MQ_ERROR_QUEUE_NOT_FOUND","Hex":"0xC00E0003","Number":-1072824317})");
    }
    check_contains(shell.ok({"explain", "0xC00E001B"}),
                   "MQ_ERROR_IO_TIMEOUT  0xC00E001B  -1072824293\nNo message");
    for (const char* code : {"0x800A01A8", "424"})
        check_contains(shell.ok({"explain", code}),
                       "Err.Number 424  0x800A01A8  -2146827864\nObject required");
    shell.fails(1, "not a result of MSMQ", {"explain", "0x81234567"});
}

TEST_CASE("create, list, purge and delete") {
    const Shell shell;
    check_has(
        shell.json({"create", "q", "--transactional", "--journal", "--quota", "64", "--label", "a\n\x1B"})[0],
        R"({"FormatName":"DIRECT=OS:here\\private$\\q"})");
    shell.ok({"create", ".\\日本", "--label="});
    shell.fails(1, "MQ_ERROR_QUEUE_EXISTS (0xC00E0005): ", {"create", "Q"});
    shell.ok({"send", "q", "x"});
    shell.ok({"send", "far\\q", "x"});

    const Json queues = shell.json({"list"});
    REQUIRE(queues.size() == 6);
    check_has(queues[0], R"({"Kind":"private","MessageCount":1,"IsTransactional":true,"Journal":1,"Quota":64,
                             "Label":"a\n\u001b"})");
    check_has(queues[1], R"({"Kind":"public","PathName":"here\\日本","Quota":-1,"Label":""})");
    // Ages depend on how long the test takes.
    const std::string listing = shell.sh("mqport list | sed -E 's/[0-9](s |[0-9]s)/?s /'").output;
    CHECK(listing ==
          R"(QUEUE                              KIND      MESSAGES  TRANSACTIONAL  OLDEST  IN  OUT  LABEL
here\private$\q                    private   1         yes            ?s      1   0    a<U+000A><U+001B>
here\日本                          public    0         no                     0   0
DIRECT=OS:here\SYSTEM$;DEADLETTER  system    0         no                     0   0
DIRECT=OS:here\SYSTEM$;DEADXACT    system    0         yes                    0   0
DIRECT=OS:here\SYSTEM$;JOURNAL     system    0         no                     0   0
DIRECT=OS:far\q                    outgoing  1                        ?s      1   0
)");

    for (const char* queue : {"q", "far\\q"}) {
        CHECK(shell.json({"purge", queue}).size() == 1);
        CHECK(shell.run({"peek", queue}).output.empty());
    }
    CHECK(shell.count("q") == 0);
    CHECK(shell.json({"delete", "q"}).size() == 1);
    shell.ok({"delete", queues[1]["FormatName"]});
    for (const char* command :
         {"delete", "purge", "send", "receive", "peek", "status", "eod", "export", "import"})
        shell.fails(1, "MQ_ERROR_QUEUE_NOT_FOUND", {command, "q"});
    shell.fails(1, "MQ_ERROR_QUEUE_NOT_FOUND", {"peek", ".\\日本"});
}

TEST_CASE("Every form of name reaches the queue, and --store overrides the variable") {
    const Shell shell;
    shell.fill("q", 1);
    for (const char* name : {"Q", R"(.\private$\q)", R"(HERE\Private$\q)", R"(private$\q)",
                             R"(direct=os:.\private$\q)", R"(FormatName:DIRECT=OS:here\private$\q)"}) {
        CHECK(shell.ok({"peek", name}) == "1\n");
    }
    shell.fails(1, "NOT_FOUND", {"--store", ":memory:", "peek", "q"});
    CHECK(support::run_program({support::command_path(), "peek", "q", "--store", shell.store()}).output ==
          "1\n");
}

TEST_CASE("A distribution list sends to each member") {
    const Shell shell;
    shell.ok({"create", "a"});
    shell.ok({"create", "b"});
    const std::string list = shell.json({"create-list", "a", "b"}).at(0).at("FormatName");
    shell.ok({"send", list, "news"});
    CHECK(shell.ok({"receive", "a"}) + shell.ok({"receive", "b"}) == "news\nnews\n");
    check_has(shell.json({"list"}).back(),
              R"({"Kind":"list","Members":["DIRECT=OS:.\\private$\\a","DIRECT=OS:.\\private$\\b"]})");
    check_contains(shell.ok({"list"}), list);
    shell.ok({"delete", list});
    shell.fails(1, "NOT_FOUND", {"send", list, "news"});
}

TEST_CASE("status counts messages, and discards by cause") {
    const Shell shell;
    shell.ok({"create", "q", "--journal"});
    shell.ok({"send", "q", "read"});
    shell.ok({"receive", "q"});
    shell.ok({"send", "q", "waits"});
    shell.ok({"send", "q", "late", "--time-to-receive", "0"});
    const Json status = shell.json({"status", "q"}).at(0);
    check_has(status, R"({"MessageCount":1,"JournalMessageCount":1,"StateName":"local","Reason":null})");
    CHECK(std::stoi(status.at("BytesInQueue").get<std::string>()) > 10);
    check_has(status.at("Discards").at(0), R"({"MsgClass":49154,"Count":"1"})");
    Json among_all = status;
    for (const char* key : {"Processes", "Transactions", "OldestMessageAge"}) among_all.erase(key);
    check_has(shell.json({"status"}).at(0), among_all.dump());
    check_contains(shell.ok({"status"}), R"(here\private$\q  1         it expired before it was received)");
    CHECK(shell.ok({"receive", "q;journal"}) == "read\n");
}

TEST_CASE("An outgoing queue says why it is not moving, and can be paused") {
    const Shell shell;
    const std::string far = R"(far\private$\q)";
    shell.fails(1, "no outgoing queue", {"pause", far});
    shell.ok({"send", far, "x", "--transactional"});
    check_contains(shell.ok({"status", far}), "No mqport serve");
    CHECK(shell.json({"pause", far}).size() == 1);
    check_has(shell.json({"status", far})[0], R"({"StateName":"paused","Kind":"outgoing","MessageCount":1})");
    check_contains(shell.ok({"status"}), "mqport resume");
    shell.ok({"resume", far});
    shell.ok({"resend", far});
    check_has(shell.json({"status", far})[0], R"({"StateName":"waiting"})");
    CHECK(shell.ok({"peek", far}) == "x\n");
    shell.fails(1, "MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE", {"receive", far});

    const Json eod = shell.json({"eod", far}).at(0);
    CHECK(eod.size() == 11);
    check_has(eod, R"({"EodFirstNonAck":null,"EodNoAckCount":0})");
    check_has(eod.at("EodNextSeq"), R"({"SeqNo":1,"PrevNo":0})");
    CHECK(std::stoull(eod["EodNextSeq"].at("SeqID").get<std::string>()) > UINT32_MAX);
    check_contains(shell.ok({"eod", far}), "EodFirstNonAck     Null\n");

    shell.ok({"create", "near", "--transactional"});
    CHECK(shell.ok({"eod", "near"}) ==
          "QueueFormatName  SenderID  SeqID  SeqNo  LastAccessTime  RejectCount\n");
    for (const char* command : {"pause", "resume", "resend"})
        shell.fails(1, "is a local queue", {command, "near"});
}

TEST_CASE("config shows settings, and a change takes effect") {
    const Shell shell;
    CHECK(shell.ok({"config"}) == "computer-name  here\naliases\nquota          none\n");
    shell.fill("q", 1);
    shell.ok({"config", "computer-name", "there"});
    shell.ok({"config", "aliases", "old, 10.0.0.7"});
    for (const char* name : {R"(there\private$\q)", R"(OLD\private$\q)", R"(DIRECT=TCP:10.0.0.7\private$\q)"})
        CHECK(shell.ok({"peek", name}) == "1\n");
    shell.ok({"config", "quota", "1"});
    check_has(shell.json({"config"})[0],
              R"({"computer-name":"there","aliases":["old","10.0.0.7"],"quota":1})");
    shell.fails(1, "MQ_ERROR_INSUFFICIENT_RESOURCES", {"send", "q"}, std::string(2000, 'x'));
    shell.ok({"config", "quota", "none"});
    shell.ok({"send", "q"}, std::string(2000, 'x'));
    shell.ok({"config", "aliases", ""});
    CHECK(shell.ok({"config", "aliases"}) == "\n");
    shell.fails(1, "a\\b", {"config", "computer-name", "a\\b"});
}

TEST_CASE("Messages that wait for a name arrive when it becomes an alias") {
    const Shell shell;
    shell.ok({"create", "plain"});
    shell.ok({"create", "exact", "--transactional"});
    shell.ok({"send", R"(old\private$\plain)", "a"});
    shell.ok({"send", R"(old\private$\exact)", "b", "--transactional"});
    shell.ok({"config", "aliases", "old"});
    CHECK(shell.ok({"receive", "plain", "--all"}) == "a\n");
    CHECK(shell.ok({"receive", "exact", "--all"}) == "b\n");
    for (const Json& queue : shell.json({"list"})) CHECK(queue.value("MessageCount", 0) == 0);
}

TEST_CASE("An argument is taken as it was typed", "[storeless]") {
    const Shell shell;
    shell.ok({"create", "q"});
    for (const std::string word :
         {"[a,b]", "[a]", "[]", "[[a]]", "{}", "%%", "++", "'a'", "a=b", "-5", " a "}) {
        CAPTURE(word);
        shell.ok({"send", "q", word, "--label", word});
        shell.ok({"send", "q", "--label=" + word, "--", word});
        const Json messages = shell.json({"receive", "q", "--all"});
        CHECK(messages.size() == 2);
        for (const Json& message : messages) check_has(message, Json{{"Body", word}, {"Label", word}}.dump());
        CHECK(shell.ok({"run", "-e", "WScript.Echo WScript.Arguments(0)", "--", word}) == word + '\n');
    }
    shell.fails(2, "\"[a,b]\"", {"serve", "--peer", "[a,b]"});

    for (const char* name : {"a", "b", "[a]", "[]"}) shell.ok({"create", name});
    const Json members = shell.json({"create-list", "[a]", "b", "[]"}).at(0).at("Members");
    CHECK(members ==
          Json{R"(DIRECT=OS:.\private$\[a])", R"(DIRECT=OS:.\private$\b)", R"(DIRECT=OS:.\private$\[])"});
    shell.fails(1, "[a,b]", {"create-list", "[a,b]"});
}

}  // namespace cli_test
