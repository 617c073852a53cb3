// From parsed names to queues in the store, and back.
#pragma once

#include "engine/names.hpp"
#include "work.hpp"

namespace mqport::engine {

/// A queue on another computer.
struct RemoteQueue {
    /// In the one spelling that its outgoing queue has.
    Text format_name;
    Text host;
    bool is_private = false;
};
/// Empty for a name on this computer, or on one that this computer has no way to find.
std::optional<RemoteQueue> remote_queue(Work& work, const FormatName& name);

/// The queue on this computer that the name denotes, suffix included; null if there is none.
const QueueRecord* find_local(Work& work, const FormatName& name);
/// Likewise, but the queue that a ;JOURNAL or subqueue suffix hangs on.
const QueueRecord* find_local_base(Work& work, const FormatName& name);
const QueueRecord* find_by_path(Work& work, const PathName& path);
const QueueRecord* find_outgoing(Work& work, const RemoteQueue& remote);
const QueueRecord* find_outgoing(Work& work, const FormatName& name);

const QueueRecord& find_or_add_outgoing(Work& work, const RemoteQueue& remote);
const QueueRecord& find_or_add_subqueue(Work& work, const QueueRecord& parent, const Text& subqueue);

/// Throws for a name that can never denote one queue here: a list, or an HTTP, multicast or connector name.
void require_single_queue_name(const FormatName& name);
[[noreturn]] void fail_queue_not_found(Work& work, TextView name);

/// Its entry in Table::names. Journals and system queues have none.
Key name_key_of(const QueueRecord& queue);
Text path_name_of(Work& work, const QueueRecord& queue);
Text direct_name_of(Work& work, const QueueRecord& queue);
/// PUBLIC= for a public queue, and a direct name for any other.
Text format_name_of(Work& work, const QueueRecord& queue);
Text subqueue_name_of(const QueueRecord& subqueue);

/// The queue whose properties, quota and lookup ids this one shares: itself, unless it is a subqueue.
const QueueRecord& main_queue_of(Work& work, const QueueRecord& queue);

}  // namespace mqport::engine
