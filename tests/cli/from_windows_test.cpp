// samples/export_from_windows.vbs, import --all, and files as Windows saves them.
#include "cli/shell.hpp"

namespace cli_test {
namespace {

constexpr const char* windows_exporter = MQPORT_SAMPLES "/export_from_windows.vbs";

std::string in_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const auto low = static_cast<char>(unit);
        const auto high = static_cast<char>(unit >> 8);
        bytes += {big_endian ? high : low, big_endian ? low : high};
    }
    return bytes;
}

}  // namespace

TEST_CASE("The script for Windows keeps every byte of a string body that is not text", "[windows]") {
    const Shell shell;
    shell.ok({"create", "a"});
    shell.ok({"import", "a"}, R"(
        {"Body":"YWJj","BodyEncoding":"base64","BodyType":8,"BodyIsRaw":true}
        {"Body":"YWJjZGVmZ2g=","BodyEncoding":"base64","BodyType":8,"BodyIsRaw":true})");
    CHECK(shell.ok({"run", "-"}, R"(
        Set info = CreateObject("MSMQ.MSMQQueueInfo") : info.PathName = ".\private$\a"
        Set q = info.Open(32, 0)
        WScript.Echo LenB(q.PeekCurrent.Body), LenB(q.PeekNext.Body))") == "3 8\n");
    shell.ok({"run", windows_exporter, "all.jsonl"});
    shell.ok({"--store", "new", "import", "--all", "all.jsonl"});
    const Json moved = shell.json({"--store", "new", "export", "a"});
    REQUIRE(moved.size() == 2);
    CHECK(moved[0]["Body"] == "YWJj");
    CHECK(moved[1]["Body"] == "扡摣晥桧");  // The same eight bytes, read as UTF-16.
}

TEST_CASE("The script for Windows takes queues and messages to another store", "[windows]") {
    const Shell shell;
    shell.ok({"create", "a", "--label", "Café \"1\"", "--quota", "900", "--journal"});
    shell.ok({"create", ".\\shared", "--transactional"});
    shell.ok({"create", "idle"});
    shell.ok({"send", ".\\shared", "once"});
    std::string bytes;
    for (int i = 0; i < 2000; ++i) bytes += static_cast<char>(i * 7 + i / 256);
    shell.ok({"send", "a"}, bytes);
    shell.ok({"import", "a"}, R"(
        {"Body":"é😀\u0000\r\n\"\\","Label":"\t😀","Priority":7,"Delivery":1,"AppSpecific":-7,"Extension":"AQI="}
        {"Body":"","CorrelationId":"AQIDBAUGBwgJCgsMDQ4PEBESExQ=","ResponseQueueInfo":"DIRECT=OS:far\\r"}
        {"Ack":8,"AdminQueueInfo":"DIRECT=OS:far\\acks","ResponseDestination":"DIRECT=OS:far\\a,DIRECT=OS:far\\b"}
        {"MsgClass":2,"ConnectorTypeGuid":"{01020304-0506-0708-090A-0B0C0D0E0F10}","Journal":1}
        {"Body":"ANg=","BodyType":8,"BodyEncoding":"base64","LabelBase64":"ANg="}
        {"Body":"","BodyEncoding":"base64"}
        {"Body":"/w==","BodyEncoding":"base64"}
        {"Body":0.30000000000000004}
        {"Body":-1.7976931348623157e308}
        {"Body":5e-324}
        {"Body":0.0}
        {"Body":-0.1,"BodyType":4}
        {"Body":47000.123456789012,"BodyType":7}
        {"Body":"-922337203685477.5807","BodyType":6}
        {"Body":true}
        {"Body":-2147483648}
        {"Body":-2,"BodyType":2}
        {"Body":-5,"BodyType":16}
        {"Body":255,"BodyType":17}
        {"Body":65535,"BodyType":18}
        {"Body":4294967295,"BodyType":19})");
    const auto contents = [&](const std::string& store, const std::string& queue) {
        Json messages = shell.json({"--store", store, "export", queue});
        for (Json& message : messages) {
            for (const char* key : {"Id", "LookupId", "SentTime", "ArrivedTime", "DestinationQueueInfo",
                                    "MaxTimeToReachQueue", "TransactionId", "SourceMachineGuid"})
                message.erase(key);
        }
        return messages;
    };

    CHECK(shell.ok({"run", windows_exporter, "all.jsonl"}) == "Queues: 3. Messages: 23. Failures: 0.\n");
    CHECK(shell.count("a") == 22);
    CHECK(shell.ok({"--store", "new", "import", "--all", "all.jsonl", "--json"}) ==
          "{\"MessageCount\":23,\"QueuesCreated\":3}\n");
    for (const char* queue : {"a", ".\\shared", "idle"})
        CHECK(contents("new", queue) == contents(shell.store(), queue));
    CHECK(shell.ok({"--store", "new", "run", "-"}, R"(
        For Each path In Array(".\private$\a", ".\shared")
            Set q = CreateObject("MSMQ.MSMQQueueInfo") : q.PathName = path
            WScript.Echo q.Label, q.Quota, q.Journal, q.IsTransactional
        Next)") == "Café \"1\" 900 1 0\n -1 0 1\n");
    shell.fails(1, "all.jsonl exists", {"run", windows_exporter, "all.jsonl"});
}

TEST_CASE("The script for Windows names what it leaves out", "[windows]") {
    const Shell shell;
    shell.fill("q", 1);
    shell.ok({"import", "q"}, R"({"Body":"AQIDBAUGBwgJCgsMDQ4PEBESExQ=","BodyType":68,"BodyEncoding":"base64"}
                                 {"Body":"AAAAAAAA8P8=","BodyType":5,"BodyEncoding":"base64"}
                                 {"Body":"last"})");
    shell.ok({"send", "far\\private$\\q", "waiting"});
    const Outcome outcome = shell.run({"run", windows_exporter, "all.jsonl"});
    CHECK(outcome.status == 1);
    CHECK(outcome.output == "Queues: 1. Messages: 2. Failures: 2.\n");
    check_contains(outcome.errors, R"(of .\private$\q was left out)");
    check_contains(outcome.errors, R"(Not exported: DIRECT=OS:far\private$\q. Messages: 1.)");
}

TEST_CASE("import reads a file the same however Windows saved it", "[windows]") {
    const Shell shell;
    // Both bytes of U+0A0A are line feeds.
    const std::string messages = "{\"Body\":\"é\u0A0A😀\"}\r\n\r\n{\"Body\":\"PathName\"}\r\n";
    const std::u16string wide_messages = u"{\"Body\":\"é\u0A0A😀\"}\r\n\r\n{\"Body\":\"PathName\"}";
    for (const bool all : {true, false}) {
        const std::string start = all ? "\uFEFF\r\n{\"pathname\":\"q\"}\r\n" : "\uFEFF";
        const std::u16string wide = (all ? u"\uFEFF\r\n{\"pathname\":\"q\"}\r\n" : u"\uFEFF") + wide_messages;
        for (const std::string& file : {start + messages, in_utf16(wide, false), in_utf16(wide, true)}) {
            shell.ok({"import", all ? "--all" : "q"}, file);
            CHECK(shell.ok({"receive", "q", "--all"}) == "é\u0A0A😀\nPathName\n");
        }
    }
    shell.fails(1, "line 2: the file ends in the middle", {"import", "q"},
                in_utf16(u"\uFEFF{}\n", false) + '{');
    shell.fails(1, "line 2: it has half of a UTF-16 surrogate pair", {"import", "q"},
                in_utf16(u"\uFEFF{}\n\xD800", false));
    CHECK(shell.count("q") == 0);
}

TEST_CASE("import --all imports every queue's messages or none", "[windows]") {
    const Shell shell;
    const std::string start = "{\"PathName\":\"a\",\"IsTransactional\":true}\n{}\n";
    const std::string large = Json{{"Body", std::string(1500, 'x')}}.dump() + '\n';
    shell.fails(1, "Queues that were created, and stay: 2.", {"import", "--all"},
                start + "{\"PathName\":\"b\",\"Quota\":4}\n" + large + large);
    const std::pair<const char*, const char*> rows[] = {
        {R"({"PathName":"c","Lable":"x"})", "line 3: a queue has no property \"Lable\""},
        {R"({"PathName":"c","pathname":"d"})", "twice"},
        {R"({"PathName":"c","Quota":"1"})", "Quota is \"1\""},
        {R"({"PathName":"c","Journal":2})", "Journal is 2"},
        {R"({"PathName":"c","Label":["x"]})", "Label is"},
        {R"({"PathName":"c","BasePriority":40000})", "line 3: MQ_ERROR_ILLEGAL_PROPERTY_VALUE"},
        {R"({"PathName":".\private$\c"})", "line 3: it is not JSON"},
        {R"({"PathName":null})", "PathName is null"},
        {R"({"PathName":""})", "line 3: The queue's name is empty"},
    };
    for (const auto& [line, part] : rows) shell.fails(1, part, {"import", "--all"}, start + line);
    shell.fails(1, "line 1: no line before it defines a queue", {"import", "--all"}, "{}");
    shell.fails(1, "line 1: it defines a queue. Give --all", {"import", "a"}, start);
    shell.fails(2, "Give only the file", {"import", "--all", "a", "file"});
    shell.fails(2, "QUEUE is required", {"import"});
    CHECK(shell.count("a") + shell.count("b") == 0);

    shell.fails(0, "unlike the file's, is transactional", {"import", "--all"},
                "{\"PathName\":\"a\"}\n{}\n{\"PathName\":\"b\"}\n{}\n{}");
    CHECK(shell.count("a") == 1);
    CHECK(shell.count("b") == 2);
}

}  // namespace cli_test
