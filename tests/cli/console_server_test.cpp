// The HTTP servers of `console` and `metrics --listen`, and each of their guards.
#include <csignal>
#include <thread>

#include "cli/web.hpp"

namespace cli_test {
namespace {

void check_refused(const WebReply& reply, int status, const std::string& part) {
    CHECK(reply.status == status);
    check_contains(reply.body, part);
}

constexpr const char* purge_of_orders = R"({"queue":"orders"})";

}  // namespace

TEST_CASE("The console serves its page under a fresh token, and nothing without it", "[console][storeless]") {
    const Shell shell;
    shell.fill("orders", 1);
    const Web web{shell};
    REQUIRE(web.root.size() == 34);
    const Web other{shell};
    CHECK(other.root != web.root);

    const WebReply script =
        web.request("GET", web.root + "api.js", {{"Range", "bytes=0-1,0-1"}, {"Accept-Encoding", "br"}});
    CHECK(script.status == 200);
    CHECK(script.body == support::read_file(MQPORT_SAMPLES "/../src/console/page/api.js"));
    CHECK(script.headers.at("Content-Type") == "text/javascript; charset=utf-8");
    const std::string policy = script.headers.at("Content-Security-Policy");
    for (const char* part :
         {"default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'"})
        check_contains(policy, part);
    CHECK(policy.find("unsafe") == std::string::npos);

    const std::string bare = web.root.substr(0, 33);
    CHECK(web.request("GET", bare).headers.at("Location") == web.root);
    CHECK(web.request("GET", web.root + "../site.cpp").status == 404);
    CHECK(web.request("POST", web.root + "api.js").status == 405);
    CHECK(web.get("nothing").status == 404);

    for (const std::string& root :
         Words{"/", "//", other.root, web.root.substr(0, 32) + '/', bare + "0/", bare}) {
        CAPTURE(root);
        for (const char* name : {"api.js", "api/queues"})
            check_refused(web.request("GET", root + name), 401, "Open the whole URL");
        check_refused(web.request("POST", root + "api/purge", {}, purge_of_orders), 401, R"({"error":)");
    }
    CHECK(shell.count("orders") == 1);

    for (const WebReply& reply :
         {script, web.get("queues"), web.request("GET", "/"), web.raw("nonsense\r\n\r\n")}) {
        CHECK(reply.headers.at("X-Content-Type-Options") == "nosniff");
        CHECK(reply.headers.at("Referrer-Policy") == "no-referrer");
        CHECK(reply.headers.at("Cache-Control") == "no-store");
        CHECK(reply.headers.at("X-Frame-Options") == "DENY");
    }
}

TEST_CASE("The console refuses other sites, and changes only for a POST of JSON", "[console][storeless]") {
    const Shell shell;
    shell.fill("orders", 1);
    const Web web{shell};
    const std::string queues = web.root + "api/queues";
    const std::string purge = web.root + "api/purge";

    for (const std::string host : {"localhost:9", "LocalHost", "127.0.0.1", "[::1]:9"}) {
        CAPTURE(host);
        CHECK(web.request("GET", queues,
                          {{"Host", host}, {"Origin", "http://" + host}, {"Sec-Fetch-Site", "same-origin"}})
                  .status == 200);
    }
    const std::map<std::string, Words> foreign{
        {"Host",
         {"", "other.example", "localhost.example", "127.0.0.1.example:80", "localhost:80@other.example",
          "[localhost]", "localhost\r\nHost: localhost"}},
        {"Origin", {"null", "http://other.example", "http://127.0.0.1:1", "https://" + web.host()}},
        {"Sec-Fetch-Site", {"cross-site", "same-site"}},
    };
    for (const auto& [name, values] : foreign) {
        for (const std::string& value : values) {
            const WebHeaders headers{{name, value}};
            CAPTURE(headers);
            CHECK(web.request("GET", queues, headers).status == 403);
            CHECK(web.request("POST", purge, headers, purge_of_orders).status == 403);
        }
    }
    for (const char* method : {"GET", "HEAD", "PUT", "DELETE", "OPTIONS"}) {
        const WebReply reply = web.request(method, purge + "?queue=orders", {}, purge_of_orders);
        CHECK(reply.status == 405);
        CHECK(reply.headers.at("Allow") == "POST");
    }
    CHECK(web.post("queues", Json::object()).status == 405);
    for (const char* type : {"", "text/plain", "text/plain; application/json", "multipart/form-data"})
        check_refused(web.request("POST", purge, {{"Content-Type", type}}, purge_of_orders), 415,
                      "application/json");
    CHECK(shell.count("orders") == 1);

    CHECK(web.request("POST", purge, {{"Content-Type", "Application/JSON; charset=utf-8"}}, purge_of_orders)
              .status == 200);
    CHECK(shell.count("orders") == 0);
}

TEST_CASE("A read-only console refuses every change", "[console][storeless]") {
    const Shell shell;
    shell.fill("orders", 1);
    const Web web{shell, {"console", "--read-only"}};
    for (const char* name : {"create", "set", "send", "purge", "delete", "move", "replay", "remove", "pause",
                             "resume", "resend"})
        check_refused(web.post(name, Json::parse(purge_of_orders)), 403, "--read-only");
    CHECK(web.get("queues").status == 200);
    CHECK(shell.count("orders") == 1);
}

TEST_CASE("A download is never rendered", "[console][storeless]") {
    const Shell shell;
    shell.ok({"create", "orders"});
    shell.ok({"import", "orders"}, R"({"Label":"\"\r\nX: y.html","Body":"<script>1</script>"})");
    const std::string id = shell.json({"peek", "orders"}).at(0).at("LookupId");
    const WebReply reply = Web{shell}.get("body", {{"queue", "orders"}, {"lookup-id", id}});
    CHECK(reply.body == "<script>1</script>");
    CHECK(reply.headers.at("Content-Type") == "application/octet-stream");
    CHECK(reply.headers.at("Content-Disposition").starts_with("attachment; filename=\""));
    CHECK(!reply.headers.contains("X"));
    check_contains(reply.headers.at("Content-Security-Policy"), "sandbox");
}

