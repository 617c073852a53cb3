// The log in front of SQLite: what it holds, and which database it belongs to.
#include "fixture.hpp"
#include "numbered_units.hpp"
#include "sqlite/database.hpp"
#include "sqlite/lock_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace store_tests::numbered_units {
namespace {

using store::sqlite::Database;

/// A few units of numbered_units fit in it without a fold.
constexpr store::SqliteTuning roomy_log{.log_size = 256 << 10, .has_fold_thread = false};

void copy_over(const fs::path& file, const fs::path& target) { write_file(target, read_file(file)); }

/// Does the same at random to a store and to a map, and compares each answer.
class Comparison {
public:
    explicit Comparison(unsigned seed) : random_{seed} {}
    std::size_t below(std::size_t limit) { return random_() % limit; }

    void step(Unit& unit, std::map<Key, std::string>& model) {
        const Table table = std::array{Table::messages, Table::queues, Table::steps}[below(3)];
        Key key{table, 1 + below(2), below(60)};
        if (table != Table::messages && below(4) == 0) key.name = "n";
        const auto at = model.lower_bound(key), after = model.upper_bound(key);
        const auto expect = [&](const std::optional<Entry>& found, auto entry) {
            const bool is_there =
                entry != model.end() && entry->first.table == table && entry->first.group == key.group;
            is_right &=
                is_there ? found && found->key == entry->first && found->value == entry->second : !found;
        };
        const std::size_t choice = below(8);
        if (choice == 0) {
            is_right &= at == after ? !unit.get(key) : unit.get(key) == at->second;
        } else if (choice == 1) {
            expect(unit.first_from(key), at);
        } else if (choice == 2) {
            expect(unit.last_until(key), after == model.begin() ? model.end() : std::prev(after));
        } else if (choice < 6) {
            unit.erase(key);
            model.erase(key);
        } else {
            const std::size_t size = below(200) == 0 ? 9000 : below(150);
            unit.put(key, model[key] = std::string(size, static_cast<char>(random_())));
        }
    }

    bool is_right = true;

private:
    std::mt19937 random_;
};

}  // namespace

TEST_CASE("The store is one map, whatever has been folded, indexed or undone", "[sqlite][log]") {
    const unsigned seed = GENERATE(1, 2);
    const support::TemporaryDirectory place;
    store::SqliteTuning tuning = small_log;
    tuning.has_fold_thread = seed == 2;
    std::array<std::unique_ptr<Store>, 2> stores;
    std::map<Key, std::string> committed;
    struct Undone {};
    for (unsigned round = 0; round < 2000; ++round) {
        if (round % 500 == 0) {
            stores = {};
            for (auto& store : stores) store = store::open_sqlite_store(place.path(), tuning);
        }
        auto model = committed;
        bool is_right = true;
        try {
            stores[round % 3 % 2]->run([&](Unit& unit) {
                Comparison comparison{seed * 10'000 + round};
                model = committed;
                for (auto steps = comparison.below(round % 100 == 0 ? 900 : 12); steps > 0; --steps)
                    comparison.step(unit, model);
                is_right &= comparison.is_right;
                if (comparison.below(8) == 0) throw Undone{};
            });
            committed = std::move(model);
        } catch (const Undone&) {
            model.clear();
        }
        if (!is_right) FAIL("seed " << seed << ", round " << round);
    }
    CHECK(committed.size() > 100);
}

TEST_CASE("A message that comes and goes between folds never reaches the database", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    {
        const auto store = store::open_sqlite_store(place.path(), roomy_log);
        store->run([](Unit& unit) { unit.put({Table::messages, 1, 1}, std::string{"fleeting"}); });
        store->run([](Unit& unit) { unit.put({Table::messages, 1, 2}, std::string{"lasting"}); });
        store->run([](Unit& unit) { unit.erase({Table::messages, 1, 1}); });
    }
    const std::string database = read_file(place.path() / "store.db");
    CHECK((mentions(database, "lasting") && !mentions(database, "fleeting")));
}

TEST_CASE("Removing a backlog is folded as it goes, long before the log fills", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const auto store = store::open_sqlite_store(place.path(), {.has_fold_thread = false});
    Database database{place.path() / "store.db"};
    database.execute(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT 5000)"
        "INSERT INTO messages SELECT n, x'' FROM numbers");
    for (std::uint64_t batch = 0; batch < 50; ++batch) {
        store->run([&](Unit& unit) {
            for (std::uint64_t i = 1; i <= 100; ++i) unit.erase({Table::messages, 0, batch * 100 + i});
        });
    }
    CHECK(database.number_from("SELECT count(*) FROM messages") < 2000);
}

TEST_CASE("The generation changes when another connection writes or a unit fails", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    const auto store = store::open(place.path()), other = store::open(place.path());
    std::optional<std::uint64_t> last;
    const auto has_changed = [&] {
        std::optional<std::uint64_t> present;
        store->run([&](Unit& unit) { present = unit.generation(); });
        return std::exchange(last, present) != present;
    };
    CHECK(has_changed());
    run_next(*store);
    verified_count(*other);
    CHECK_FALSE(has_changed());
    run_next(*other);
    CHECK(has_changed());
    CHECK_THROWS(store->run([](Unit&) { throw std::runtime_error{"failed"}; }));
    CHECK(has_changed());
}

