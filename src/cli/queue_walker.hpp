// Walking a queue for chosen messages, and waiting for more.
#pragma once

#include <array>
#include <chrono>
#include <map>

#include "admin/choice.hpp"

namespace mqport::cli {

/// Finds each chosen message once. A cursor would not do: it misses a message of a higher priority that
/// arrives behind it.
class QueueWalker {
public:
    /// While a walker that receives is waiting, it searches the whole queue again now and then, for messages
    /// that an aborted transaction has put back.
    enum class Purpose { peek, receive };

    QueueWalker(IMSMQQueue4& queue, engine::Choice choice, std::uint32_t timeout, Purpose purpose)
        : queue_{queue}, choice_{std::move(choice)}, timeout_{timeout}, purpose_{purpose} {}

    // A sighting that these return always has its message. They throw Interrupted.
    std::optional<admin::Sighting> next_without_waiting();
    std::optional<admin::Sighting> next();

private:
    using Clock = std::chrono::steady_clock;

    std::optional<admin::Sighting> next_come_of_age();
    void remember_if_too_young(const admin::Sighting& sighting);
    std::optional<admin::Sighting> first_of_new_pass();

    IMSMQQueue4& queue_;
    engine::Choice choice_;
    std::uint32_t timeout_;
    Purpose purpose_;
    std::uint64_t place_ = 0;
    /// A lookup id for each priority, by the id's top byte.
    std::array<std::uint64_t, 8> last_seen_{};
    /// The lookup ids of messages that were too young for --older-than, by when they will be old enough.
    std::multimap<Clock::time_point, std::uint64_t> coming_of_age_;
    Clock::time_point next_full_search_ = Clock::now() + std::chrono::seconds{1};
};

}  // namespace mqport::cli
