// Peeking and receiving: at the head, with a cursor, or by lookup id.
#include "calls.hpp"
#include "engine/handle.hpp"
#include "messages/outcomes.hpp"
#include "messages/queue_order.hpp"
#include "messages/taking.hpp"
#include "storage/fail.hpp"
#include "storage/shared_names.hpp"
#include "storage/timers.hpp"
#include "transactions/open_transaction.hpp"

namespace mqport::engine {
namespace {

std::optional<StoredMessage> peekable_claim(UnitOfWork& work, QueueId queue, std::uint64_t position) {
    auto claim = work.load<Claim>(claim_key(queue, position));
    if (!claim || !claim->allow_peek) return std::nullopt;
    claim->stored.lookup_id = position;
    return std::move(claim->stored);
}

// [MS-MQDMPR] 3.2.7.
std::optional<Entry> seek_with_cursor(UnitOfWork& work, QueueId queue, Seek seek,
                                      const Cursor::Place& place) {
    if (seek == Seek::cursor_next && !place.on_message) {
        fail(Errc::illegal_cursor_action,
             "The cursor is not on a message, so there is no next one. Peek at the current message first.");
    }
    if (seek == Seek::cursor_next || !place.on_message) return entry_after(work, queue, place.position);
    auto entry = entry_at(work, queue, place.position);
    if (!entry) {
        fail(Errc::message_already_received,
             "The message under the cursor has been received or has expired. Peek at the next, or reset the "
             "cursor.");
    }
    return entry;
}

std::optional<Entry> locate(UnitOfWork& work, QueueId queue, const ReadRequest& request, Seek seek,
                            const Cursor::Place& place) {
    switch (seek) {
        case Seek::head:
        case Seek::lookup_first: return entry_after(work, queue, 0);
        case Seek::lookup_last: return entry_before(work, queue, position_in(lowest_lane, max_counter));
        case Seek::lookup_next: return entry_after(work, queue, request.lookup_id);
        case Seek::lookup_previous: return entry_before(work, queue, request.lookup_id);
        case Seek::cursor_current:
        case Seek::cursor_next: return seek_with_cursor(work, queue, seek, place);
        case Seek::lookup_exact: break;
    }
    return (request.remove ? entry_to_take : entry_at)(work, queue, request.lookup_id);
}

/// Its body is copied out of the store only if the reader wants it, or it may have to be stored again.
std::optional<StoredMessage> find_message(UnitOfWork& work, const QueueRecord& queue,
                                          const ReadRequest& request, Seek seek, const Cursor::Place& place) {
    const auto look = [&](bool copies_body) {
        return message_in(locate(work, queue.id, request, seek, place), copies_body);
    };
    auto stored = look(request.wants_body);
    if (!stored && seek == Seek::lookup_exact && !request.remove)
        return peekable_claim(work, queue.id, request.lookup_id);
    if (stored && stored->body().size() != stored->header.body_size && request.remove &&
        (request.enlistment.transaction || stored->header.recoverable || stored->header.has_shared_names ||
         is_copied_on_receipt(work, queue, stored->header))) {
        stored = look(true);
    }
    return stored;
}

/// A reader decodes the message after the unit, when a list that it refers to may have gone.
StoredMessage with_names_in_full(UnitOfWork& work, const StoredMessage& stored) {
    StoredMessage whole{unpack(work, stored), stored.envelope(), stored.header.size};
    whole.lookup_id = stored.lookup_id;
    return whole;
}

void take(UnitOfWork& work, QueueId queue, const StoredMessage& stored, Extension* transaction,
          bool allow_peek) {
    if (transaction)
        return claim_message(work, *transaction, queue, {.stored = stored, .allow_peek = allow_peek});
    dequeue(work, queue, stored);
    complete_receive(work, queue, stored);
    if (stored.header.recoverable) work.unit.make_durable();
}

/// The caller of a receive whose flush failed gets no message, so its removal must not stand.
void put_back(Engine& engine, QueueId queue, StoredMessage taken) {
    Engine::Cleanup cleanup;
    cleanup.emplace_back([queue, stored = std::move(taken)](UnitOfWork& work) {
        const QueueRecord& record = work.queue(queue);
        if (record.deleted || record.outbox || entry_at(work, queue, stored.lookup_id)) return;
        requeue(work, queue, stored);
        work.unit.make_durable();
    });
    engine.clean_up(cleanup);
}

}  // namespace

void Cursor::reset() {
    const std::lock_guard lock{mutex_};
    place_ = {};
}

void Handle::check_read(const ReadRequest& request) const {
    if (request.remove) {
        require_access(can_receive(), "receiving");
    } else {
        require_access(can_receive() || access_ == Access::peek || access_ == Access::admin_peek, "peeking");
    }
    if (uses_cursor(request.seek) && !request.cursor) {
        fail(Errc::illegal_cursor_action, "Peeking at the next message needs a cursor. Create one.");
    }
}

Handle::Attempt Handle::try_read(const ReadRequest& request, Seek seek) {
    std::unique_lock<std::mutex> cursor_lock;
    if (uses_cursor(seek)) cursor_lock = std::unique_lock{request.cursor->mutex_};
    const Cursor::Place place = cursor_lock ? request.cursor->place_ : Cursor::Place{};
    static const Enlistment none;
    const Enlistment& enlistment = request.remove ? request.enlistment : none;

    Attempt attempt;
    std::optional<StoredMessage>& found = attempt.message;
    bool removed = false;
    const auto read_once = [&](UnitOfWork& work, Extension* transaction) {
        const QueueRecord& queue = require_queue(work, targets_.front());
        // MQ_SINGLE_MESSAGE receives from any queue.
        if (transaction) require_enlistable(queue, enlistment, format_name_);
        removed = false;
        found = find_message(work, queue, request, seek, place);
        attempt.leaves_any = found.has_value();
        if (!found) {
            attempt.until_next_timer = std::min(next_timer(work), work.now + longest_sleep) - work.now;
            return;
        }
        std::optional<StoredMessage> as_stored;
        if (found->header.has_shared_names)
            as_stored = std::exchange(*found, with_names_in_full(work, *found));
        found->read_at = work.now;
        removed = (!request.may_remove || request.may_remove(*found)) && request.remove;
        if (removed) take(work, queue.id, as_stored ? *as_stored : *found, transaction, request.allow_peek);
        attempt.leaves_any = queue.count > (removed && transaction ? 1 : 0);
    };
    try {
        run_enlisted(
            *engine_, enlistment,
            {.queue = targets_.front().queue, .reads_first_message = seek == Seek::head},
            [this](UnitOfWork& work) { return prepare(work); }, read_once);
    } catch (const UnansweredCommit&) {
        // The store may no longer have the message, and this process may end before it can be put back.
        // Handing it over can at worst deliver it twice.
        if (!removed) throw;
    } catch (const UnknownOutcome&) {
        if (!removed) throw;
        // An express message whose body was left unread cannot be put back, so it too is handed over.
        if (found->body().size() == found->header.body_size) {
            put_back(*engine_, targets_.front().queue, std::move(*found));
            throw;
        }
    }
    if (cursor_lock) {
        request.cursor->place_ =
            found ? Cursor::Place{found->lookup_id, !removed} : Cursor::Place{place.position, false};
    }
    return attempt;
}

std::optional<StoredMessage> Handle::read_stored(const ReadRequest& request) {
    const CallScope scope{*engine_, request.remove ? Call::receive : Call::peek};
    check_read(request);
    // Joining a line costs less than looking twice; subscribing costs more.
    if (waits_in_line(request)) return wait_and_read(request);
    Attempt attempt = try_read(request, request.seek);
    if (!attempt.message && request.timeout != 0 && can_wait(request.seek)) return wait_and_read(request);
    if (TestHooks* const hooks = engine_->hooks()) {
        if (!attempt.message) {
            hooks->note_nothing_found({reinterpret_cast<std::uintptr_t>(engine_.get()),
                                       targets_.front().queue, static_cast<int>(request.seek), request.remove,
                                       request.lookup_id});
        } else if (request.remove) {
            hooks->note_change();
        }
    }
    return std::move(attempt.message);
}

std::optional<Message> Handle::read(ReadRequest request) {
    std::optional<Message> message;
    // Inside the unit, so that running out of memory leaves it queued.
    request.may_remove = [&](const StoredMessage& stored) {
        message = stored.unpack();
        return true;
    };
    return read_stored(request) ? std::move(message) : std::nullopt;
}

void Handle::reject(std::uint64_t lookup_id) {
    const auto mark = [&](UnitOfWork& work) {
        require_access(can_receive(), "receiving");
        const Key key = claim_key(require_queue(work, targets_.front()).id, lookup_id);
        auto claim = work.load<Claim>(key);
        if (!claim || claim->move_to != 0) {
            fail(Errc::message_not_found,
                 "No open transaction has received the message with lookup id {} from {}. Receive it in one "
                 "first.",
                 lookup_id, quote(format_name_));
        }
        claim->rejected = true;
        work.save(key, *claim);
    };
    call(*engine_, Call::other, mark, [this](UnitOfWork& work) { return prepare(work); });
}

}  // namespace mqport::engine
