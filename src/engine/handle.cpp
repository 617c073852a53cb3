// Opening and closing. Sending is in sending.cpp; reading, moving and purging are in reading.cpp.
#include "engine/handle.hpp"

#include <set>

#include "distribution_lists.hpp"
#include "fail.hpp"
#include "owners.hpp"
#include "resolve.hpp"

namespace mqport::engine {
namespace {

bool receives(Access access) { return access == Access::receive || access == Access::admin_receive; }
bool is_admin(Access access) { return access == Access::admin_receive || access == Access::admin_peek; }

const QueueRecord& open_for_sending(Work& work, const FormatName& name) {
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

const QueueRecord& open_outgoing(Work& work, const FormatName& name) {
    if (const QueueRecord* queue = find_outgoing(work, name)) return *queue;
    if (!remote_queue(work, name) || name.suffix != Suffix::none) {
        fail(Errc::unsupported_formatname_operation,
             "MQ_ADMIN_ACCESS opens an outgoing queue, and {} can have none. Leave that flag out.",
             quote(name.text));
    }
    fail(Errc::queue_not_found, "This computer has no outgoing queue to {}. Send to it first.",
         quote(name.text));
}

const QueueRecord& open_for_reading(Work& work, const FormatName& name, Access access) {
    require_single_queue_name(name);
    if (is_admin(access)) return open_outgoing(work, name);
    if (remote_queue(work, name)) {
        fail(Errc::remote_machine_not_available,
             "{} is on another computer, and remote reading is not implemented. Read it there; or, if that "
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
void require_shareable(Work& work, const QueueRecord& queue, Access access, ShareMode share_mode) {
    const auto conflicts = [&](const Holder& holder) {
        return (receives(access) && holder.deniers > 0) ||
               (share_mode == ShareMode::deny_receive && holder.receivers > 0);
    };
    require_holders_alive(work, queue, conflicts);
    if (std::ranges::none_of(queue.holders, conflicts)) return;
    const bool is_denied =
        std::ranges::any_of(queue.holders, [](const Holder& each) { return each.deniers > 0; });
    fail(Errc::sharing_violation, "The queue {} is already open {}. Close that handle first.",
         quote(direct_name_of(work, queue)),
         is_denied ? "with MQ_DENY_RECEIVE_SHARE" : "for receiving, so receiving cannot be denied");
}

void hold(Work& work, const QueueRecord& queue, Access access, ShareMode share_mode) {
    require_shareable(work, queue, access, share_mode);
    Holder& holder = work.holder(queue.id, work.engine.owner());
    ++holder.handles;
    if (receives(access)) ++holder.receivers;
    if (share_mode == ShareMode::deny_receive) ++holder.deniers;
}

[[noreturn]] void fail_deleted(const Handle::Target& target) {
    fail(Errc::queue_deleted,
         "The queue {} has been deleted. Close this handle, then create and open it again.",
         quote(target.name));
}

const QueueRecord& find_again(Work& work, const Handle::Target& target) {
    const QueueRecord* queue = work.find_queue(target.queue);
    if (queue != nullptr && !queue->deleted && queue->name == target.stored_name &&
        queue->create_time == target.create_time) {
        return *queue;
    }
    if (!target.is_transient) fail_deleted(target);
    fail(Errc::stale_handle, "The handle to {} lapsed while the store was out of reach. Open it again.",
         quote(target.name));
}

void release_handle(Work& work, const std::vector<Handle::Target>& targets, Access access,
                    ShareMode share_mode) {
    for (const Handle::Target& target : targets) {
        if (work.find_queue(target.queue) == nullptr) continue;
        Holder& holder = work.holder(target.queue, work.engine.owner());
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
    : engine_{std::move(engine)}, format_name_{trim(format_name)}, access_{access}, share_mode_{share_mode} {
    const bool sends = access == Access::send;
    if ((sends || access == Access::move) && share_mode != ShareMode::deny_none) {
        fail(Errc::unsupported_access_mode,
             "Only a reader of {} can deny receiving. Open it with MQ_DENY_NONE.", quote(format_name_));
    }
    const auto names =
        sends ? parse_format_names(format_name_) : std::vector{parse_format_name(format_name_)};
    is_multiple_ = names.size() > 1 || holds_alternative<ListName>(names.front().target);

    call(*engine_, Call::open_queue, [&](Work& work) {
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
        held_by_ = engine_->owner();
        release_ = make_release(held_by_);
    });
}

Engine::Cleanup Handle::make_release(OwnerId owner) const {
    return {[owner, targets = targets_, access = access_, share_mode = share_mode_](Work& work) {
        if (work.engine.owner() == owner) release_handle(work, targets, access, share_mode);
    }};
}

void Handle::hold_again() const {
    const std::lock_guard lock{hold_mutex_};
    require_open();
    if (held_by_ == engine_->owner()) return;
    OwnerId owner = 0;
    Engine::Cleanup release;
    engine_->run([&](Work& work) {
        for (const Target& target : targets_) hold(work, find_again(work, target), access_, share_mode_);
        owner = engine_->owner();
        release = make_release(owner);
    });
    release_.swap(release);
    held_by_ = owner;
}

Handle::~Handle() { close(); }

bool Handle::close() noexcept {
    if (!open_.exchange(false)) return false;
    if (engine_->is_inherited()) return true;
    {
        const std::lock_guard lock{hold_mutex_};
        engine_->clean_up(release_);
    }
    if (access_ != Access::send) engine_->subscribers().notify_all(targets_.front().queue);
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

const QueueRecord& Handle::require_queue(Work& work, const Target& target) const {
    if (held_by_ != engine_->owner()) throw Prerequisite{[this] { hold_again(); }};
    const QueueRecord* queue = work.find_queue(target.queue);
    // Only now that the queue is locked: once the handle is closed, its id may pass to another queue.
    require_open();
    if (queue == nullptr || queue->deleted) fail_deleted(target);
    return *queue;
}

}  // namespace mqport::engine
