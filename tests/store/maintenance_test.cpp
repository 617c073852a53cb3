// Backing up, restoring and checking a store.
#include "store/maintenance.hpp"

#include "fixture.hpp"
#include "numbered_units.hpp"

namespace store_tests::numbered_units {
namespace {

std::string names_in(const fs::path& directory) {
    std::set<std::string> names;
    for (const auto& file : fs::directory_iterator{directory}) names.insert(file.path().filename());
    std::string joined;
    for (const std::string& name : names) joined += (joined.empty() ? "" : " ") + name;
    return joined;
}

bool is_refused_with(std::string_view cause, FunctionRef<void()> call) {
    const auto error = error_from(call);
    UNSCOPED_INFO((error ? error->what() : "no error"));
    return error && mentions(error->what(), cause);
}

/// A crashed store of 30 units, and a backup from when it had 20.
struct BackedUp : support::TemporaryDirectory {
    BackedUp() {
        run_and_crash(live, 20);
        store::back_up(live, backup);
        run_and_crash(live, 30);
    }
    const fs::path live = path() / "live", backup = path() / "backup";
};

void spoil_tables(const fs::path& database) {
    write_file(database, read_file(database).replace(8192, 8192, 8192, 'x'));
}

}  // namespace

TEST_CASE("A backup is the store at one moment, and others write while it is made", "[sqlite][maintenance]") {
    const support::TemporaryDirectory live, place;
    const fs::path backup = place.path() / "new/backup";
    const auto store = store::open_sqlite_store(live.path(), small_log);
    store->run([](Unit& unit) { unit.put({Table::steps}, std::string(9 << 20, 'x')); });
    while (run_next(*store) < 7) {
    }
    std::vector<std::uint64_t> left;
    store::back_up(live.path(), backup, [&](std::uint64_t done, std::uint64_t total) {
        left.push_back(total - done);
        for (int i = 0; i < 12; ++i) run_next(*store);
    });
    CHECK((left.size() == 3 && left[0] > left[1] && left[2] == 0));
    CHECK(names_in(backup) == "store.db");
    CHECK(verified_count(backup) == 7);
    CHECK(verified_count(*store) == 43);
}

TEST_CASE("A backup replaces nothing, and leaves nothing if it fails", "[sqlite][maintenance]") {
    const BackedUp place;
    const fs::path other = place.path() / "other";
    CHECK(is_refused_with("would replace it", [&] { store::back_up(place.live, place.backup); }));
    CHECK(is_refused_with("there is none", [&] { store::back_up(other, place.path() / "another"); }));
    CHECK_FALSE(fs::exists(other));
    CHECK_THROWS_AS(store::back_up(place.live, other, [](auto, auto) { throw std::range_error{"enough"}; }),
                    std::range_error);
    CHECK(names_in(other).empty());
}

TEST_CASE("A restore puts back a backup, as adjusted, and leaves the backup alone", "[sqlite][maintenance]") {
    const BackedUp place;
    const std::string before = read_file(place.backup / "store.db");
    store::restore(place.live, place.backup, [&](const fs::path& copy) {
        CHECK(verified_count(place.live) == 30);
        run_next(*store::open(copy));
    });
    CHECK(verified_count(place.live) == 21);
    CHECK(names_in(place.live) == "store.db store.db-log store.db-shm store.db-wal store.lock store.reserve");
    CHECK((names_in(place.backup) == "store.db" && read_file(place.backup / "store.db") == before));
}

TEST_CASE("A restore takes a crashed store's files, or an older format, to a new place",
          "[sqlite][maintenance]") {
    const BackedUp place;
    store::restore(place.path() / "new", place.live);
    CHECK(verified_count(place.path() / "new") == 30);

    const support::TemporaryDirectory old;
    fixture::load(fixture::dump_file(1), old.path());
    store::restore(place.live, old.path());
    CHECK(fixture::all_records(place.live) == fixture::all_records(old.path()));
}

TEST_CASE("A restore that is refused or fails keeps the store", "[sqlite][maintenance]") {
    const BackedUp place;
    const auto restore = [&] { store::restore(place.live, place.backup); };
    std::unique_ptr<Store> user = store::open(place.live);
    CHECK(is_refused_with("programs are using it", restore));
    CHECK(is_refused_with("programs are using it", [&] { store::restore(place.backup, place.live); }));
    user.reset();
    CHECK(is_refused_with("programs are using it", [&] {
        store::restore(place.live, place.backup, [&](const fs::path&) { user = store::open(place.live); });
    }));
    user.reset();
    CHECK_THROWS_AS(
        store::restore(place.live, place.backup, [](const fs::path&) { throw std::range_error{"no"}; }),
        std::range_error);
    CHECK(is_refused_with("backup itself", [&] { store::restore(place.live, place.live); }));
    CHECK(is_refused_with("there is none", [&] { store::restore(place.live, place.path() / "absent"); }));
    spoil_tables(place.backup / "store.db");
    CHECK(is_refused_with("backup\" is damaged", restore));
    CHECK(verified_count(place.live) == 30);
    CHECK_FALSE(fs::exists(place.live / "store.unfinished"));
}

TEST_CASE("A restore that was cut short is not taken for an empty store", "[sqlite][maintenance]") {
    const BackedUp place;
    fs::create_directory(place.live / "store.replaced");
    fs::rename(place.live / "store.db", place.live / "store.replaced/store.db");
    CHECK(is_refused_with("run mqport restore again", [&] { store::open(place.live); }));
    store::restore(place.live, place.backup);
    CHECK(verified_count(place.live) == 20);
}

TEST_CASE("A check finds damage in the database, and in the log of a store in use", "[sqlite][maintenance]") {
    const BackedUp place;
    const auto user = store::open_sqlite_store(place.live, small_log);
    CHECK(store::check_structure(place.live).empty());
    const std::string value = value_of(run_next(*user, true));
    std::string log = read_file(place.live / "store.db-log");
    log.at(log.find(value.substr(0, 10))) ^= 1;
    write_file(place.live / "store.db-log", log);
    CHECK(mentions(store::check_structure(place.live).at(0), "store.db-log"));

    spoil_tables(place.backup / "store.db");
    CHECK_FALSE(store::check_structure(place.backup).empty());
    CHECK(is_refused_with("there is none", [&] { store::check_structure(place.path() / "absent"); }));
}

}  // namespace store_tests::numbered_units