TEST_CASE("The console bounds the size of a request", "[console][storeless]") {
    const Shell shell;
    shell.fill("orders", 1);
    const Web web{shell};
    const std::string purge = web.root + "api/purge";
    const auto post = [&](const WebHeaders& headers, const std::string& body) {
        return web.request("POST", purge, headers, body);
    };
    check_refused(post({{"Content-Length", "33554433"}}, std::string(1'000'000, ' ')), 413, "32 MB");
    for (const char* length : {"", "-1", "18x", "99999999999999999999999"})
        CHECK(post({{"Content-Length", length}}, purge_of_orders).status == 411);
    check_refused(post({{"Transfer-Encoding", "chunked"}}, purge_of_orders), 411, "not in chunks");
    check_refused(post({{"Content-Encoding", "gzip"}}, purge_of_orders), 415, "uncompressed");
    check_refused(post({}, std::string(100'000, '[')), 400, "16 deep");
    check_refused(post({}, Json{{"queue", std::vector<int>(10'000)}}.dump()), 413, "10000 values");
    for (const char* body : {"", "[]", "{", "{\"queue\":\"\xFF\"}"})
        check_refused(post({}, body), 400, "JSON object");
    check_refused(web.request("GET", web.root + "api/queue?queue=a&queue=b"), 400, "twice");
    check_refused(web.request("GET", web.root + std::string(9000, 'a')), 414, "too long");
    // Had the library seen this header, which it matches by recursion, it would answer 416.
    for (const char* name : {"Range", "rANGE"})
        CHECK(web.request("GET", web.root + "api/queues", {{name, "bytes=1-" + std::string(8100, '0')}})
                  .status == 200);

    WebHeaders many;
    for (int i = 0; i < 70; ++i) many["X-" + std::to_string(i)] = std::string(1000, 'a');
    check_refused(post(many, purge_of_orders), 400, "too long");

    const WebConnection cut_short{web.port};
    CHECK(cut_short.send("POST " + purge +
                         " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" +
                         "Content-Length: 99\r\n\r\n" + purge_of_orders));
    cut_short.finish_sending();
    check_refused(cut_short.reply(), 408, "nothing was done");
    CHECK(shell.count("orders") == 1);

    CHECK(web.post("send", {{"queue", "orders"}, {"body", std::string(1'000'000, 'a')}}).status == 200);
}

TEST_CASE("A slow client is dropped, and holds up nobody", "[console][storeless]") {
    const Shell shell;
    const Web web{shell};
    const WebConnection slow{web.port};
    CHECK(slow.send("GET / HTTP/1.1\r\nX: "));
    CHECK(web.get("queues").status == 200);
    support::wait_until("the console to hang up", [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{100});
        return !slow.send("x");
    });
}

TEST_CASE("The servers end cleanly at a signal, even with a client waiting", "[console][storeless]") {
    const Shell shell;
    for (const char* command : {"console", "metrics"}) {
        for (const int number : {SIGINT, SIGTERM}) {
            Web web{shell, {command}};
            const WebConnection idle{web.port};
            CHECK(web.request("GET", "/none").status >= 400);
            web.process.signal(number);
            const Outcome outcome = web.process.finish();
            CHECK(outcome.status == 0);
            CHECK(outcome.errors.empty());
            CHECK(outcome.output == "http://" + web.host() + web.root + '\n');
        }
    }
}

TEST_CASE("--listen names what is wrong with it", "[console][storeless]") {
    const Shell shell;
    for (const char* address : {"", "8080", ":8080", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1", "::1",
                                "[::1", "http://localhost"})
        shell.fails(2, "ADDRESS:PORT", {"console", "--listen", address});
    shell.fails(2, "ADDRESS:PORT", {"metrics", "--listen", "127.0.0.1"});

    const Web web{shell};
    for (const char* command : {"console", "metrics"})
        shell.fails(1, "in use", {command, "--listen", web.host()});

    const auto named = shell.start({"console", "--listen", "localhost:0", "--json"});
    named.wait_for("\n");
    CHECK(Json::parse(named.output()).at("Url").get<std::string>().starts_with("http://localhost:"));
    CHECK(named.errors().empty());

    const auto open = shell.start({"console", "--listen", "0.0.0.0:0", "--read-only"});
    open.wait_for("http://");
    check_contains(open.errors(), "Other computers can reach");
}

TEST_CASE("The servers make no store that was misspelt", "[console][storeless]") {
    const Shell shell;
    const std::string store = shell.file("later").string();
    shell.fails(1, "There is no store", {"console", "--store", store, "--listen", "127.0.0.1:0"});

    const Web web{shell, {"metrics", "--store", store}};
    check_refused(web.request("GET", "/metrics"), 503, "There is no store");
    CHECK(!std::filesystem::exists(shell.file("later")));
    shell.ok({"create", "orders", "--store", store});
    check_contains(web.request("GET", "/metrics").body, "orders\"} 0");
}

TEST_CASE("metrics --listen serves /metrics alone, and no message", "[console]") {
    const Shell shell;
    shell.ok({"create", "orders"});
    const Web web{shell, {"metrics"}};
    CHECK(web.root == "/metrics");
    shell.ok({"import", "orders"}, R"({"Label":"secret","Body":"secret"})");

    const WebReply reply = web.request("GET", "/metrics", {{"Host", "any.example"}});
    CHECK(reply.status == 200);
    CHECK(reply.headers.at("Content-Type") == "text/plain; version=0.0.4; charset=utf-8");
    check_contains(reply.body, R"(mqport_queue_messages{queue="here\\private$\\orders"} 1)");
    CHECK(reply.body.find("secret") == std::string::npos);
    for (const char* path : {"/", "/metrics/", "/api/queues"}) CHECK(web.request("GET", path).status == 404);
    CHECK(web.request("POST", "/metrics").status == 405);
}

}  // namespace cli_test
