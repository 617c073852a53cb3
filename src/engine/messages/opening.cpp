// Opening and closing a queue: access modes, share modes, and what a handle holds.
#include <set>

#include "calls.hpp"
#include "catalog/distribution_lists.hpp"
#include "chores.hpp"
#include "engine/handle.hpp"
#include "names/lookup.hpp"
#include "storage/fail.hpp"
#include "transactions/owners.hpp"

namespace mqport::engine {
namespace {

std::atomic<std::uint64_t> handles_made = 0;

bool receives(Access access) { return access == Access::receive || access == Access::admin_receive; }
bool is_admin(Access access) { return access == Access::admin_receive || access == Access::admin_peek; }

const QueueRecord& open_for_sending(UnitOfWork& work, const FormatName& name) {
    require_single_queue_name(name);
    if (name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "{} is a journal, system queue or subqueue, which cannot be sent to. Open it for reading.",
             quote(name.text));
    }
    if (const auto remote = remote_queue(work, name)) return find_or_add_outgoing(work, *remote);
    const QueueRecord* queue = find_local(work, name);
    if (queue == nullptr) fail_queue_not_found(work, name.text);
    return *queue;
}

const QueueRecord& open_outgoing(UnitOfWork& work, const FormatName& name) {
    if (const QueueRecord* queue = find_outgoing(work, name)) return *queue;
    if (!remote_queue(work, name) || name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "MQ_ADMIN_ACCESS opens an outgoing queue, and {} can have none. Leave that flag out.",
             quote(name.text));
    }
    fail(Errc::queue_not_found, "This computer has no outgoing queue to {}. Send to it first.",
         quote(name.text));
}

const QueueRecord& open_for_reading(UnitOfWork& work, const FormatName& name, Access access) {
    require_single_queue_name(name);
    if (is_admin(access)) return open_outgoing(work, name);
    if (remote_queue(work, name)) {
        fail(Errc::remote_machine_not_available,
             "{} is on another computer, so it cannot be opened in this way. Open it there; or, if that "
             "name means this computer, {}, add it as an alias.",
             quote(name.text), quote(work.computer().settings.name));
    }
    const QueueRecord* base = find_local_base(work, name);
    if (base == nullptr) fail_queue_not_found(work, name.text);
    if (name.suffix == Suffix::subqueue) return find_or_add_subqueue(work, *base, name.subqueue);
    if (access == Access::move && name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "Messages cannot be moved into {}. Open a queue or its subqueue.", quote(name.text));
    }
    return *find_local(work, name);
}

// [MS-MQDMPR] 3.1.7.1.5.
void require_shareable(UnitOfWork& work, const QueueRecord& queue, Access access, ShareMode share_mode) {
    const auto conflicts = [&](const Holder& holder) {
        return (receives(access) && holder.deniers > 0) ||
               (share_mode == ShareMode::deny_receive && holder.receivers > 0);
    };
    bury_dead_holders(work, queue, conflicts);
    if (std::ranges::none_of(queue.holders, conflicts)) return;
    const bool is_denied =
        std::ranges::any_of(queue.holders, [](const Holder& each) { return each.deniers > 0; });
    fail(Errc::sharing_violation, "The queue {} is already open {}. Close that handle first.",
         quote(direct_name_of(work, queue)),
         is_denied ? "with MQ_DENY_RECEIVE_SHARE" : "for receiving, so receiving cannot be denied");
}

void hold(UnitOfWork& work, const QueueRecord& queue, Access access, ShareMode share_mode) {
    require_shareable(work, queue, access, share_mode);
    Holder& holder = work.holder(queue.id, work.owner);
    ++holder.handles;
    if (receives(access)) ++holder.receivers;
    if (share_mode == ShareMode::deny_receive) ++holder.deniers;
}

[[noreturn]] void fail_deleted(const Handle::Target& target) {
    fail(Errc::queue_deleted,
         "The queue {} has been deleted. Close this handle, then create and open it again.",
         quote(target.name));
}

const QueueRecord& find_again(UnitOfWork& work, const Handle::Target& target) {
    const QueueRecord* queue = work.find_queue(target.queue);
    if (queue != nullptr && !queue->deleted && queue->name == target.stored_name &&
        queue->create_time == target.create_time) {
        return *queue;
    }
    if (!target.is_transient) fail_deleted(target);
    fail(Errc::stale_handle, "The handle to {} lapsed while the store was out of reach. Open it again.",
         quote(target.name));
}

/// Returns whether the present owner had taken the handle up.
bool end_second_hold(UnitOfWork& work, QueueId first_queue, std::uint64_t handle) {
    work.unit.lock_queue(first_queue);
    if (!work.unit.get(second_hold_key(work.owner, handle))) return false;
    work.unit.erase(second_hold_key(work.owner, handle));
    return true;
}

