// Choosing messages in peek and receive, peek --table, and message classes.
#include "cli/shell.hpp"

namespace cli_test {

TEST_CASE("Each condition chooses its messages, and several must all hold", "[choice]") {
    const Shell shell;
    shell.ok({"create", "q"});
    shell.ok({"import", "q"}, R"({"Label":"table-1","Body":"thé"}
{"Label":"table-22","Body":"AHQAaADp","BodyEncoding":"base64"}
{"Label":"[😀]*","Body":"dGjDqQ==","BodyEncoding":"base64"}
{"Label":"a\\b","Body":"dABoAOkA","BodyEncoding":"base64"}
{"Label":"","Body":"\u4100\u4200"})");
    const Json all = shell.json({"peek", "q", "--all"});
    const auto bodies_of = [&](const Words& words) {
        Json bodies = Json::array();
        for (const Json& message : shell.json(words)) bodies.push_back(message.at("Body"));
        return bodies;
    };
    const std::pair<Words, std::vector<std::size_t>> forms[] = {
        {{"--label", "table-*"}, {0, 1}},
        {{"--label", "*-?"}, {0}},
        {{"--label", "*[2-9]"}, {1}},
        {{"--label", "[!t]*"}, {2, 3}},
        {{"--label", R"(\[?]\*)"}, {2}},
        {{"--label", R"(a\b)"}, {3}},
        {{"--label", ""}, {4}},
        {{"--contains", "thé"}, {0, 1, 2, 3}},
        {{"--contains", "thé", "--label", "t*", "--count", "1"}, {0}},
        {{"--class", "normal", "--older-than", "0s"}, {0, 1, 2, 3, 4}},
        {{"--id", all[2].at("Id").get<std::string>()}, {2}},
        {{"--lookup-id", all[3].at("LookupId").get<std::string>()}, {3}},
    };
    for (auto [words, places] : forms) {
        CAPTURE(words);
        Json expected = Json::array();
        for (const std::size_t place : places) expected.push_back(all[place].at("Body"));
        words.insert(words.begin(), {"peek", "q"});
        CHECK(bodies_of(words) == expected);
    }
    // The last body has the bytes of "A" in UTF-16, but not on a character's boundary.
    for (const auto& [option, value] :
         {std::pair{"--contains", "A"}, {"--label", "table"}, {"--older-than", "1h"}, {"--class", "0xC002"}})
        shell.fails(3, "No matching message", {"receive", "q", option, value});
    CHECK(bodies_of({"receive", "q", "--label", "table-*"}) == Json::array({"thé", "AHQAaADp"}));
    CHECK(shell.count("q") == 3);
    check_has(all[0], R"({"AbortCount":0,"MoveCount":0})");
    const std::string first_id = all[0].at("SourceMachineGuid").get<std::string>() + "\\0";
    shell.fails(3, "No matching message", {"peek", "q", "--id", first_id});
}

TEST_CASE("A bad choice is a usage error", "[choice][storeless]") {
    const Shell shell;
    shell.fails(2, "its unit", {"peek", "q", "--older-than", "90"});
    shell.fails(2, "class's name", {"peek", "q", "--class", "late"});
    shell.fails(2, "20 bytes", {"peek", "q", "--id", "AAAA"});
    shell.fails(2, "LookupId", {"peek", "q", "--lookup-id", "x"});
    shell.fails(2, "is empty", {"receive", "q", "--contains", ""});
    shell.fails(2, "more than once", {"receive", "q", "--contains", "a", "--contains", "b"});
    shell.fails(2, "not both", {"peek", "q", "--table", "--json"});
}

TEST_CASE("A chosen message stays until it is written, and the table shows its abort", "[choice]") {
    const Shell shell;
    shell.ok({"create", "q"});
    shell.ok({"send", "q", "one\n\x1B[2J", "--label", "a\tb"});
    shell.ok({"send", "q"}, std::string(17, '\xFF'));
    shell.ok({"send", "q", std::string(1000, 'x')});
    CHECK(shell.sh("mqport receive q --label 'a*' > /dev/full").status == 1);
    const std::string table = shell.ok({"peek", "q", "--table"});
    check_contains(table, "a<U+0009>b  NORMAL  16    1       one<U+000A><U+001B>[2J\n");
    check_contains(table, " ff ff...\n");
    check_contains(table, " " + std::string(60, 'x') + "...\n");
}

TEST_CASE("A waiting receive takes a message once it is old enough", "[choice]") {
    const Shell shell;
    shell.fill("q", 1);
    CHECK(shell.ok({"receive", "q", "--older-than", "1s", "--follow", "--count", "1"}) == "1\n");
}

TEST_CASE("explain takes a message class by name or number", "[choice][storeless]") {
    const Shell shell;
    for (const char* name : {"receive_timeout", "MQMSG_CLASS_NACK_RECEIVE_TIMEOUT", "0xC002", "49154"})
        check_has(shell.json({"explain", name}).at(0),
                  R"({"Name":"MQMSG_CLASS_NACK_RECEIVE_TIMEOUT","Hex":"0xC002","Number":49154})");
}

}  // namespace cli_test
