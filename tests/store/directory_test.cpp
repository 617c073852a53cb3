// The SQLite store's directory: where it is, who may use it, what is refused, its size and its backups.
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faulty_disk.hpp"
#include "sqlite/database.hpp"
#include "sqlite/sqlite_store.hpp"

namespace store_tests {
namespace {

using store::sqlite::Database;

constexpr uid_t one_user = 61001, another_user = 61002;
constexpr gid_t their_group = 61000;

/// For a child. Root may write anywhere, so it becomes someone else; anyone else stays as they are.
void leave_root(uid_t user) {
    if (geteuid() == 0 && (setgroups(1, &their_group) != 0 || setgid(user) != 0 || setuid(user) != 0))
        throw std::system_error{errno, std::generic_category(), "cannot change user"};
}

/// Runs `body` in a child, and returns what it returns or throws.
std::string in_child(FunctionRef<std::string()> body) {
    return Child{[&](const Line& line) { line.say(body()); }}.hear();
}

std::string mode_of(const fs::path& path) {
    std::ostringstream octal;
    octal << std::oct << static_cast<unsigned>(fs::status(path).permissions());
    return octal.str();
}

/// Without the log's index and what the lock file and the reserve hold, which are scratch space.
Image lasting_files(const fs::path& directory) {
    Image image;
    for (const auto& file : fs::directory_iterator{directory}) {
        const fs::path name = file.path().filename();
        if (name != "store.db-shm")
            image[name] = name == "store.lock" || name == "store.reserve" ? "" : read_file(file);
    }
    return image;
}

void make_store(const fs::path& directory) {
    const Computer computer{directory};
    computer.create("plain");
    computer.send("plain", "kept");
}

/// Leaves store.db alone in its directory, as a restored backup is.
void make_lone_database(const fs::path& directory, const char* sql = "") {
    make_store(directory);
    {
        Database database{directory / "store.db"};
        database.execute(sql);
        database.execute("PRAGMA journal_mode = DELETE");
    }
    for (const char* name : {"store.lock", "store.db-log"}) fs::remove(directory / name);
}

void overwrite(const fs::path& file, std::size_t offset, std::size_t count) {
    write_file(file, read_file(file).replace(offset, count, count, 'x'));
}

}  // namespace

TEST_CASE("A store that cannot be used is refused with its path and cause, and left alone", "[sqlite]") {
    struct Case {
        const char* what;
        void (*spoil)(const fs::path&);
        Errc code;
        const char* cause;
    };
    constexpr Errc refused = Errc::service_not_available, damaged = Errc::message_storage_failed;
    const std::array<Case, 10> cases{{
        {"text", [](const fs::path& at) { write_file(at / "store.db", "Dear diary"); }, damaged,
         "not a database"},
        {"foreign",
         [](const fs::path& at) {
             write_file(at / "store.db", "");
             Database{at / "store.db"}.execute("PRAGMA journal_mode = WAL; CREATE TABLE messages (text)");
         },
         refused, "not an mqport store"},
        {"newer backup", [](const fs::path& at) { make_lone_database(at, "PRAGMA user_version = 9"); },
         refused, "format version 9"},
        {"newer, as yet only in its log",
         [](const fs::path& at) {
             make_store(at);
             Database{at / "store.db"}.execute("PRAGMA user_version = 9");
         },
         refused, "format version 9"},
        {"log without database",
         [](const fs::path& at) {
             make_store(at);
             fs::remove(at / "store.db");
         },
         damaged, "missing or empty"},
        {"log's header overwritten",
         [](const fs::path& at) {
             make_store(at);
             overwrite(at / "store.db-log", 0, 8);
         },
         damaged, "header of store.db-log"},
        {"log cut short",
         [](const fs::path& at) {
             make_store(at);
             fs::resize_file(at / "store.db-log", 100'000);
         },
         damaged, "cut short"},
        {"overwritten header",
         [](const fs::path& at) {
             make_store(at);
             overwrite(at / "store.db", 0, 100);
         },
         damaged, "is damaged"},
        {"overwritten tables",
         [](const fs::path& at) {
             make_store(at);
             Database{at / "store.db"}.execute("PRAGMA wal_checkpoint(TRUNCATE)");
             overwrite(at / "store.db", 16384, std::size_t{3} * 16384);
         },
         damaged, "is damaged"},
        {"cut short",
         [](const fs::path& at) {
             make_store(at);
             Database{at / "store.db"}.execute("PRAGMA wal_checkpoint(TRUNCATE)");
             fs::resize_file(at / "store.db", 16384);
         },
         damaged, "is damaged"},
    }};
    for (const Case& each : cases) {
        CAPTURE(each.what);
        const support::TemporaryDirectory place;
        each.spoil(place.path());
        const Image before = lasting_files(place.path());
        const Error error =
            error_from([&] { const Computer computer{place.path()}; }).value_or(Error{{}, "opened"});
        INFO(error.what());
        CHECK(error.code() == each.code);
        CHECK((mentions(error.what(), place.path().string()) && mentions(error.what(), each.cause)));
        CHECK((lasting_files(place.path()) == before));
    }
}

TEST_CASE("So is a store that may not be written", "[sqlite]") {
    const std::string unwritable = GENERATE("store.db", "store.db-wal", "store.db-log", "store.lock",
                                            "store.db-shm", "store.reserve", ".");
    const support::TemporaryDirectory place;
    fs::permissions(place.path(), fs::perms::all);
    const fs::path directory = place.path() / "store";
    REQUIRE(in_child([&] {
                leave_root(one_user);
                unwritable == "." ? void(fs::create_directory(directory)) : make_store(directory);
                return "made";
            }) == "made");
    fs::permissions(directory / unwritable, fs::perms::owner_write, fs::perm_options::remove);
    const Image before = lasting_files(directory);
    const std::string outcome = in_child([&] {
        leave_root(one_user);
        const auto error = error_from([&] { const Computer computer{directory}; });
        return error && error->code() == Errc::service_not_available ? std::string{error->what()}
                                                                     : "not refused";
    });
    CAPTURE(unwritable, outcome);
    CHECK((mentions(outcome, directory.string()) && mentions(outcome, "Permission denied")));
    CHECK((lasting_files(directory) == before));
}

TEST_CASE("A location that names no directory is refused, without repeating a password", "[sqlite]") {
    const support::TemporaryDirectory place;
    write_file(place.path() / "file", "text");
    const std::vector<std::pair<std::string, std::string>> cases{
        {" \r\n", "has no name"},
        {"~/queues", "only a shell expands"},
        {"other://me:secret@localhost/x", "not supported"},
        {place.path() / "file", "Not a directory"}};
    for (const auto& each : cases) {
        const Error error = error_from([&] { store::open(each.first); }).value_or(Error{{}, "opened"});
        INFO(error.what());
        CHECK(error.code() == Errc::service_not_available);
        CHECK((mentions(error.what(), each.second) && !mentions(error.what(), "secret")));
    }
}

TEST_CASE("A directory's name is only a name", "[sqlite]") {
    const support::TemporaryDirectory place;
    const std::string directory = place.path() / "file:caf\xC3\xA9 'a'?mode=ro%41#";
    make_store(directory + "/\r\n");
    CHECK(fs::exists(directory + "/store.db"));
    CHECK(Computer{directory}.labels("plain") == "kept");
}

TEST_CASE("A recoverable send fails once the store has been deleted", "[sqlite]") {
    const support::TemporaryDirectory place;
    const Computer computer{place.path() / "store"};
    computer.create("plain");
    fs::remove_all(place.path() / "store");
    CHECK(fails_with(Errc::service_not_available, [&] { computer.send("plain", "nowhere"); }));
}

TEST_CASE("Express sends and reads soon fail too, also if another store has taken its place", "[sqlite]") {
    const support::TemporaryDirectory place;
    const Computer computer{place.path() / "store"};
    computer.create("plain");
    Handle sender = computer.open("plain", Access::send), reader = computer.open("plain", Access::peek);
    fs::remove_all(place.path() / "store");
    make_store(place.path() / "store");
    CHECK(eventually([&] { return fails_with(Errc::service_not_available, [&] { reader.read({}); }); }));
    CHECK(fails_with(Errc::service_not_available, [&] { sender.send({}); }));
    CHECK(Computer{place.path() / "store"}.labels("plain") == "kept");
}

TEST_CASE("Removing the lock file does not let two sets of programs write to one log", "[sqlite]") {
    const support::TemporaryDirectory place;
    const Child user{[&](const Line& line) {
        const Computer computer{place.path()};
        line.say("open");
        line.hear();
    }};
    REQUIRE(user.hear() == "open");
    fs::remove(place.path() / "store.lock");
    const auto error = error_from([&] { store::open(place.path()); });
    CHECK((error && mentions(error->what(), "store.lock was removed")));
}

TEST_CASE("The default location follows MQPORT_STORE, then XDG_DATA_HOME, then HOME", "[sqlite]") {
    const auto location = [](const char* chosen, const char* data) {
        return in_child([&] {
            setenv("MQPORT_STORE", chosen, 1);
            setenv("XDG_DATA_HOME", data, 1);
            setenv("HOME", "/home/me", 1);
            return store::default_location();
        });
    };
    CHECK(location("/chosen\r", "/data") == "/chosen");
    CHECK(location("", "/data") == "/data/mqport");
    CHECK(location("", "relative") == "/home/me/.local/share/mqport");
    CHECK(location("", "") == "/home/me/.local/share/mqport");
}

TEST_CASE("A store is private, whatever the umask, unless its directory is a group's", "[sqlite]") {
    const auto [prepared, mask, file_mode] = GENERATE(table<int, int, std::string>(
        {{0, 0, "600"}, {0755, 0, "600"}, {0777, 0, "600"}, {0770, 077, "660"}, {02775, 022, "660"}}));
    CAPTURE(prepared);
    const support::TemporaryDirectory place;
    const fs::path directory = place.path() / "parent/store";
    if (prepared != 0) {
        fs::create_directories(directory);
        fs::permissions(directory, static_cast<fs::perms>(prepared));
    }
    const mode_t usual = umask(mask);
    make_store(directory);
    umask(usual);
    if (prepared == 0) CHECK(mode_of(directory.parent_path()) + mode_of(directory) == "700700");
    for (const char* name :
         {"store.db", "store.db-wal", "store.db-shm", "store.db-log", "store.lock", "store.reserve"})
        CHECK(mode_of(directory / name) == file_mode);
}

TEST_CASE("Two users share a store in their group's directory", "[sqlite]") {
    if (geteuid() != 0) {
        WARN("Skipped: only root can act as two users.");
        return;
    }
    const support::TemporaryDirectory place;
    REQUIRE(chown(place.path().c_str(), 0, their_group) == 0);
    fs::permissions(place.path(), fs::perms::owner_all | fs::perms::group_all);
    CHECK(in_child([&] {
              leave_root(one_user);
              make_store(place.path());
              return "made";
          }) == "made");
    CHECK(in_child([&] {
              leave_root(another_user);
              return Computer{place.path()}.receive("plain");
          }) == "kept");
}

TEST_CASE("The space of a drained queue goes back to the file system", "[sqlite]") {
    const support::TemporaryDirectory place;
    const auto on_queue = [&](Access access, FunctionRef<void(Handle&)> work) {
        {
            const Computer computer{store::open_sqlite_store(place.path(), {.log_size = 1 << 20})};
            if (access == Access::send) computer.create("plain");
            Handle queue = computer.open("plain", access);
            for (int i = 0; i < 300; ++i) work(queue);
        }
        return fs::file_size(place.path() / "store.db") + fs::file_size(place.path() / "store.db-wal");
    };
    Message message = labelled("bulk", 20'000);
    message.recoverable = false;
    CHECK(on_queue(Access::send, [&](Handle& queue) { queue.send(message); }) > 6'000'000);
    CHECK(on_queue(Access::receive, [&](Handle& queue) { queue.read({.remove = true}); }) < 400'000);
}

TEST_CASE("VACUUM INTO backs up a store that is in use", "[sqlite]") {
    const support::TemporaryDirectory live, restored;
    const Computer computer{live.path()};
    computer.create("exact", true);
    for (const char* label : {"one", "two"}) computer.send("exact", label, single_message);
    const Enlistment transaction = computer.begin();
    computer.receive("exact", transaction);
    computer.send("exact", "staged", transaction);

    {
        Database source{live.path() / "store.db"};
        // Nobody asks for the fold that brings it up to date.
        REQUIRE(eventually([&] { return source.number_from("SELECT count(*) FROM held") > 0; }));
        source.execute(("VACUUM INTO '" + (restored.path() / "store.db").string() + "'").c_str());
    }
    transaction.transaction->commit();
    CHECK(computer.labels("exact") == "two staged");
    CHECK(Computer{restored.path()}.labels("exact") == "one two");
}

}  // namespace store_tests
