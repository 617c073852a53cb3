// A series of units in which the state after each differs from all the others, so that a store can be seen
// to be exactly as it was after one of them.
#pragma once

#include <map>
#include <random>

#include "harness.hpp"
#include "sqlite/sqlite_store.hpp"

namespace store_tests::numbered_units {

/// Every eleventh unit is too large for this log.
inline constexpr store::SqliteTuning small_log{
    .log_size = 16 << 10, .index_size = 32 << 10, .has_fold_thread = false};

inline const Key count_key{Table::computer};
inline constexpr std::uint64_t depth = 5;

inline std::string value_of(std::uint64_t number) {
    const std::size_t size = number % 11 == 0 ? 9000 : number * 397 % 2500;
    return std::to_string(number) + std::string(size, static_cast<char>('a' + number % 26));
}

inline std::uint64_t count_in(Unit& unit) {
    return std::stoull(std::string{unit.get(count_key).value_or("0")});
}

/// Runs the next unit, which adds a message and removes an old one. Returns its number.
inline std::uint64_t run_next(Store& store, bool is_durable = false) {
    std::uint64_t number = 0;
    store.run([&](Unit& unit) {
        number = count_in(unit) + 1;
        unit.put(count_key, std::to_string(number));
        if (number > depth) unit.erase(unit.first_from({Table::messages, 1}).value().key);
        unit.put({Table::messages, 1, number}, value_of(number));
        if (is_durable) unit.make_durable();
    });
    return number;
}

/// How many units the store has had. Throws unless it holds just what they left.
inline std::uint64_t verified_count(Store& store) {
    std::uint64_t count = 0;
    store.run([&](Unit& unit) {
        count = count_in(unit);
        std::map<std::uint64_t, std::string> expected, found;
        for (std::uint64_t number = count; number > 0 && number + depth > count; --number)
            expected[number] = value_of(number);
        Key next{Table::messages, 1};
        while (const auto entry = unit.first_from(next)) {
            found[entry->key.number] = entry->value;
            next.number = entry->key.number + 1;
        }
        if (found != expected)
            throw std::runtime_error{"the store is not as unit " + std::to_string(count) + " left it"};
    });
    return count;
}

inline std::uint64_t verified_count(const fs::path& directory) {
    return verified_count(*store::open_sqlite_store(directory, small_log));
}

/// Runs durable units in another process until there have been `count`, and kills it.
inline void run_and_crash(const fs::path& directory, std::uint64_t count,
                          const store::SqliteTuning& tuning = small_log) {
    Child writer{[&](const Line& line) {
        const auto store = store::open_sqlite_store(directory, tuning);
        while (run_next(*store, true) < count) {
        }
        line.say("done");
        line.hear();
    }};
    REQUIRE(writer.hear() == "done");
    REQUIRE(writer.kill());
}

}  // namespace store_tests::numbered_units
