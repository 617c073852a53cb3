// The log among processes that die, stop, fork and exit.
#include <sys/wait.h>

#include <csignal>
#include <future>

#include "faulty_disk.hpp"
#include "numbered_units.hpp"
#include "platform/file.hpp"
#include "sqlite/database.hpp"
#include "sqlite/shared_lock.hpp"

namespace store_tests::numbered_units {
namespace {

std::uintmax_t size_of_files(const fs::path& directory) {
    std::uintmax_t total = 0;
    for (const auto& file : fs::directory_iterator{directory}) total += file.file_size();
    return total;
}

}  // namespace

TEST_CASE("A process that dies at any operation holds up nobody, and its unit is whole or absent",
          "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const auto survivor = store::open_sqlite_store(place.path(), small_log);
    for (int fatal = 0; fatal < 60; fatal += 2) {
        CAPTURE(fatal);
        std::uint64_t acknowledged = verified_count(*survivor);
        Child victim{[&](const Line& line) {
            FaultyDisk disk{place.path()};
            const auto store = store::open_sqlite_store(place.path(), small_log);
            disk.fails = [operations = 0, fatal](FaultyDisk::Io) mutable {
                return operations++ == fatal && raise(SIGKILL) == 0;
            };
            for (;;) line.say(std::to_string(run_next(*store, true)));
        }};
        for (std::string said; !(said = victim.hear()).empty();) acknowledged = std::stoull(said);
        REQUIRE(victim.kill());
        const std::uint64_t next = run_next(*survivor, true);
        REQUIRE((next == acknowledged + 1 || next == acknowledged + 2));
    }
    CHECK(verified_count(*survivor) > 60);
}

TEST_CASE("A connection that was idle through another's recovery does not trust its cache", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const auto connect = [&] { return store::open_sqlite_store(place.path(), small_log); };
    run_next(*connect());
    const auto idle = connect();
    REQUIRE(verified_count(*idle) == 1);
    run_next(*connect());
    // Recovering an empty WAL gives the same header as the idle connection last saw.
    store::sqlite::Database outsider{place.path() / "store.db"};
    REQUIRE(outsider.number_from("PRAGMA wal_checkpoint(TRUNCATE)") == 0);
    store::sqlite::LockFile{place.path()}.log_state().needs_recovery = true;
    connect()->run([](Unit&) {});
    CHECK(verified_count(*idle) == 2);
}

TEST_CASE("A store opens while a dying process has closed only some of its files", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    run_and_crash(place.path(), 2);
    const Child dying{[&](const Line& line) {
        const platform::File log{place.path() / "store.db-log"};
        log.mark();
        line.say("seat given up");
        std::this_thread::sleep_for(50ms);
    }};
    REQUIRE(dying.hear() == "seat given up");
    CHECK(verified_count(place.path()) == 2);
}

TEST_CASE("A process that is stopped between calls holds up nobody, and does not fill the disk",
          "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const Child sleeper{[&](const Line& line) {
        const auto store = store::open_sqlite_store(place.path(), small_log);
        for (int i = 0; i < 13; ++i) run_next(*store);
        verified_count(*store);
        line.say(std::to_string(getpid()));
        line.hear();
        line.say(std::to_string(verified_count(*store)));
    }};
    const pid_t id = std::stoi(sleeper.hear());
    REQUIRE(kill(id, SIGSTOP) == 0);
    REQUIRE(waitpid(id, nullptr, WUNTRACED) == id);

    const auto store = store::open_sqlite_store(place.path(), small_log);
    const std::uintmax_t before = size_of_files(place.path());
    while (run_next(*store) < 400) {
    }
    CHECK(size_of_files(place.path()) < before + 150'000);
    REQUIRE(kill(id, SIGCONT) == 0);
    sleeper.say("look");
    CHECK(sleeper.hear() == "400");
}

TEST_CASE("A process that never pauses between long units lets another in", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const Child hog{[&](const Line& line) {
        const auto store = store::open(place.path());
        line.say("ready");
        for (;;) store->run([](Unit&) { std::this_thread::sleep_for(1ms); });
    }};
    REQUIRE(hog.hear() == "ready");
    const Child other{[&](const Line& line) {
        const auto store = store::open(place.path());
        for (int i = 0; i < 10; ++i) {
            std::this_thread::sleep_for(2ms);
            run_next(*store);
        }
        line.say("done");
    }};
    CHECK(other.hear() == "done");
}

TEST_CASE("Connections that wait together share a flush", "[sqlite][log][threads]") {
    const support::TemporaryDirectory place;
    FaultyDisk disk{place.path()};
    std::vector<std::unique_ptr<Store>> stores(8);
    for (auto& store : stores) store = store::open_sqlite_store(place.path(), {.has_fold_thread = false});
    // While this is held, it is as if a flush were taking its time.
    store::sqlite::LockFile lock_file{place.path()};
    lock_file.take_seat();
    store::sqlite::SharedLock flush_lock{lock_file, &store::sqlite::LogState::flush_lock};
    flush_lock.lock();
    int flushes = 0;
    disk.fails = [&](FaultyDisk::Io io) {
        flushes += io == FaultyDisk::Io::flush;
        return false;
    };
    std::vector<std::future<std::uint64_t>> waiters;
    waiters.reserve(stores.size());
    for (auto& store : stores)
        waiters.push_back(std::async(std::launch::async, [&] { return run_next(*store, true); }));
    CHECK(eventually([&] { return verified_count(*stores[0]) == stores.size(); }));
    flush_lock.unlock_and_wake_all();
    for (auto& waiter : waiters) waiter.get();
    CHECK(flushes == 1);
    disk.fails = [](FaultyDisk::Io) { return false; };
}

TEST_CASE("A program that keeps forking does not lengthen the WAL", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const auto store = store::open_sqlite_store(place.path(), small_log);
    while (run_next(*store) < 150) REQUIRE(Child{[](const Line&) {}}.finish());
    CHECK(fs::file_size(place.path() / "store.db-wal") < 100'000);
    CHECK(verified_count(*store) == 150);
}

TEST_CASE("Once a program has exited, store.db alone has all that it wrote", "[sqlite][log]") {
    const support::TemporaryDirectory place, copy;
    // The child's exit would write out whatever is waiting in its copies of the buffers.
    std::fflush(nullptr);
    const Child program{[&](const Line& /*line*/) {
        static Store* never_destroyed = store::open(place.path()).release();
        for (int i = 0; i < 3; ++i) run_next(*never_destroyed);
        std::exit(0);
    }};
    REQUIRE(program.hear().empty());
    fs::copy(place.path() / "store.db", copy.path());
    CHECK(verified_count(copy.path()) == 3);
}

}  // namespace store_tests::numbered_units
