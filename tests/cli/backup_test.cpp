// backup, restore and check. Those tagged [storeless] need a store that is a directory.
#include <csignal>
#include <set>

#include "cli/shell.hpp"

namespace cli_test {
namespace {

namespace fs = std::filesystem;

/// Moves the messages of "q" round and round, one transaction each, so that it always has the same number.
constexpr const char* carousel = R"(
    Set info = CreateObject("MSMQ.MSMQQueueInfo")
    info.PathName = ".\private$\q"
    Set source = info.Open(1, 0)
    Set target = info.Open(2, 0)
    Set dispenser = CreateObject("MSMQ.MSMQTransactionDispenser")
    Do
        Set transaction = dispenser.BeginTransaction
        Set message = source.Receive(transaction)
        message.Send target, transaction
        transaction.Commit
        turns = turns + 1
        If turns = 5 Then WScript.StdErr.WriteLine "turning"
    Loop
)";

void fill_carousel(const Shell& shell, int count) {
    std::string lines;
    for (int i = 0; i < count; ++i) lines += Json{{"Body", std::to_string(i)}}.dump() + '\n';
    shell.ok({"create", "q", "--transactional"});
    shell.ok({"import", "q"}, lines);
    support::write_file(shell.file("carousel.vbs"), carousel);
}

/// Overwrites all of the database but its first page.
void ruin(const fs::path& store) {
    std::string bytes = support::read_file(store / "store.db");
    std::fill(bytes.begin() + 16384, bytes.end(), 'x');
    support::write_file(store / "store.db", bytes);
}

}  // namespace

TEST_CASE("A backup of a store that is in use has every message once", "[storeless]") {
    const Shell shell;
    fill_carousel(shell, 300);
    const auto worker = shell.start({"run", "carousel.vbs"});
    worker.wait_for("turning");
    for (const char* backup : {"first", "second", "third"}) {
        shell.ok({"backup", backup});
        check_has(shell.json({"check", "--store", backup}).at(0),
                  R"({"Damaged":false,"BusyQueues":[],"MessageCount":300})");
        std::set<std::string> bodies;
        for (const Json& message : shell.json({"export", "q", "--store", backup}))
            bodies.insert(message.at("Body").get<std::string>());
        CHECK(bodies.size() == 300);
    }
    shell.fails(1, "Name a new directory", {"backup", "first"});
}

TEST_CASE("check finds no damage in a store that is in use") {
    const Shell shell;
    shell.ok({"config", "quota", "100000"});
    fill_carousel(shell, 300);
    CHECK(shell.ok({"check"}) == "No damage was found.\n");
    const auto worker = shell.start({"run", "carousel.vbs"});
    worker.wait_for("turning");
    for (int i = 0; i < 3; ++i) check_has(shell.json({"check"}).at(0), R"({"Damaged":false,"Problems":[]})");
}

TEST_CASE("restore refuses a store that is in use, and replaces one that has crashed", "[storeless]") {
    const Shell shell;
    fill_carousel(shell, 3);
    shell.ok({"backup", "saved"});
    const auto contents = [&] {
        Json messages = shell.json({"export", "q"});
        for (Json& message : messages) message.erase("MaxTimeToReachQueue");  // It counts down.
        return messages;
    };
    const Json saved = contents();
    shell.fill("later", 2);

    auto worker = shell.start({"run", "carousel.vbs"});
    worker.wait_for("turning");
    shell.fails(1, "programs are using it", {"restore", "saved"});
    CHECK(shell.count("later") == 2);

    worker.signal(SIGKILL);
    worker.finish();
    check_has(shell.json({"restore", "saved"}).at(0), R"({"IdsEstimated":false})");
    CHECK(contents() == saved);
    shell.fails(1, "MQ_ERROR_QUEUE_NOT_FOUND", {"peek", "later"});
    shell.ok({"check"});
}

TEST_CASE("No id is used again after a restore", "[storeless]") {
    const Shell shell;
    shell.ok({"create", "q"});
    shell.ok({"backup", "saved"});
    std::set<std::string> ids, lookup_ids;
    const auto use_ids = [&] {
        shell.ok({"create", "later"});
        for (const std::string queue : {"q", "later"}) {
            shell.ok({"send", queue, "x"});
            const Json message = shell.json({"receive", queue}).at(0);
            CHECK(ids.insert(message.at("Id").get<std::string>()).second);
            CHECK(lookup_ids.insert(queue + message.at("LookupId").get<std::string>()).second);
        }
    };
    use_ids();
    CHECK(shell.ok({"restore", "saved"}).empty());
    use_ids();
    ruin(shell.store());
    check_contains(shell.ok({"restore", "saved"}), "margin");
    use_ids();
    fs::remove_all(shell.store());
    check_contains(shell.ok({"restore", "saved"}), "margin");
    use_ids();
}

TEST_CASE("check reports a damaged store, and restore refuses a damaged backup", "[storeless]") {
    const Shell shell;
    shell.fill("q", 3);
    shell.ok({"backup", "saved"});
    ruin(shell.file("saved"));
    shell.fails(1, "\"saved\" is damaged", {"restore", "saved"});
    CHECK(shell.count("q") == 3);

    ruin(shell.store());
    const Outcome outcome = shell.run({"check", "--json"});
    CHECK(outcome.status == 1);
    check_contains(outcome.errors, "The store is damaged");
    CHECK(Json::parse(outcome.output).at("Damaged") == true);
    CHECK_FALSE(Json::parse(outcome.output).at("Problems").empty());
}

TEST_CASE("backup shows its progress on a terminal", "[storeless]") {
    const Shell shell;
    const Terminal terminal;
    shell.fill("q", 1);
    CHECK(shell.sh("mqport backup saved 2>" + terminal.path).status == 0);
    check_contains(terminal.wait_for("\n"), "Backed up 100% of ");
}

TEST_CASE("backup, restore and check make no store where there is none") {
    const Shell shell;
    const support::SharedStore absent;
    CHECK(shell.run({"backup", "saved", "--store", absent.location()}).status == 1);
    CHECK(shell.run({"restore", "saved", "--store", absent.location()}).status == 1);
    for (int i = 0; i < 2; ++i) shell.fails(1, "There is no store", {"check", "--store", absent.location()});
    CHECK_FALSE(fs::exists(absent.location()));
    CHECK_FALSE(fs::exists(shell.file("saved")));
}

TEST_CASE("backup and restore say what to do with a store that is not a directory") {
    const Shell shell;
    for (const char* command : {"backup", "restore"}) {
        shell.fails(1, "cannot be backed up or restored", {command, "saved", "--store", ":memory:"});
        shell.fails(2, "DIR is empty", {command, ""});
    }
    if (!shell.store().starts_with("postgres")) return;
    // Neither connects.
    const std::string url = "postgresql://o'neil:secret@127.0.0.1:1/shop?schema=queues&sslpassword=secret";
    const std::string shown = "--dbname='postgresql:///?user=o%27neil&dbname=shop&host=127.0.0.1&port=1' ";
    shell.fails(1, "pg_dump " + shown + "--schema=queues ", {"backup", "saved", "--store", url});
    shell.fails(1, "psql " + shown, {"restore", "saved", "--store", url});
}

}  // namespace cli_test