TEST_CASE("A copy of a crashed store's folder opens whole, wherever the log had got to", "[sqlite][log]") {
    const support::TemporaryDirectory place, copy;
    for (std::uint64_t count = 3; count < 40; count += 4) {
        run_and_crash(place.path(), count);
        fs::remove_all(copy.path());
        fs::copy(place.path(), copy.path());
        REQUIRE(verified_count(copy.path()) == count);
    }
}

TEST_CASE("A bad record ends the log, unless a later one shows that it had been flushed", "[sqlite][log]") {
    const support::TemporaryDirectory place;
    run_and_crash(place.path(), 4, roomy_log);
    const fs::path log = place.path() / "store.db-log";
    const std::string intact = read_file(log);
    const auto spoil = [&](std::uint64_t number) {
        std::string bytes = intact;
        bytes.at(bytes.find(value_of(number)) + 20) ^= 1;
        write_file(log, bytes);
        return bytes;
    };
    const std::string spoiled = spoil(2);
    const auto error = error_from([&] { store::open(place.path()); });
    CHECK((error && error->code() == Errc::message_storage_failed && mentions(error->what(), "is damaged")));
    CHECK((read_file(log) == spoiled));
    spoil(4);
    CHECK(verified_count(place.path()) == 3);
}

TEST_CASE("A record that outlived the one before it is never replayed", "[sqlite][log]") {
    const support::TemporaryDirectory place, crashed, again;
    {
        const auto store = store::open_sqlite_store(place.path(), roomy_log);
        for (int i = 0; i < 3; ++i) run_next(*store, i == 0);
        fs::copy(place.path(), crashed.path());
    }
    std::string bytes = read_file(crashed.path() / "store.db-log");
    bytes.at(bytes.find(value_of(2)) + 20) ^= 1;
    write_file(crashed.path() / "store.db-log", bytes);
    // The same changes go to the same place, right before the old third record.
    const auto store = store::open_sqlite_store(crashed.path(), roomy_log);
    REQUIRE(run_next(*store) == 2);
    fs::copy(crashed.path(), again.path());
    CHECK(verified_count(again.path()) == 2);
}

TEST_CASE("Logs are refused beside any database but their own", "[sqlite][log]") {
    const std::string kind =
        GENERATE("a backup", "a backup that was used", "an earlier copy", "another store's");
    const bool has_crashed = GENERATE(false, true);
    CAPTURE(kind, has_crashed);
    const support::TemporaryDirectory place, other;
    const fs::path database = place.path() / "store.db", stranger = other.path() / "store.db";
    run_next(*store::open_sqlite_store(place.path(), small_log));
    if (kind.starts_with("a backup"))
        Database{database}.execute(("VACUUM INTO '" + stranger.string() + "'").c_str());
    if (kind == "a backup that was used") verified_count(other.path());
    if (kind == "an earlier copy") copy_over(database, stranger);
    if (kind == "another store's") run_next(*store::open_sqlite_store(other.path(), small_log));
    run_and_crash(place.path(), 30);
    if (!has_crashed) run_next(*store::open(place.path()));

    copy_over(stranger, database);
    const auto error = error_from([&] { store::open(place.path()); });
    CHECK((error && error->code() == Errc::service_not_available && mentions(error->what(), "backup")));
    // The remedy that the error gives.
    for (const char* name : {"store.db-log", "store.db-wal", "store.db-shm"}) fs::remove(place.path() / name);
    CHECK(verified_count(place.path()) == 1);
}

TEST_CASE("A store of version 1 opens with what a killed writer left in its WAL", "[sqlite][log][format]") {
    const support::TemporaryDirectory place;
    fixture::load(fixture::dump_file(1), place.path());
    write_file(place.path() / "store.lock", "");
    // As a program of version 1 does, it holds an owner's lock, and looks at the version before each unit.
    platform::SharedFile old_program{place.path() / "store.lock", 4096};
    auto& version = static_cast<store::sqlite::SharedState*>(old_program.memory())->format_version;
    version = 1;
    old_program.mark(77);
    Child writer{[&](const Line& line) {
        Database database{place.path() / "store.db"};
        database.execute(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "INSERT INTO messages VALUES (900 << 44, CAST('in the WAL' AS BLOB))");
        line.say("written");
        line.hear();
    }};
    REQUIRE(writer.hear() == "written");
    REQUIRE(writer.kill());
    REQUIRE_FALSE(mentions(read_file(place.path() / "store.db"), "in the WAL"));

    store::open(place.path())->run([](Unit& unit) {
        CHECK(unit.get({Table::messages, 900}) == "in the WAL");
        CHECK(unit.is_alive(77));
    });
    CHECK(version == 2);
}

TEST_CASE("The log's reader takes any bytes", "[sqlite][log]") {
    std::mt19937 random{5};
    for (int round = 0; round < 300; ++round) {
        Bytes input(1 + random() % 600);
        input[0] = static_cast<std::uint8_t>(round);
        for (auto changes = random() % 4; changes > 0; --changes)
            input[random() % input.size()] = static_cast<std::uint8_t>(random());
        REQUIRE(LLVMFuzzerTestOneInput(input.data(), input.size()) == 0);
    }
}

}  // namespace store_tests::numbered_units
