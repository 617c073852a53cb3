// Lack of room while opening a store, and under a disk quota.
#include <unistd.h>

#include "faulty_disk.hpp"
#include "fixture.hpp"
#include "numbered_units.hpp"
#include "sqlite/database.hpp"

namespace store_tests::numbered_units {
namespace {

/// The system refuses SQLite's writes with `code`, until some of the store's reserve has been given up.
class Shortage {
public:
    Shortage(const fs::path& directory, int code)
        : reserve_{directory / "store.reserve"}, full_size_{fs::file_size(reserve_)}, code_{code} {
        present = this;
        REQUIRE(system_->xSetSystemCall(system_, "pwrite64", reinterpret_cast<sqlite3_syscall_ptr>(&write)) ==
                SQLITE_OK);
    }
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;
    ~Shortage() { system_->xSetSystemCall(system_, "pwrite64", nullptr); }

    [[nodiscard]] bool is_over() const { return is_over_; }

private:
    static ssize_t write(int descriptor, const void* bytes, size_t count, off64_t offset) {
        present->is_over_ = present->is_over_ || fs::file_size(present->reserve_) < present->full_size_;
        if (present->is_over_) return pwrite64(descriptor, bytes, count, offset);
        errno = present->code_;
        return -1;
    }

    static inline Shortage* present = nullptr;
    sqlite3_vfs* const system_ = sqlite3_vfs_find(nullptr);
    const fs::path reserve_;
    const std::uintmax_t full_size_;
    const int code_;
    bool is_over_ = false;
};

}  // namespace

TEST_CASE("A store that needs room to open takes it from its reserve", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    run_and_crash(place.path(), 3);
    const Shortage shortage{place.path(), GENERATE(ENOSPC, EDQUOT)};
    CHECK(verified_count(place.path()) == 3);
    CHECK(shortage.is_over());
}

TEST_CASE("A fold draws on the reserve under a disk quota, as on a full disk", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    const auto store = store::open_sqlite_store(place.path(), small_log);
    const Shortage shortage{place.path(), GENERATE(ENOSPC, EDQUOT)};
    while (run_next(*store) < 30) {
    }
    CHECK(shortage.is_over());
    CHECK(verified_count(*store) == 30);
}

TEST_CASE("A store of version 1 is not migrated unless there is room for its log", "[sqlite][faults]") {
    const support::TemporaryDirectory place;
    fixture::load(fixture::dump_file(1), place.path());
    const auto version = [&] {
        return store::sqlite::Database{place.path() / "store.db"}.number_from("PRAGMA user_version");
    };
    FaultyDisk disk{place.path()};
    disk.capacity = disk.used() + (2 << 20) + 250'000;  // The first part is for store.lock.
    CHECK(fails_with(Errc::insufficient_resources, [&] { store::open(place.path()); }));
    CHECK(version() == 1);
    disk.capacity = UINTMAX_MAX;
    store::open(place.path());
    CHECK(version() == 2);
}

}  // namespace store_tests::numbered_units
