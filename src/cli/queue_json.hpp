// The state of a queue, in words and as JSON.
#pragma once

#include "admin/queue_users.hpp"
#include "output.hpp"

namespace mqport::cli {

const char* kind_name(admin::Kind kind);
const char* state_name(engine::QueueState state);
/// Empty for a queue that is moving, has nothing to move, or is not outgoing.
std::string why_not_moving(const engine::QueueStatus& status);
/// A name that the commands take.
std::string shown_name(const engine::QueueStatus& status);
const char* use_made_by(const engine::QueueUser& user);

/// Empty if the time is not known. A clock that has been set back gives 0.
std::optional<std::int64_t> seconds_since(std::optional<engine::TimePoint> time, engine::TimePoint now);
std::optional<std::int64_t> oldest_age_of(const engine::QueueStatus& status);
/// Either of those, for a table.
std::string age_cell(std::optional<std::int64_t> age);

template <class Number>
Json number_or_null(const std::optional<Number>& number) {
    return number ? Json(*number) : Json();
}

Json discard_counts_of(const admin::Queue& queue);
/// As list prints it.
Json listing_of(const admin::Queue& queue);
/// As status prints it.
Json status_of(const admin::Queue& queue);
/// Adds Processes, in the order of `users`, and Transactions.
void add_users(Json& record, const std::vector<engine::QueueUser>& users, engine::TimePoint now);

}  // namespace mqport::cli
