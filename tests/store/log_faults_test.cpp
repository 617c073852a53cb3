// The log on a disk that fails and loses power, with units that are not all durable. Whatever happens, the
// store must be exactly as one of them left it, and no earlier than the last that was acknowledged as
// durable.
#include "faulty_disk.hpp"
#include "numbered_units.hpp"

namespace store_tests::numbered_units {
namespace {

using Io = FaultyDisk::Io;

struct Cut {
    Image image;
    std::uint64_t at_least = 0;
};

/// Collects what a power cut would leave before each write and flush, while `work` runs.
std::vector<Cut> cuts_during(const fs::path& directory, const std::uint64_t& acknowledged, std::mt19937& luck,
                             FunctionRef<void()> work) {
    std::vector<Cut> cuts;
    FaultyDisk disk{directory};
    disk.fails = [&](Io io) {
        if (io == Io::flush) cuts.push_back({disk.after_power_cut(), acknowledged});
        if (io == Io::flush || io == Io::write || io == Io::extend || io == Io::truncate)
            cuts.push_back({disk.after_power_cut(&luck), acknowledged});
        return false;
    };
    work();
    return cuts;
}

std::uint64_t count_after(const Cut& cut, const fs::path& directory) {
    install(cut.image, directory);
    const FaultyDisk without_real_flushes{directory};
    return verified_count(directory);
}

}  // namespace

TEST_CASE("A power cut leaves the store as some unit left it, also in recovery", "[sqlite][log][faults]") {
    const support::TemporaryDirectory place;
    std::mt19937 luck{3};
    std::uint64_t acknowledged = 0;
    const auto run_units = [&](int units) {
        const auto store = store::open_sqlite_store(place.path(), small_log);
        for (int i = 1; i <= units; ++i) {
            const std::uint64_t number = run_next(*store, i % 3 == 1);
            if (i % 3 == 1) acknowledged = number;
        }
    };
    const auto cuts = cuts_during(place.path(), acknowledged, luck, [&] { run_units(40); });
    REQUIRE(cuts.size() > 200);
    std::size_t second_cuts = 0;
    for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
        CAPTURE(cut);
        acknowledged = cuts[cut].at_least;
        REQUIRE(count_after(cuts[cut], place.path()) >= acknowledged);
        if (cut % setting("MQPORT_TEST_CUT_STRIDE", 61) != 0) continue;
        install(cuts[cut].image, place.path());
        for (const Cut& second : cuts_during(place.path(), acknowledged, luck, [&] { run_units(1); })) {
            CAPTURE(++second_cuts);
            REQUIRE(count_after(second, place.path()) >= second.at_least);
        }
    }
    CHECK(second_cuts > 100);
}

TEST_CASE("What a killed process left unflushed is made safe before anything rests on it",
          "[sqlite][log][faults]") {
    const support::TemporaryDirectory place, killed;
    // What a kill leaves in the system's cache, before each flush, and what is on the disk beneath that.
    std::vector<std::pair<Image, Image>> kills;
    {
        FaultyDisk disk{place.path()};
        const auto store = store::open_sqlite_store(place.path(), small_log);
        disk.fails = [&](Io io) {
            if (io == Io::flush) kills.emplace_back(disk.as_cached(), disk.after_power_cut());
            return false;
        };
        for (int i = 0; i < 25; ++i) run_next(*store, i % 4 == 0);
        disk.fails = [](Io) { return false; };
    }
    REQUIRE(kills.size() > 15);
    for (const auto& [cached, flushed] : kills) {
        // At worst a flush has failed, and the system will never write those pages.
        install(flushed, killed.path());
        Cut cut;
        {
            const FaultyDisk disk{killed.path()};
            install(cached, killed.path());
            const auto store = store::open_sqlite_store(killed.path(), small_log);
            cut.at_least = run_next(*store, true);
            cut.image = disk.after_power_cut();
        }
        REQUIRE(count_after(cut, killed.path()) == cut.at_least);
    }
}

TEST_CASE("Whichever operation fails, the unit fails whole and later ones are safe",
          "[sqlite][log][faults]") {
    const bool evicts = GENERATE(false, true);
    const support::TemporaryDirectory place;
    int failing = 0, failures = 0;
    for (bool was_reached = true; was_reached; ++failing) {
        CAPTURE(evicts, failing);
        install({}, place.path());
        Cut cut;
        {
            FaultyDisk disk{place.path()};
            disk.evicts = evicts;
            const auto store = store::open_sqlite_store(place.path(), small_log);
            int operations = 0;
            // Only a flush evicts.
            disk.fails = [&](Io io) { return (!evicts || io == Io::flush) && operations++ == failing; };
            for (std::uint64_t count = 0; count < 14;) {
                try {
                    const bool is_durable = count % 3 == 1;
                    const std::uint64_t number = run_next(*store, is_durable);
                    REQUIRE(number == ++count);
                    if (is_durable) cut.at_least = count;
                    // The power goes at the first acknowledgment after the failure, before a fold can hide a
                    // hole.
                    if (is_durable && operations > failing) break;
                } catch (const UnknownOutcome&) {
                    ++failures;
                    count = verified_count(*store);
                    REQUIRE(count >= cut.at_least);
                } catch (const Error&) {
                    ++failures;
                    REQUIRE(verified_count(*store) == count);
                }
            }
            was_reached = operations > failing;
            disk.fails = [](Io) { return false; };
            cut.image = disk.after_power_cut();
        }
        REQUIRE(count_after(cut, place.path()) >= cut.at_least);
    }
    CHECK(failures > 5);
}

}  // namespace store_tests::numbered_units
