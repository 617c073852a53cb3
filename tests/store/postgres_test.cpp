// What only the PostgreSQL store has: URLs, a schema, locks on a server, and connections that break.
#include <future>

#include "fixture.hpp"
#include "postgres_server.hpp"

namespace store_tests {
namespace {

/// Making a server takes a second, so cases that do it no harm share one.
class FreshDatabase {
public:
    FreshDatabase() { server.sql("DROP SCHEMA IF EXISTS mqport CASCADE"); }

    const PostgresServer& server = shared_server();
    const std::string url = server.url();

private:
    static const PostgresServer& shared_server() {
        static const PostgresServer shared;
        return shared;
    }
};

std::string refusal_of(const std::string& url) {
    const auto error = error_from([&] { store::open(url); });
    return error && error->code() == Errc::service_not_available ? error->what() : "not refused";
}

enum class Interruption { lose_connection, cancel_wait };

/// Runs `call`, and interrupts it between the server's commit and its answer.
std::optional<Error> interrupt_commit(const PostgresServer& server, Interruption how,
                                      FunctionRef<void()> call) {
    const auto set_standby = [&](const std::string& name) {
        server.sql("ALTER SYSTEM SET synchronous_standby_names = '" + name + "'");
        server.sql("SELECT pg_reload_conf()");
    };
    const std::string held = "wait_event = 'SyncRep'";
    const auto is_any_held = [&] {
        return !server.sql("SELECT 1 FROM pg_stat_activity WHERE " + held).empty();
    };
    // Commits wait for a standby that never comes, from when the checkpointer has read the setting.
    set_standby("absent");
    REQUIRE(eventually([&] {
        auto probe =
            std::async(std::launch::async, [&] { server.sql("CREATE TABLE probe (); DROP TABLE probe"); });
        while (probe.wait_for(1ms) != std::future_status::ready) {
            if (!is_any_held()) continue;
            server.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE " + held);
            return true;
        }
        return false;
    }));
    auto outcome = std::async(std::launch::async, [&] { return error_from(call); });
    REQUIRE(eventually(is_any_held));
    if (how == Interruption::lose_connection) {
        server.terminate(held);
    } else {
        server.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE " + held);
    }
    outcome.wait();
    set_standby("");
    return outcome.get();
}

}  // namespace

TEST_CASE_METHOD(FreshDatabase, "Many that start at once make one schema and one computer",
                 "[.postgresql][threads]") {
    std::vector<std::future<Guid>> starters(8);
    for (auto& starter : starters)
        starter = std::async(std::launch::async, [this] { return (*Computer{url}).computer_id(); });
    std::set<Guid> computers;
    for (auto& starter : starters) computers.insert(starter.get());
    CHECK(computers.size() == 1);
    CHECK(server.sql("SELECT version FROM mqport.mqport_format") == "2");
}

TEST_CASE_METHOD(FreshDatabase, "A URL's scheme has two spellings, and its schema names a store",
                 "[.postgresql]") {
    Computer{url}.create("plain");
    const std::string rest = url.substr(url.find("://"));
    CHECK(Computer{" POSTGRES" + rest + "&schema=mqport\r\n"}.receive("plain") == "nothing");
    CHECK(Computer{url + "&application_name=me@home&schema=mqport"}.receive("plain") == "nothing");
    CHECK(fails_with(Errc::queue_not_found, [&] { Computer{url + "&schema=other"}.receive("plain"); }));
    CHECK(mentions(refusal_of(url + "&schema=a\";DROP"), "a-z, 0-9 and _"));
}

TEST_CASE_METHOD(FreshDatabase, "A role needs only a schema of its own", "[.postgresql]") {
    server.sql("CREATE ROLE humble LOGIN");
    CHECK(mentions(refusal_of(url + "&user=humble"), "permission denied"));
    server.sql("CREATE SCHEMA mqport AUTHORIZATION humble");
    const Computer computer{url + "&user=humble"};
    computer.create("plain");
    computer.send("plain", "a");
    CHECK(computer.receive("plain") == "a");
}

TEST_CASE_METHOD(FreshDatabase, "No refusal shows a password", "[.postgresql]") {
    const support::TemporaryDirectory nobody;
    const std::string where = "?host=" + nobody.path().string();
    for (const std::string& bad : std::vector<std::string>{
             "postgresql://me:sesame@/db" + where,
             "postgresql://me:sesame%zz@/db" + where,
             "postgresql://me:open@sesame@/db",
             "postgresql://me:open/sesame@/db" + where,
             "postgresql://me:sesame/open@/db" + where,
             "postgresql://me:sesame@[::1/db",
             "postgresql:///db" + where + "&password=sesame&unknown=1",
             "host=/nowhere password=sesame",
             url + "&password=sesame&dbname=absent",
         }) {
        CAPTURE(bad, refusal_of(bad));
        CHECK(refusal_of(bad) != "not refused");
        CHECK_FALSE(mentions(refusal_of(bad), "sesame"));
    }
}

TEST_CASE_METHOD(FreshDatabase, "A newer format is refused, and a migration stops a running process",
                 "[.postgresql]") {
    const Computer computer{url};
    server.sql(
        "UPDATE mqport.mqport_format SET version = 3; ALTER TABLE mqport.records_2 RENAME TO records_3");
    CHECK(mentions(refusal_of(url), "format version 3"));
    const auto error = error_from([&] { computer.create("plain"); });
    CHECK((error && mentions(error->what(), "migrated while in use")));
}

TEST_CASE_METHOD(FreshDatabase, "Each version's schema holds the same records as SQLite's", "[.postgresql]") {
    const int version = GENERATE(range(1, fixture::present_version() + 1));
    CAPTURE(version);
    const support::TemporaryDirectory sqlite;
    fixture::load(fixture::dump_file(version), sqlite.path());
    server.sql(read_file(fixture::dump_file(version, ".postgresql")));
    CHECK((fixture::all_records(url) == fixture::all_records(sqlite.path())));
    CHECK(Computer{url, std::make_shared<ManualClock>(3000s)}.labels("orders") == "first moving");
}

TEST_CASE_METHOD(FreshDatabase, "A store works with its tables published", "[.postgresql]") {
    const std::string origin = GENERATE("new", "version 1", "version 1 with a key added");
    CAPTURE(origin);
    server.sql("CREATE PUBLICATION everything FOR ALL TABLES");
    if (origin != "new") server.sql(read_file(fixture::dump_file(1, ".postgresql")));
    if (mentions(origin, "key")) server.sql("ALTER TABLE mqport.mqport_format ADD PRIMARY KEY (version)");
    // A durable unit with no writes updates mqport_format.
    CHECK_NOTHROW(store::open(url)->run([](Unit& unit) { unit.make_durable(); }));
    server.sql("DROP PUBLICATION everything");
}

TEST_CASE_METHOD(FreshDatabase, "Write the PostgreSQL fixture from SQLite's", "[.write-fixture]") {
    store::open(url);
    const std::string version = server.sql("SELECT version FROM mqport.mqport_format"),
                      table = "mqport.records_" + version;
    const support::TemporaryDirectory sqlite;
    fixture::load(fixture::dump_file(std::stoi(version)), sqlite.path());
    store::open(url)->run([&](Unit& unit) {
        for (const auto& [key, value] : fixture::all_records(sqlite.path())) unit.put(key, value);
    });
    write_file(fixture::dump_file(std::stoi(version), ".postgresql"),
               "-- A store that holds every kind of record. See docs/format.md.\n"
               "CREATE SCHEMA mqport;\n"
               "CREATE TABLE mqport.mqport_format (version integer PRIMARY KEY);\n"
               "INSERT INTO mqport.mqport_format VALUES (" +
                   version +
                   ");\n"
                   "CREATE TABLE " +
                   table + " (key bytea PRIMARY KEY, value bytea NOT NULL);\n" +
                   server.sql("SELECT format('INSERT INTO " + table +
                              " VALUES (%L, %L);', key, value) FROM " + table + " ORDER BY key") +
                   "\n");
}

TEST_CASE_METHOD(FreshDatabase, "A unit on one queue holds up only that queue", "[.postgresql][threads]") {
    const Computer computer{url};
    for (const char* queue : {"held", "free"}) computer.create(queue);
    Handle held = computer.open("held", Access::send), other = computer.open("free", Access::send);
    for (Handle* queue : {&held, &other}) queue->send(labelled("a"));

    std::future<void> blocked;
    store::open(url)->run([&](Unit& unit) {
        constexpr QueueId first_queue = 4;
        unit.lock_queue(first_queue);
        unit.get({Table::computer});
        blocked = std::async(std::launch::async, [&] { held.send(labelled("b")); });
        REQUIRE(
            eventually([&] { return server.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == "1"; }));
        other.send(labelled("b"));
        CHECK(computer.labels("free") == "a b");
        CHECK(blocked.wait_for(0s) == std::future_status::timeout);
    });
    blocked.get();
    CHECK(computer.labels("held") == "a b");
}

TEST_CASE_METHOD(FreshDatabase, "A client that is cut off loses what it held, and reconnects",
                 "[.postgresql]") {
    const Computer cut{url + "&application_name=cut"}, other{url};
    cut.create("orders", true);
    cut.send("orders", "a", single_message);
    Handle sender = cut.open("orders", Access::send);
    Handle exclusive = cut.open("orders", Access::receive, ShareMode::deny_receive);
    const Enlistment transaction = cut.begin();
    REQUIRE(exclusive.read({.remove = true, .enlistment = transaction}));
    sender.send(labelled("never"), transaction);

    server.terminate("application_name = 'cut'");
    CHECK(other.receive("orders") == "a");
    CHECK(fails_with(Errc::service_not_available, [&] { transaction.transaction->commit(); }));
    CHECK(fails_with(Errc::transaction_sequence, [&] { transaction.transaction->commit(); }));

    sender.send(labelled("b"), single_message);
    CHECK(exclusive.read({})->label == u"b");
    CHECK(fails_with(Errc::sharing_violation, [&] { other.receive("orders"); }));
    CHECK(other.labels("orders") == "b");
}

TEST_CASE_METHOD(FreshDatabase, "A client that reconnects ends what the server still has of it",
                 "[.postgresql]") {
    const Computer computer{url};
    computer.create("plain");
    computer.send("plain", "a");
    Handle exclusive = computer.open("plain", Access::receive, ShareMode::deny_receive);
    // It stands for the first owner, as a connection does whose loss the server has not noticed.
    auto orphan = std::async(std::launch::async, [&] {
        server.sql(
            "SELECT pg_advisory_lock_shared(('mqport.mqport_format'::regclass::int8 << 32) + 1), "
            "pg_sleep(60)");
    });
    REQUIRE(eventually(
        [&] { return server.sql("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'") == "1"; }));
    server.terminate("application_name = 'mqport'");

    CHECK(fails_with(Errc::service_not_available, [&] { exclusive.read({}); }));
    CHECK(exclusive.read({})->label == u"a");
    CHECK_THROWS(orphan.get());
}

TEST_CASE_METHOD(FreshDatabase, "Two that ask after a dead owner both find it dead", "[.postgresql]") {
    store::open(url)->run([&](Unit& first) {
        CHECK_FALSE(first.is_alive(7));
        store::open(url)->run([](Unit& second) { CHECK_FALSE(second.is_alive(7)); });
    });
}

TEST_CASE("Calls fail while the server is down, and work once it is back", "[.postgresql]") {
    PostgresServer server;
    const Computer computer{server.url()};
    computer.create("plain");
    Handle sender = computer.open("plain", Access::send);
    sender.send(labelled("a"));
    server.crash();
    for (int call = 0; call < 2; ++call)
        CHECK(fails_with(Errc::service_not_available, [&] { sender.send(labelled("refused")); }));
    server.start();
    sender.send(labelled("b"));
    CHECK(computer.labels("plain") == "a b");
}

TEST_CASE_METHOD(FreshDatabase, "A commit that goes unconfirmed is not repeated", "[.postgresql]") {
    const Interruption how = GENERATE(Interruption::lose_connection, Interruption::cancel_wait);
    CAPTURE(how);
    const Computer computer{url + "&options=-cclient_min_messages%3Derror"};
    computer.create("plain");
    Handle sender = computer.open("plain", Access::send), receiver = computer.open("plain", Access::receive);
    sender.send(labelled("a"));

    SECTION("a send says that its outcome is unknown") {
        const auto error = interrupt_commit(server, how, [&] { sender.send(labelled("b")); });
        CHECK((error && error->code() == Errc::message_storage_failed && mentions(error->what(), "unknown")));
        CHECK(computer.labels("plain") == "a b");
    }
    SECTION("a receive hands its message over") {
        std::optional<Message> received;
        CHECK_FALSE(interrupt_commit(server, how, [&] { received = receiver.read({.remove = true}); }));
        CHECK((received && received->label == u"a"));
        CHECK(computer.labels("plain").empty());
    }
}

TEST_CASE_METHOD(FreshDatabase,
                 "A slow connection holds up no other watch and no fork, and no child keeps it",
                 "[.postgresql]") {
    Child client{[&](const Line& line) {
        const auto store = store::open(url + "&application_name=slow&connect_timeout=0");
        store->listen([](QueueId) {});
        line.say("open");
        line.hear();
        std::thread first_watch{[&] { store->watch(4); }};
        line.hear();
        store->watch(5);
        fork_survivor(line);
        line.say("not held up");
        first_watch.join();
        line.say("connected");
        line.hear();
    }};
    REQUIRE(client.hear() == "open");
    // A new session reads pg_db_role_setting as it starts.
    {
        const PostgresServer::Session blocker{url};
        blocker.sql("BEGIN; LOCK pg_db_role_setting");
        client.say("connect");
        REQUIRE(eventually(
            [&] { return blocker.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0"; }));
        client.say("go on");
        CHECK(client.hear() == "not held up");
    }
    REQUIRE(client.hear() == "connected");
    client.kill();
    CHECK(eventually([&] {
        return server.sql("SELECT 1 FROM pg_stat_activity WHERE application_name = 'slow'").empty();
    }));
}

TEST_CASE_METHOD(FreshDatabase, "Only what must be durable waits for the server's disk", "[.postgresql]") {
    const Computer computer{url};
    computer.create("plain");
    Handle sender = computer.open("plain", Access::send);
    sender.send(labelled("first"));
    server.sql(R"(CREATE TABLE mqport.seen (setting text);
                  CREATE FUNCTION mqport.note() RETURNS trigger LANGUAGE plpgsql AS
                      $$ BEGIN INSERT INTO mqport.seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
                  CREATE CONSTRAINT TRIGGER note AFTER INSERT ON mqport.records_2 INITIALLY DEFERRED
                      FOR EACH ROW EXECUTE FUNCTION mqport.note())");
    Message message = labelled("second");
    message.recoverable = GENERATE(true, false);
    sender.send(message);
    CHECK(server.sql("SELECT DISTINCT setting FROM mqport.seen") == (message.recoverable ? "on" : "off"));
}

}  // namespace store_tests
