// Which of a queue's messages an operator means.
#pragma once

#include "engine/stored_message.hpp"

namespace mqport::engine {

/// Every condition that is given must hold.
struct Choice {
    /// A pattern for the whole label: see matches_glob.
    std::optional<Text> label = {};
    /// In a text body, or in any other as UTF-8 or UTF-16.
    std::optional<Text> contains = {};
    /// Compared with age_of.
    std::optional<Duration> older_than = {};
    std::optional<MessageClass> message_class = {};
    std::optional<Id> id = {};
    std::optional<std::uint64_t> lookup_id = {};
    /// The first so many matches. It is for whoever walks the queue to count them.
    std::optional<std::uint64_t> count = {};

    [[nodiscard]] bool has_conditions() const {
        return label || contains || older_than || message_class || id || lookup_id;
    }
    [[nodiscard]] bool is_empty() const { return !has_conditions() && !count; }
    /// If not, `matches` may be given a message without its body.
    [[nodiscard]] bool needs_body() const { return contains.has_value(); }
};

/// How long a message has been in its queue.
constexpr Duration age_of(TimePoint arrived_time, TimePoint now) {
    return now > arrived_time ? now - arrived_time : Duration{};
}

/// `stored` must have its lookup_id. Its properties are decoded only for a label or an id.
bool matches(const Choice& choice, const StoredMessage& stored, TimePoint now);

/// `*` is any run of characters, `?` is one, and `[a-z]` or `[!a-z]` is one of a set. `\` before `*`, `?`,
/// `[` or itself means just that character. Case matters.
bool matches_glob(TextView pattern, TextView label);

}  // namespace mqport::engine
