// The latest discards, one by one.
#pragma once

#include "engine/message.hpp"

namespace mqport::engine {

class Engine;

/// How many the log keeps, of all queues together. It is part of the stored format.
inline constexpr std::uint64_t discards_logged = 1000;

struct LoggedDiscard {
    /// For an expiry, when the limit ran out.
    TimePoint time;
    /// The queue's direct name or, if there was no such queue, the name that the message was sent to.
    Text format_name;
    MessageClass cause = MessageClass::normal;
    /// Zero, with no label, if the message itself was not at hand.
    Id id{};
    Text label = {};
};

/// Oldest first. With a name, only those of that queue, which need not exist.
std::vector<LoggedDiscard> latest_discards(Engine& engine, TextView format_name = {});
/// What to do about discards of this class, as a sentence.
const char* remedy_for(MessageClass cause);

}  // namespace mqport::engine
