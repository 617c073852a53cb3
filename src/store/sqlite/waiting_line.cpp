#include "sqlite/waiting_line.hpp"

#include <climits>

namespace mqport::store::sqlite {
namespace {

constexpr std::uint32_t may_have_sleeper = 1, one_call = 2;
/// Queues with higher ids share the remaining words, and so must wake all who sleep on theirs.
constexpr engine::QueueId queues_with_own_word = 8192;
/// A few microseconds. A busy sender is back sooner than a receiver could sleep and be woken.
constexpr int looks_before_sleeping = 100;

bool was_called(std::uint32_t word, std::uint32_t ticket) { return (word ^ ticket) >= one_call; }

void call_up_to(SharedState::Counter& word, int count) {
    if ((word.fetch_add(one_call) & may_have_sleeper) == 0) return;
    if (count != INT_MAX && platform::wake_sleepers_on_shared(word, count)) return;
    // Someone may have gone to sleep just now, trusting the bit.
    word &= ~may_have_sleeper;
    platform::wake_sleepers_on_shared(word, INT_MAX);
}

}  // namespace

SharedWaitingLine::SharedWaitingLine(const std::filesystem::path& lock_file)
    : file_{lock_file, sizeof(SharedState)}, shared_{*static_cast<SharedState*>(file_.memory())} {
    file_.abandon();  // It takes no locks.
}

SharedState::Counter& SharedWaitingLine::word_of(engine::QueueId queue) noexcept {
    const std::size_t shared_words = shared_.lines.size() - queues_with_own_word;
    return shared_.lines[queue < queues_with_own_word ? queue : queues_with_own_word + queue % shared_words];
}

std::uint32_t SharedWaitingLine::ticket(engine::QueueId queue) noexcept {
    SharedState::Counter& word = word_of(queue);
    // A call to everyone passes over the words that have never been used.
    if (word == 0) word += one_call;
    return word;
}

void SharedWaitingLine::sleep(engine::QueueId queue, std::uint32_t ticket,
                              engine::Duration at_most) noexcept {
    SharedState::Counter& word = word_of(queue);
    for (int look = 0; look < looks_before_sleeping; ++look) {
        if (was_called(word, ticket)) return;
        platform::relax_processor();
    }
    if (at_most > engine::Duration::zero() && !was_called(word.fetch_or(may_have_sleeper), ticket))
        platform::sleep_on_shared(word, ticket | may_have_sleeper, at_most);
}

void SharedWaitingLine::call_next(engine::QueueId queue) noexcept {
    if (queue == engine::whole_computer) return call_all(queue);
    if (queue != engine::all_outgoing) call_up_to(word_of(queue), queue < queues_with_own_word ? 1 : INT_MAX);
}

void SharedWaitingLine::call_all(engine::QueueId queue) noexcept {
    if (queue != engine::whole_computer) return call_up_to(word_of(queue), INT_MAX);
    for (SharedState::Counter& word : shared_.lines) {
        if (word != 0) call_up_to(word, INT_MAX);
    }
}

bool SharedWaitingLine::takes_turn_to_look(engine::TimePoint now) noexcept {
    const auto second = static_cast<std::uint32_t>(now.time_since_epoch() / std::chrono::seconds{1});
    return shared_.last_look.exchange(second) != second;
}

}  // namespace mqport::store::sqlite
