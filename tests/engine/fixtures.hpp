// Engines on memory stores, with a clock that the test moves.
#pragma once

#include <random>

#include "engine/catalog.hpp"
#include "engine/handle.hpp"
#include "engine/management.hpp"
#include "store/open.hpp"

namespace mqport::test {

using namespace engine;
using namespace std::chrono_literals;

/// The same on every platform, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : bits_{seed} {}
    std::uint64_t bits() { return bits_(); }
    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(bits_() % limit); }
    bool percent(std::uint32_t chance) { return below(100) < chance; }

private:
    std::mt19937_64 bits_;
};

struct ManualClock final : TestHooks {
    TimePoint time = std::chrono::sys_days{std::chrono::year{2030} / 1 / 1};

    TimePoint now() noexcept override { return time; }
    void before(Call /*call*/) override {}
    void after() noexcept override {}
    bool skip_ahead(TimePoint /*limit*/) override { return false; }
    void count_blocked(int /*change*/) noexcept override {}
};

inline std::shared_ptr<Engine> start_engine(const Text& name, const std::shared_ptr<ManualClock>& clock) {
    return std::make_shared<Engine>(store::open(":memory:"), Options{name, false, clock});
}

/// Returns the format name of the new private queue.
inline Text make_queue(Engine& engine, const Text& name, bool transactional, std::uint32_t quota = infinite) {
    QueueProperties properties;
    properties.transactional = transactional;
    properties.quota = quota;
    return create_queue(engine, u".\\private$\\" + name, properties).format_name;
}

inline Handle open_queue(const std::shared_ptr<Engine>& engine, TextView name, Access access) {
    return {engine, name, access, ShareMode::deny_none};
}

/// Tests tell messages apart by their AppSpecific.
inline Message tagged(std::uint32_t tag) {
    Message message;
    message.app_specific = tag;
    return message;
}

using Tags = std::vector<std::uint32_t>;

/// Receives everything in a queue.
inline Tags drain(const std::shared_ptr<Engine>& engine, TextView name) {
    Handle reader = open_queue(engine, name, Access::receive);
    Tags tags;
    while (const auto message = reader.read({.remove = true})) tags.push_back(message->app_specific);
    return tags;
}

inline std::uint64_t discarded(Engine& engine, TextView name, MessageClass cause) {
    for (const DiscardCount& each : discard_counts(engine)) {
        if (each.format_name == name && each.cause == cause) return each.count;
    }
    return 0;
}

inline std::optional<Errc> error_of(FunctionRef<void()> action) {
    try {
        action();
        return std::nullopt;
    } catch (const Error& error) {
        return error.code();
    }
}

inline constexpr TextView journal_name = u"DIRECT=OS:.\\SYSTEM$;JOURNAL";
inline constexpr TextView dead_letter_name = u"DIRECT=OS:.\\SYSTEM$;DEADLETTER";
inline constexpr TextView dead_xact_name = u"DIRECT=OS:.\\SYSTEM$;DEADXACT";

}  // namespace mqport::test
