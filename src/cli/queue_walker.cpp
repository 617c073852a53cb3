#include "queue_walker.hpp"

#include <algorithm>

#include "interruption.hpp"

namespace mqport::cli {

void QueueWalker::remember_if_too_young(const admin::Sighting& sighting) {
    if (!sighting.is_too_young || timeout_ == 0) return;
    // A longer time could overflow the clock.
    const auto left = std::min<engine::Duration>(choice_.older_than.value_or(sighting.age) - sighting.age,
                                                 std::chrono::days{1});
    coming_of_age_.emplace(Clock::now() + left, sighting.lookup_id);
}

std::optional<admin::Sighting> QueueWalker::next_come_of_age() {
    while (!coming_of_age_.empty() && coming_of_age_.begin()->first <= Clock::now()) {
        throw_if_interrupted();
        engine::Choice just_that = choice_;
        just_that.lookup_id = coming_of_age_.extract(coming_of_age_.begin()).mapped();
        auto sighting = admin::look_after(queue_, 0, just_that);
        if (!sighting) continue;
        if (sighting->message) return sighting;
        remember_if_too_young(*sighting);
    }
    return std::nullopt;
}

std::optional<admin::Sighting> QueueWalker::next_without_waiting() {
    if (auto sighting = next_come_of_age()) return sighting;
    while (auto sighting = admin::look_after(queue_, place_, choice_)) {
        throw_if_interrupted();
        std::uint64_t& last_seen = last_seen_.at(sighting->lookup_id >> 56);
        const bool is_new = sighting->lookup_id > last_seen;
        place_ = last_seen = std::max(last_seen, sighting->lookup_id);
        if (!is_new) continue;
        if (sighting->message) return sighting;
        remember_if_too_young(*sighting);
    }
    return std::nullopt;
}

std::optional<admin::Sighting> QueueWalker::first_of_new_pass() {
    place_ = 0;
    const auto start = Clock::now();
    if (purpose_ == Purpose::peek || start < next_full_search_) return next_without_waiting();
    last_seen_ = {};
    coming_of_age_.clear();
    auto sighting = next_without_waiting();
    // So that searching a long queue again takes about a tenth of the time.
    next_full_search_ =
        start + std::max<Clock::duration>(10 * (Clock::now() - start), std::chrono::seconds{1});
    return sighting;
}

std::optional<admin::Sighting> QueueWalker::next() {
    constexpr std::chrono::milliseconds between_passes{100};
    const auto deadline = Clock::now() + std::chrono::milliseconds{timeout_};
    if (auto sighting = next_without_waiting(); sighting || timeout_ == 0) return sighting;
    for (;;) {
        // Read the clock first, so that the last pass is made at or after the deadline.
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (auto sighting = first_of_new_pass()) return sighting;
        if (timeout_ != engine::infinite && left.count() <= 0) return std::nullopt;
        sleep_unless_interrupted(timeout_ == engine::infinite ? between_passes
                                                              : std::min(left, between_passes));
    }
}

}  // namespace mqport::cli
