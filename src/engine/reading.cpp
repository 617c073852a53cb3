#include <condition_variable>

#include "contents.hpp"
#include "delivery.hpp"
#include "engine/handle.hpp"
#include "fail.hpp"
#include "owners.hpp"
#include "resolve.hpp"
#include "steps.hpp"

namespace mqport::engine {
namespace {

std::optional<Stored> peekable_claim(Work& work, QueueId queue, std::uint64_t position) {
    auto claim = work.load<Claim>(claim_key(queue, position));
    if (!claim || !claim->allow_peek) return std::nullopt;
    claim->stored.message.lookup_id = position;
    return std::move(claim->stored);
}

/// The message that is to be received or moved by its lookup id. Clients try again at this error.
std::optional<Stored> message_to_take(Work& work, QueueId queue, std::uint64_t lookup_id) {
    auto stored = message_at(work, queue, lookup_id);
    if (!stored && work.unit.get(claim_key(queue, lookup_id))) {
        fail(Errc::message_locked_under_transaction,
             "An open transaction holds the message with lookup id {} in {}. Try again when it has ended.",
             lookup_id, quote(direct_name_of(work, work.queue(queue))));
    }
    return stored;
}

// [MS-MQDMPR] 3.2.7.
std::optional<Stored> seek_with_cursor(Work& work, QueueId queue, Seek seek, const Cursor::Place& place) {
    if (seek == Seek::cursor_next && !place.on_message) {
        fail(Errc::illegal_cursor_action,
             "The cursor is not on a message, so there is no next one. Peek at the current message first.");
    }
    if (seek == Seek::cursor_next || !place.on_message) return message_after(work, queue, place.position);
    auto stored = message_at(work, queue, place.position);
    if (!stored) {
        fail(Errc::message_already_received,
             "The message under the cursor has been received or has expired. Peek at the next, or reset the "
             "cursor.");
    }
    return stored;
}

std::optional<Stored> locate(Work& work, QueueId queue, const ReadRequest& request, Seek seek,
                             const Cursor::Place& place) {
    switch (seek) {
        case Seek::head:
        case Seek::lookup_first: return message_after(work, queue, 0);
        case Seek::lookup_last: return message_before(work, queue, position_in(lowest_lane, max_counter));
        case Seek::lookup_next: return message_after(work, queue, request.lookup_id);
        case Seek::lookup_previous: return message_before(work, queue, request.lookup_id);
        case Seek::cursor_current:
        case Seek::cursor_next: return seek_with_cursor(work, queue, seek, place);
        case Seek::lookup_exact: break;
    }
    if (request.remove) return message_to_take(work, queue, request.lookup_id);
    auto stored = message_at(work, queue, request.lookup_id);
    return stored ? std::move(stored) : peekable_claim(work, queue, request.lookup_id);
}

void require_enlistable(const QueueRecord& queue, const Enlistment& enlistment, const Text& name) {
    // A message put back into an outgoing queue would be out of step with its stream.
    const bool allowed = queue.properties.transactional || (enlistment.on_any_queue && !queue.outbox);
    if (enlistment.is_transactional() && !allowed) {
        fail(Errc::transaction_usage, "The queue {} is not transactional. Read it outside a transaction.",
             quote(name));
    }
}

/// What a dead process had received goes back before anyone reads past it.
void require_claimants_alive(Work& work, const QueueRecord& queue) {
    require_holders_alive(work, queue, [](const Holder& holder) { return holder.claims > 0; });
}

/// The caller of a receive whose flush failed gets no message, so its removal must not stand.
void put_back(Engine& engine, QueueId queue, Stored taken) {
    Engine::Cleanup cleanup;
    cleanup.emplace_back([queue, stored = std::move(taken)](Work& work) {
        const QueueRecord& record = work.queue(queue);
        if (record.deleted || record.outbox || message_at(work, queue, stored.message.lookup_id)) return;
        requeue(work, queue, stored);
        work.unit.make_durable();
    });
    engine.clean_up(cleanup);
}

/// Blocks one thread until its queue may have changed.
class Waiter {
public:
    Waiter(Engine& engine, QueueId queue, Interest interest)
        : director_{engine.director()}, subscription_{engine, queue, [this] { wake(); }, interest} {
        if (director_ != nullptr) director_->count_blocked(+1);
    }
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    ~Waiter() {
        if (director_ != nullptr) director_->count_blocked(-1);
    }

    void sleep(Duration at_most) {
        std::unique_lock lock{mutex_};
        changed_.wait_for(lock, at_most, [this] { return std::exchange(woken_, false); });
    }

private:
    void wake() {
        {
            const std::lock_guard lock{mutex_};
            woken_ = true;
        }
        changed_.notify_one();
    }

    Director* director_;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool woken_ = false;
    Subscription subscription_;
};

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
    const Enlistment none;
    const Enlistment& enlistment = request.remove ? request.enlistment : none;

