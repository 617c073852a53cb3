// From parsed names to queues in the store, and back.
//
// A queue's record holds no computer name, so that a computer can be renamed. Names are read without a lock,
// and a queue that is returned is locked.
#pragma once

#include "engine/names.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// A queue on another computer.
struct RemoteQueue {
    /// In the one spelling that its outgoing queue has.
    Text format_name;
    Text host;
    bool is_private = false;
};
/// Empty for a name on this computer, or on one that this computer has no way to find.
std::optional<RemoteQueue> remote_queue(UnitOfWork& work, const FormatName& name);

/// The queue on this computer that the name denotes, suffix included; null if there is none.
const QueueRecord* find_local(UnitOfWork& work, const FormatName& name);
/// Likewise, but the queue that a ;JOURNAL or subqueue suffix hangs on.
const QueueRecord* find_local_base(UnitOfWork& work, const FormatName& name);
const QueueRecord* find_by_path(UnitOfWork& work, const PathName& path);
const QueueRecord* find_outgoing(UnitOfWork& work, const RemoteQueue& remote);
const QueueRecord* find_outgoing(UnitOfWork& work, const FormatName& name);
/// The queue that an operator means by a name. Throws as require_single_queue_name does.
const QueueRecord* find_outgoing_or_local(UnitOfWork& work, const FormatName& name);

const QueueRecord& find_or_add_outgoing(UnitOfWork& work, const RemoteQueue& remote);
const QueueRecord& find_or_add_subqueue(UnitOfWork& work, const QueueRecord& parent, const Text& subqueue);

/// Throws for a name that can never denote one queue here: a list, or an HTTP, multicast or connector name.
void require_single_queue_name(const FormatName& name);
[[noreturn]] void fail_queue_not_found(UnitOfWork& work, TextView name);

Text path_name_of(UnitOfWork& work, const QueueRecord& queue);
Text direct_name_of(UnitOfWork& work, const QueueRecord& queue);
/// PUBLIC= for a public queue, and a direct name for any other.
Text format_name_of(UnitOfWork& work, const QueueRecord& queue);

std::vector<const QueueRecord*> subqueues_of(UnitOfWork& work, const QueueRecord& queue);
/// The queue whose properties, quota and lookup ids this one shares: itself, unless it is a subqueue.
const QueueRecord& main_queue_of(UnitOfWork& work, const QueueRecord& queue);

}  // namespace mqport::engine
