// What the console answers, and what its changes do to the store.
#include <algorithm>

#include "cli/web.hpp"

namespace cli_test {
namespace {

Json answer_in(const WebReply& reply) {
    CAPTURE(reply.body);
    REQUIRE(reply.status == 200);
    return reply.json();
}

void check_route_refuses(const WebReply& reply, int status, const std::string& part) {
    CHECK(reply.status == status);
    check_contains(reply.json().at("error"), part);
}

Json row_named(const Json& rows, const std::string& name) {
    const auto found =
        std::find_if(rows.begin(), rows.end(), [&](const Json& row) { return row["Name"] == name; });
    REQUIRE(found != rows.end());
    return *found;
}

/// As the page does it.
Json repair_in_slices(const Web& web, const std::string& route, Json order) {
    for (;;) {
        Json tally = answer_in(web.post(route, order));
        if (tally.at("Next").is_null()) return tally;
        order["after"] = tally["Next"];
    }
}

/// A page of messages, as the page gathers it.
Json gathered_page(const Web& web, std::map<std::string, std::string> query, std::size_t length) {
    Json rows = Json::array();
    for (;;) {
        query["count"] = std::to_string(length - rows.size());
        Json page = answer_in(web.get("messages", query));
        rows.insert(rows.end(), page["Messages"].begin(), page["Messages"].end());
        page["Messages"] = rows;
        if (page["Next"].is_null() || rows.size() == length) return page;
        query["after"] = page["Next"];
    }
}

}  // namespace

TEST_CASE("the console lists queues as status does, by names that lead to them") {
    const Shell shell;
    shell.fill("q", 3);
    shell.ok({"move", "q", "q;poison", "--count", "1"});
    shell.ok({"remove", "q", "--count", "1"});
    shell.ok({"send", R"(far\private$\q)", "x", "--transactional"});
    shell.ok({"send", R"(far\private$\q)", "y", "--transactional"});
    shell.fill("gone", 1);
    shell.ok({"delete", "gone"});
    const Web web{shell};

    const Json rows = answer_in(web.get("queues")).at("Queues");
    const Json statuses = shell.json({"status"});
    REQUIRE(rows.size() == statuses.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        CAPTURE(rows[i]);
        for (const char* key :
             {"Kind", "Label", "IsTransactional", "MessageCount", "Journal", "JournalMessageCount", "TotalIn",
              "TotalOut", "StateName", "Reason", "Discards"})
            CHECK(rows[i].at(key) == statuses[i].at(key));
        CHECK(rows[i].at("LastDiscardAge").is_null() == rows[i]["Discards"].empty());
        if (rows[i]["Kind"] != "missing")
            CHECK(answer_in(web.get("queue", {{"queue", rows[i]["Name"]}})).at("Name") == rows[i]["Name"]);
    }
    CHECK(row_named(rows, R"(here\private$\q;poison)").at("Parent") == R"(here\private$\q)");
    check_has(answer_in(web.get("queue", {{"queue", "q"}})),
              R"({"Subqueues":["here\\private$\\q;poison"],"Processes":[],"Eod":null,"JournalQuota":-1})");
    check_has(answer_in(web.get("queue", {{"queue", "q;journal"}})),
              R"({"Kind":"journal","Parent":"here\\private$\\q"})");

    const Json outgoing = answer_in(web.get("queue", {{"queue", R"(far\private$\q)"}}));
    check_has(outgoing, R"({"NotYetSent":2,"StateName":"waiting"})");
    CHECK(outgoing.at("Eod") == shell.json({"eod", R"(far\private$\q)"}).at(0));

    const Json discards = answer_in(web.get("discards")).at("Discards");
    REQUIRE(discards.size() == 2);
    check_has(discards[0], R"({"Queue":null,"ClassName":"NACK_Q_DELETED"})");
    check_has(discards[1], R"({"Queue":"here\\private$\\q","ClassName":"NACK_Q_PURGED"})");
    CHECK(shell.json({"status", "q"}).at(0).at("Processes").empty());
}

TEST_CASE("the console pages through messages and leaves them") {
    const Shell shell;
    shell.fill("q", 12);
    const Web web{shell};

    const Json first = gathered_page(web, {{"queue", "q"}}, 6);
    const Json second = gathered_page(web, {{"queue", "q"}, {"after", first.at("Next")}}, 6);
    CHECK(first["Messages"].at(5).at("BodyStart") == "6");
    CHECK(second["Messages"].at(0).at("BodyStart") == "7");
    CHECK(second.at("Next").is_null());
    CHECK(gathered_page(web, {{"queue", "q"}, {"contains", "2"}}, 50).at("Messages").size() == 2);
    CHECK(shell.count("q") == 12);

    check_route_refuses(web.get("messages", {{"queue", "q"}, {"older-than", "7"}}), 400, "such as 90s");
    check_route_refuses(web.get("messages", {{"queue", "q"}, {"count", "501"}}), 400, "from 1 to 500");
    check_route_refuses(web.get("message", {{"queue", "q"}, {"lookup-id", "1"}}), 404, "No message has that");
    const WebReply missing = web.get("messages", {{"queue", "none"}});
    CHECK(missing.status == 404);
    shell.fails(1, missing.json().at("error"), {"peek", "none"});
}

TEST_CASE("the console shows the start of a body, and downloads the whole") {
    const Shell shell;
    shell.ok({"create", "q"});
    const Web web{shell};
    const auto place_of_only = [&] {
        return std::map<std::string, std::string>{
            {"queue", "q"}, {"lookup-id", shell.json({"peek", "q"}).at(0).at("LookupId")}};
    };

    answer_in(web.post("send",
                       {{"queue", "q"}, {"body", "<b>é"}, {"time-to-receive", 7200}, {"dead-letter", true}}));
    const Json text = answer_in(web.get("message", place_of_only()));
    check_has(text, R"({"Text":"<b>é","IsTextCut":false,"Bytes":"PABiAD4A6QA="})");
    CHECK((text.at("TimeLeft") > 7000 && text["TimeLeft"] <= 7200));
    check_has(text.at("Words"), R"({"Delivery":"express","Journal":"a dead letter if it is discarded"})");
    CHECK(web.get("body", place_of_only()).body == "<b>é");

    std::string euros;
    while (euros.size() < 600'000) euros += "€";
    for (const std::string& body : {euros, euros + '\xFF'}) {
        shell.ok({"purge", "q"});
        shell.ok({"send", "q"}, body);
        const auto place = place_of_only();
        const Json shown = answer_in(web.get("message", place));
        CHECK((shown.at("Text") ==
               (body == euros ? Json(euros.substr(0, std::size_t{512} * 1024 / 3 * 3)) : Json())));
        check_has(shown, R"({"AreBytesCut":true,"TimeLeft":null})");
        CHECK((web.get("body", place).body == body));
    }
}

TEST_CASE("the console counts before it changes, and does what the commands do") {
    const Shell shell;
    shell.fill("from", 5);
    const Web web{shell};

    CHECK(answer_in(web.post("create", {{"queue", "to"}, {"journal", true}, {"transactional", false}}))
              .at("Name") == R"(here\private$\to)");
    answer_in(web.post("set", {{"queue", "to"}, {"label", "<i>"}, {"quota", 64}}));
    check_has(shell.json({"status", "to"}).at(0),
              R"({"Label":"<i>","Quota":64,"Journal":1,"IsTransactional":false})");

    check_has(repair_in_slices(web, "move", {{"queue", "from"}, {"to", "to"}, {"dry-run", true}}),
              R"({"MessageCount":5,"Summary":"Would move 5 messages."})");
    CHECK(shell.count("to") == 0);
    check_has(repair_in_slices(web, "move", {{"queue", "from"}, {"to", "to"}}),
              R"({"MessageCount":5,"Complete":true})");
    shell.ok({"receive", "to"});
    check_has(repair_in_slices(web, "replay", {{"queue", "to;journal"}}), R"({"MessageCount":1})");
    check_has(repair_in_slices(web, "remove", {{"queue", "to"}, {"contains", "2"}}), R"({"MessageCount":1})");
    const Json refused = repair_in_slices(web, "replay", {{"queue", "to"}});
    check_has(refused, R"({"MessageCount":0,"Complete":false})");
    check_contains(refused.at("Notes").at(0), "Use move.");

    shell.ok({"receive", "to"});
    shell.ok({"move", "to", "to;poison", "--count", "1"});
    CHECK(answer_in(web.post("purge", {{"queue", "to"}, {"dry-run", true}})).at("MessageCount") == 2);
    CHECK(answer_in(web.post("delete", {{"queue", "to"}, {"dry-run", true}})).at("MessageCount") == 4);
    CHECK(shell.count("to") == 3);
    answer_in(web.post("purge", {{"queue", "to"}}));
    CHECK(shell.count("to") == 1);
    answer_in(web.post("delete", {{"queue", "to"}}));
    shell.fails(1, "MQ_ERROR_QUEUE_NOT_FOUND", {"status", "to"});

    const std::string distant = R"(far\private$\q)";
    shell.ok({"send", distant, "x"});
    for (const auto& [route, state] :
         {std::pair{"pause", "paused"}, {"resend", "paused"}, {"resume", "waiting"}}) {
        answer_in(web.post(route, {{"queue", distant}}));
        CHECK(shell.json({"status", distant}).at(0).at("StateName") == state);
    }
}

TEST_CASE("the console leaves a message that arrived after the count, though it is first in the queue") {
    const Shell shell;
    shell.fill("q", 2);
    const Web web{shell};
    const Json counted = repair_in_slices(web, "remove", {{"queue", "q"}, {"label", "*"}, {"dry-run", true}});
    shell.ok({"send", "q", "urgent", "--priority", "7"});
    const Json misdirected = repair_in_slices(
        web, "move", {{"queue", "q"}, {"to", "q;journal"}, {"after", counted.at("Counted")}});
    check_has(misdirected, R"({"MessageCount":0,"Complete":false})");
    check_contains(misdirected.at("Notes").at(0), "cannot be moved into");
    check_has(
        repair_in_slices(web, "remove",
                         {{"queue", "q"}, {"label", "*"}, {"count", 2}, {"after", counted.at("Counted")}}),
        R"({"MessageCount":2,"Complete":true})");
    const Json left = gathered_page(web, {{"queue", "q"}}, 50).at("Messages");
    REQUIRE(left.size() == 1);
    CHECK(left[0].at("BodyStart") == "urgent");
}

TEST_CASE("the console leaves a message that was moved into a subqueue after the count") {
    const Shell shell;
    shell.fill("q", 2);
    shell.ok({"move", "q", "q;poison", "--contains", "2"});
    const Web web{shell};
    const Json counted =
        repair_in_slices(web, "remove", {{"queue", "q;poison"}, {"count", 1}, {"dry-run", true}});
    shell.ok({"move", "q", "q;poison"});
    repair_in_slices(web, "remove", {{"queue", "q;poison"}, {"count", 1}, {"after", counted.at("Counted")}});
    const Json left = gathered_page(web, {{"queue", "q;poison"}}, 50).at("Messages");
    REQUIRE(left.size() == 1);
    CHECK(left[0].at("BodyStart") == "1");
}

TEST_CASE("the console refuses a change that it would have to guess at") {
    const Shell shell;
    shell.fill("q", 2);
    const Web web{shell};
    check_route_refuses(web.post("remove", {{"queue", "q"}}), 400, "needs a choice");
    check_route_refuses(web.post("remove", {{"queue", "q"}, {"count", 2}, {"lable", "x"}}), 400, "lable");
    check_route_refuses(web.post("remove", {{"queue", "q"}, {"count", 2}, {"label", nullptr}}), 400,
                        "wrong type");
    check_route_refuses(web.post("remove", {{"queue", "q"}, {"count", 2}, {"after", "[1]"}}), 400,
                        "start again");
    check_route_refuses(web.post("purge", {{"queue", "q"}, {"dry-run", "yes"}}), 400, "true or false");
    check_route_refuses(web.post("purge", {{"queue", "q"}, {"store", ":memory:"}}), 400, "no parameter");
    check_route_refuses(web.post("purge", Json::object()), 400, "Name a queue");
    check_route_refuses(web.post("send", {{"queue", "q"}}), 400, "body");
    check_route_refuses(web.post("send", {{"queue", "q"}, {"file", shell.file("secret").string()}}), 400,
                        "no file");
    check_route_refuses(web.post("move", {{"queue", "q"}, {"to", "none"}}), 404, "MQ_ERROR_QUEUE_NOT_FOUND");
    CHECK(shell.count("q") == 2);
}

}  // namespace cli_test
