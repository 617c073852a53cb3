#include "admin/choice.hpp"

#include "calls.hpp"

namespace mqport::admin {

std::optional<Sighting> look_after(IMSMQQueue4& queue, std::uint64_t lookup_id,
                                   const engine::Choice& choice) {
    return on_handle(queue, [&](engine::Handle& handle) -> std::optional<Sighting> {
        if (choice.lookup_id && *choice.lookup_id <= lookup_id) return std::nullopt;
        auto stored = handle.read_stored(
            {.seek = choice.lookup_id ? engine::Seek::lookup_exact : engine::Seek::lookup_next,
             .lookup_id = choice.lookup_id.value_or(lookup_id),
             .wants_body = choice.needs_body() || !choice.has_conditions()});
        if (!stored) return std::nullopt;
        Sighting sighting{stored->lookup_id, engine::age_of(stored->header.arrived_time, stored->read_at)};
        if (!engine::matches(choice, *stored, engine::never)) return sighting;
        sighting.is_too_young = choice.older_than && sighting.age < *choice.older_than;
        if (sighting.is_too_young) return sighting;
        sighting.message =
            stored->body().size() == stored->header.body_size
                ? stored->unpack()
                : handle.read({.seek = engine::Seek::lookup_exact, .lookup_id = stored->lookup_id});
        return sighting;
    });
}

ClaimedMessage::ClaimedMessage(IMSMQQueue4& queue, std::uint64_t lookup_id) {
    on_handle(queue, [&](engine::Handle& handle) {
        transaction_ = std::make_shared<engine::Transaction>(handle.engine());
        try {
            message_ = handle.read({.seek = engine::Seek::lookup_exact,
                                    .remove = true,
                                    .lookup_id = lookup_id,
                                    .enlistment = {.transaction = transaction_, .on_any_queue = true}});
        } catch (const engine::Error& error) {
            if (error.code() != engine::Errc::message_locked_under_transaction) throw;
        }
    });
}

void ClaimedMessage::remove() {
    raising_com_error([&] { transaction_->commit(); });
}

Text source_computer(const Message& message) { return engine::computer_of(message.id).text(); }

}  // namespace mqport::admin