void release_handle(UnitOfWork& work, const std::vector<Handle::Target>& targets, Access access,
                    ShareMode share_mode) {
    for (const Handle::Target& target : targets) {
        if (work.find_queue(target.queue) == nullptr) continue;
        Holder& holder = work.holder(target.queue, work.owner);
        reduce(holder.handles);
        if (receives(access)) reduce(holder.receivers);
        if (share_mode == ShareMode::deny_receive) reduce(holder.deniers);
        if (auto& outbox = work.edit(target.queue).outbox) outbox->last_used = work.now;
    }
}

}  // namespace

Access checked_access(std::int64_t value) {
    for (const Access access : {Access::receive, Access::send, Access::move, Access::peek,
                                Access::admin_receive, Access::admin_peek}) {
        if (value == static_cast<std::int64_t>(access)) return access;
    }
    fail(Errc::unsupported_access_mode,
         "{:#x} is not an access mode. Use MQ_SEND_ACCESS, or MQ_RECEIVE_ACCESS or MQ_PEEK_ACCESS with or "
         "without MQ_ADMIN_ACCESS.",
         value);
}

ShareMode checked_share_mode(std::int64_t value) {
    if (value != 0 && value != 1) {
        fail(Errc::unsupported_access_mode,
             "{} is not a share mode. Use MQ_DENY_NONE or MQ_DENY_RECEIVE_SHARE.", value);
    }
    return static_cast<ShareMode>(value);
}

Handle::Handle(std::shared_ptr<Engine> engine, TextView format_name, Access access, ShareMode share_mode)
    : engine_{std::move(engine)},
      format_name_{trim(format_name)},
      access_{access},
      share_mode_{share_mode},
      number_{++handles_made} {
    const bool sends = access == Access::send;
    if ((sends || access == Access::move) && share_mode != ShareMode::deny_none) {
        fail(Errc::unsupported_access_mode,
             "Only a reader of {} can deny receiving. Open it with MQ_DENY_NONE.", quote(format_name_));
    }
    const auto names =
        sends ? parse_format_names(format_name_) : std::vector{parse_format_name(format_name_)};
    is_multiple_ = names.size() > 1 || holds_alternative<ListName>(names.front().target);

    call(*engine_, Call::open_queue, [&](UnitOfWork& work) {
        targets_.clear();
        std::set<QueueId> opened;
        for (const FormatName& name : sends ? expand_lists(work, names) : names) {
            const QueueRecord& queue =
                sends ? open_for_sending(work, name) : open_for_reading(work, name, access);
            if (!opened.insert(queue.id).second) continue;
            hold(work, queue, access, share_mode);
            const bool is_transient = queue.kind == QueueKind::subqueue || queue.outbox;
            targets_.push_back({queue.id, name.text, queue.name, queue.create_time, is_transient});
        }
        held_by_ = work.owner;
        release_ = {[opener = work.owner, number = number_, targets = targets_, access,
                     share_mode](UnitOfWork& later) {
            if (later.owner == opener || end_second_hold(later, targets.front().queue, number))
                release_handle(later, targets, access, share_mode);
        }};
    });
}

Readiness Handle::prepare(UnitOfWork& work) const {
    if (held_by_ != work.owner && hold_again(work) == Readiness::busy) return Readiness::busy;
    require_open();
    const auto is_ready = [&](const Target& target) {
        return catch_up(work, target.queue, access_ == Access::send ? Use::adding : Use::reading) ==
               Readiness::ready;
    };
    return std::ranges::all_of(targets_, is_ready) ? Readiness::ready : Readiness::busy;
}

/// Threads may race to do this, so the store records that it has been done.
Readiness Handle::hold_again(UnitOfWork& work) const {
    work.unit.lock_queue(targets_.front().queue);
    require_open();
    if (work.unit.get(second_hold_key(work.owner, number_))) {
        held_by_ = work.owner;
        return Readiness::ready;
    }
    for (const Target& target : targets_) hold(work, find_again(work, target), access_, share_mode_);
    work.unit.put(second_hold_key(work.owner, number_), {});
    return Readiness::busy;
}

Handle::~Handle() { close(); }

bool Handle::close() noexcept {
    if (!open_.exchange(false)) return false;
    if (engine_->is_inherited()) return true;
    engine_->clean_up(release_);
    if (access_ != Access::send) engine_->subscribers().notify_all(targets_.front().queue);
    if (in_line_ > 0) engine_->waiting_line()->call_all(targets_.front().queue);
    return true;
}

void Handle::require_open() const {
    if (!open_)
        fail(Errc::invalid_handle, "The handle to {} has been closed. Open it again.", quote(format_name_));
}

void Handle::require_access(bool allowed, const char* operation) const {
    require_open();
    if (!allowed) {
        fail(Errc::access_denied,
             "The queue {} was not opened for {}. Open it with the access that you need.",
             quote(format_name_), operation);
    }
}

bool Handle::can_receive() const noexcept { return receives(access_); }

const QueueRecord& Handle::require_queue(UnitOfWork& work, const Target& target) const {
    const QueueRecord* queue = work.find_queue(target.queue);
    // Only now that the queue is locked: once the handle is closed, its id may pass to another queue.
    require_open();
    if (queue == nullptr || queue->deleted) fail_deleted(target);
    return *queue;
}

}  // namespace mqport::engine