    Attempt attempt;
    std::optional<Stored> stored;
    bool removed = false;
    const auto read_once = [&](Work& work, Transaction::Progress& progress) {
        const QueueRecord& queue = require_queue(work, targets_.front());
        // MQ_SINGLE_MESSAGE receives from any queue.
        if (enlistment.transaction) require_enlistable(queue, enlistment, format_name_);
        require_claimants_alive(work, queue);
        attempt.until_next_timer = work.next_timer == never ? longest_sleep : work.next_timer - work.now;
        removed = false;
        stored = locate(work, queue.id, request, seek, place);
        if (!stored) return;
        set_remaining_time(*stored, work.now);
        removed = (!request.may_remove || request.may_remove(stored->message)) && request.remove;
        if (removed && enlistment.transaction) {
            claim_message(work, *enlistment.transaction, progress, queue.id,
                          Claim{.stored = *stored, .allow_peek = request.allow_peek});
        } else if (removed) {
            dequeue(work, queue.id, *stored);
            complete_receive(work, queue.id, *stored);
            if (stored->message.recoverable) work.unit.make_durable();
        }
    };
    try {
        run_enlisted(*engine_, enlistment,
                     {.queue = targets_.front().queue, .reads_head = seek == Seek::head}, read_once);
    } catch (const UnansweredCommit&) {
        // The store may no longer have the message, and this process may end before it can be put back.
        // Handing it over can at worst deliver it twice.
        if (!removed) throw;
    } catch (const UnknownOutcome&) {
        if (removed) put_back(*engine_, targets_.front().queue, std::move(*stored));
        throw;
    }
    if (stored) attempt.message = std::move(stored->message);
    if (cursor_lock) {
        request.cursor->place_ = attempt.message ? Cursor::Place{attempt.message->lookup_id, !removed}
                                                 : Cursor::Place{place.position, false};
    }
    return attempt;
}

Handle::Attempt Handle::continue_read(const ReadRequest& request, bool was_tried) {
    try {
        // The first attempt has already moved the cursor off its message.
        const bool has_moved = was_tried && request.seek == Seek::cursor_next;
        return try_read(request, has_moved ? Seek::cursor_current : request.seek);
    } catch (const Error& error) {
        if (error.code() != Errc::invalid_handle) throw;
        fail(Errc::operation_cancelled, "The handle to {} was closed while this read was waiting.",
             quote(format_name_));
    }
}

std::optional<Message> Handle::wait_and_read(const ReadRequest& request) {
    Director* const director = engine_->director();
    const TimePoint deadline = engine_->deadline_of_wait(request.timeout);
    const bool takes_first = request.remove && request.seek == Seek::head;
    Waiter waiter{*engine_, targets_.front().queue, takes_first ? Interest::taker : Interest::watcher};
    for (;;) {
        // Read the clock first, so that the last attempt is made at or after the deadline.
        const Duration left = engine_->time_until(deadline);
        Attempt attempt = continue_read(request, true);
        if (attempt.message || left <= Duration::zero()) return std::move(attempt.message);
        if (director == nullptr) {
            waiter.sleep(std::min({left, attempt.until_next_timer, longest_sleep}));
        } else if (deadline == never || !director->skip_ahead(deadline)) {
            waiter.sleep(longest_sleep);
        }
    }
}

std::optional<Message> Handle::read(const ReadRequest& request) {
    const CallScope scope{*engine_, request.remove ? Call::receive : Call::peek};
    check_read(request);
    Attempt attempt = try_read(request, request.seek);
    if (attempt.message || request.timeout == 0 || !can_wait(request.seek)) return std::move(attempt.message);
    return wait_and_read(request);
}

void Handle::purge() {
    call(*engine_, Call::purge, [&](Work& work) {
        require_access(can_receive(), "receiving, which purging needs");
        const QueueRecord& queue = require_queue(work, targets_.front());
        require_claimants_alive(work, queue);
        ++work.edit(queue.id).purges;
        discard_all(work, queue.id, queue.outbox ? MessageClass::purged : MessageClass::queue_purged);
        work.unit.make_durable();
    });
}

void Handle::move(std::uint64_t lookup_id, const Handle& target, const Enlistment& enlistment) {
    const CallScope scope{*engine_, Call::receive};
    require_access(can_receive(), "receiving");
    target.require_access(target.access_ == Access::move, "moving");
    run_enlisted(
        *engine_, enlistment, {.queue = targets_.front().queue},
        [&](Work& work, Transaction::Progress& progress) {
            const QueueRecord& from = require_queue(work, targets_.front());
            const QueueRecord* to =
                target.engine_ == engine_ ? &target.require_queue(work, target.targets_.front()) : nullptr;
            if (to == nullptr || to == &from || &main_queue_of(work, *to) != &main_queue_of(work, from)) {
                fail(Errc::invalid_parameter,
                     "A message cannot move from {} to {}. Move it between a queue and its own subqueues.",
                     quote(format_name_), quote(target.format_name_));
            }
            require_enlistable(from, enlistment, format_name_);
            require_claimants_alive(work, from);
            auto stored = message_to_take(work, from.id, lookup_id);
            if (!stored) {
                fail(Errc::message_not_found,
                     "The queue {} has no message with lookup id {}. It may have been received or moved.",
                     quote(format_name_), lookup_id);
            }
            if (enlistment.transaction) {
                return claim_message(work, *enlistment.transaction, progress, from.id,
                                     Claim{.stored = std::move(*stored), .move_to = to->id});
            }
            if (stored->message.recoverable) work.unit.make_durable();
            dequeue(work, from.id, *stored);
            complete_move(work, to->id, std::move(*stored));
        });
}

void Handle::reject(std::uint64_t lookup_id) {
    call(*engine_, Call::other, [&](Work& work) {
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
    });
}

}  // namespace mqport::engine
