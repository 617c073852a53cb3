// export and import.
#include "cli/shell.hpp"

namespace cli_test {
namespace {

/// Without what the queue manager sets anew.
Json as_sent(Json messages) {
    for (Json& message : messages) {
        for (const char* key : {"Id", "LookupId", "SentTime", "ArrivedTime", "DestinationQueueInfo",
                                "MaxTimeToReachQueue", "TransactionId"})
            CHECK(message.erase(key) == 1);
    }
    return messages;
}

}  // namespace

TEST_CASE("What a script sent is the same after export and import, in a script's eyes too") {
    const Shell shell;
    shell.ok({"create", "a"});
    shell.ok({"create", "b"});
    shell.ok({"run", "-"}, R"(
        Dim info As New MSMQQueueInfo, m As New MSMQMessage, bytes(2) As Byte
        info.FormatName = "DIRECT=OS:.\private$\a"
        bytes(1) = 255
        m.Label = "é" & vbLf : m.Priority = 5 : m.AppSpecific = -7 : m.Extension = bytes
        Set m.ResponseQueueInfo = info
        For Each body In Array("é😀", "", CByte(1), 2, 70000, CSng(0.1), 0.1, CCur(1.2345), True, #2030-01-02 03:04#, bytes)
            m.Body = body
            m.Send info.Open(MQ_SEND_ACCESS, 0)
            m.CorrelationId = m.Id
        Next)");
    shell.ok({"import", "b"}, shell.ok({"export", "a"}));
    CHECK(as_sent(shell.json({"export", "b"})) == as_sent(shell.json({"export", "a"})));
    CHECK(shell.ok({"run", "-"}, R"(
        Dim info As New MSMQQueueInfo
        info.PathName = ".\private$\b"
        For i = 1 To 11
            Set m = info.Open(MQ_RECEIVE_ACCESS, 0).Receive(ReceiveTimeout:=0)
            If i < 11 Then s = s & TypeName(m.Body) & " " & m.Body & "," Else s = s & Join(m.Body)
        Next
        WScript.Echo s, m.Priority, m.AppSpecific, Join(m.Extension), m.ResponseQueueInfo.FormatName)") ==
          "String é😀,String ,Byte 1,Integer 2,Long 70000,Single 0.1,Double 0.1,Currency 1.2345,Boolean True,"
          "Date 1/2/2030 3:04:00 AM,0 255 0 5 -7 0 255 0 DIRECT=OS:.\\private$\\a\n");
}

TEST_CASE("export and import move a queue to another store and back") {
    const Shell shell;
    shell.fill("a", 3);
    shell.ok({"create", "b"});
    shell.ok({"--store", "other", "create", "q"});
    shell.ok({"--store", "other", "import", "q"}, shell.ok({"export", "a"}));
    shell.ok({"import", "b"}, shell.ok({"--store", "other", "export", "q"}));
    CHECK(shell.ok({"receive", "b", "--all"}) == "1\n2\n3\n");
}

TEST_CASE("Properties and odd bodies come out of export as they went into import") {
    const Shell shell;
    const std::string many_properties =
        R"({"Label":"L","Priority":3,"Delivery":1,"AppSpecific":9,"CorrelationId":"AQIDBAUGBwgJCgsMDQ4PEBESExQ=",)"
        R"("Ack":12,"Journal":1,"Trace":1,"AdminQueueInfo":"DIRECT=OS:far\\acks","Extension":"AQI=",)"
        R"("ResponseDestination":"DIRECT=OS:far\\a,DIRECT=OS:far\\b","HashAlgorithm":32771,"SenderIdType":0,)"
        R"("EncryptAlgorithm":26114,"SenderCertificate":"AQ=="})";
    const Words records = {
        many_properties,
        R"({"MsgClass":2,"ConnectorTypeGuid":"{01020304-0506-0708-090A-0B0C0D0E0F10}"})",
        R"({"Body":null,"BodyType":0})",
        R"({"Body":"narrow","BodyType":30,"BodyLength":7})",
        R"({"Body":"wide","BodyType":31,"BodyLength":10})",
        R"({"Body":"a\u0000b","BodyType":8})",
        R"({"Body":4294967295,"BodyType":19})",
        R"({"Body":"ANg=","BodyType":8,"BodyEncoding":"base64"})",
        R"({"Body":"AQID","BodyType":8,"BodyEncoding":"base64","BodyIsRaw":true})",
        R"({"Body":"gate","BodyType":8,"BodyLength":8,"BodyIsUtf16":true})",
        R"({"Body":"\ud83d\ude00","BodyType":8,"BodyLength":4,"BodyHasSplitPairs":true})",
        R"({"Body":"PdgAAADeAAAA9gEA","BodyType":8,"BodyEncoding":"base64","BodyIsRaw":true})",
        R"({"Body":"AAAAAAAA+H8=","BodyType":5,"BodyEncoding":"base64"})",
        R"({"Body":"AQ==","BodyType":768,"BodyEncoding":"base64"})",
        R"({"LabelBase64":"ANg="})",
    };
    std::string lines;
    for (const std::string& record : records) lines += record + '\n';
    shell.ok({"create", "q"});
    CHECK(shell.ok({"import", "q", "--json"}, lines) == "{\"MessageCount\":15}\n");
    const Json exported = shell.json({"export", "q"});
    REQUIRE(exported.size() == records.size());
    for (std::size_t i = 0; i < records.size(); ++i) check_has(exported[i], records[i]);
}

TEST_CASE("import takes a file from Windows, either kind of queue, and dead letters") {
    const Shell shell;
    shell.ok({"create", "tx", "--transactional"});
    shell.ok({"create", "plain"});
    support::write_file(shell.file("in"), "\xEF\xBB\xBF{\"body\":\"a\"}\r\n\r\n {\"BODY\":2}");
    shell.ok({"import", "tx", "in"});
    shell.ok({"import", "plain"}, shell.ok({"export", "tx"}));
    CHECK(shell.ok({"receive", "plain", "--all"}) == "a\n2\n");

    shell.ok({"import", "plain"}, R"({"Priority":5.0,"Body":7.0,"BodyType":3.0})");
    check_has(shell.json({"receive", "plain"}).at(0), R"({"Priority":5,"Body":7,"BodyType":3})");
    shell.fails(0, "has no messages", {"import", "plain"});

    shell.ok({"send", "plain", "late", "--time-to-receive", "0", "--dead-letter"});
    const Outcome outcome = shell.sh("mqport export 'system$;deadletter' | mqport import plain");
    check_contains(outcome.errors, "now have no limit: 1.");
    check_has(shell.json({"receive", "plain"}).at(0),
              R"({"Body":"late","MsgClass":0,"MaxTimeToReceive":-1})");

    shell.ok({"import", "plain"}, R"({"MaxTimeToReceive":100000})");
    const int left = shell.json({"export", "plain"}).at(0).at("MaxTimeToReceive");
    CHECK((left > 90000 && left <= 100000));
}

TEST_CASE("A bad line is reported by number, and nothing is imported") {
    const Shell shell;
    shell.ok({"create", "q", "--quota", "8"});
    const std::pair<std::string, const char*> rows[] = {
        {R"({"Body":"cut)", "not JSON"},
        {R"({"Body":1}{"Body":2})", "not JSON"},
        {"{\"Body\":\"\xE9\"}", "not JSON in UTF-8"},
        {{"{\0}\0", 4}, "UTF-16"},
        {"[1]", "not a JSON object"},
        {R"({"Lable":"x"})", "no property \"Lable\""},
        {R"({"Body":1,"body":2})", "twice"},
        {R"({"Body":)" + std::string(100000, '['), "an object or an array"},
        {R"({"Priority":8})", "MQ_ERROR_ILLEGAL_PROPERTY_VALUE"},
        {R"({"Priority":3.5})", "Priority is 3.5"},
        {R"({"AppSpecific":1e30})", "AppSpecific is 1e+30"},
        {R"({"Priority":"3"})", "Priority is \"3\""},
        {R"({"Body":1.5,"BodyType":3})", "fits its BodyType"},
        {R"({"Body":5000000000})", "32-bit integer"},
        {R"({"Body":"a*==","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"AQ","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"AR==","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"AQ==AQ==","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"====","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"A","BodyEncoding":"base64"})", "base64"},
        {R"({"Body":"AQé=","BodyEncoding":"base64"})", "base64"},
        {R"({"CorrelationId":"AQ=="})", "20 bytes"},
        {R"({"AdminQueueInfo":"nonsense"})", "MQ_ERROR_ILLEGAL_FORMATNAME"},
        {R"({"PrivLevel":3})", "MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED"},
    };
    for (const auto& [line, part] : rows) {
        const Outcome outcome = shell.run({"import", "q"}, {.input = "{}\n\n" + line + "\n{}\n"});
        CHECK(outcome.status == 1);
        check_contains(outcome.errors, "Nothing was imported, because of line 3: ");
        check_contains(outcome.errors, part);
    }
    const std::string large = Json{{"Body", std::string(1500, 'x')}}.dump() + '\n';
    shell.fails(1, "Nothing was imported", {"import", "q"}, large + large + large);
    CHECK(shell.count("q") == 0);
}

TEST_CASE("export and import show progress on a terminal") {
    const Shell shell;
    const Terminal terminal;
    shell.fill("q", 3);
    CHECK(shell.sh("{ mqport export q >out && mqport import q out; } 2>" + terminal.path).status == 0);
    check_contains(terminal.wait_for("Imported 3 messages"), "Exported 3 messages");
}

}  // namespace cli_test
