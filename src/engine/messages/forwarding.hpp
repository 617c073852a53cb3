// Making a stored message into a new one for another queue, as a move or a replay does.
#pragma once

#include "names/lookup.hpp"

namespace mqport::engine {

/// A queue as one unit finds it. An outgoing queue or subqueue is not made until a message enters it.
struct Destination {
    Destination(UnitOfWork& work, const FormatName& format_name);

    [[nodiscard]] bool exists() const { return remote || local != nullptr; }
    /// Does a batch of what must be finished before a message is added.
    Readiness prepare(UnitOfWork& work) const;
    const QueueRecord& find_or_add(UnitOfWork& work) const;

    std::optional<RemoteQueue> remote;
    /// For a subqueue, its main queue.
    const QueueRecord* local = nullptr;
    Text subqueue;
    /// What a message gives as its destination.
    Text name;
};

/// Whether the message has a limit that would end it there at once, and which is therefore lifted.
bool has_run_out(const MessageHeader& message, const Destination& destination, TimePoint now);

/// The message as the destination will hold it, still without its ids.
struct Forwarded {
    Forwarded(UnitOfWork& work, const StoredMessage& stored, const Destination& destination,
              bool transactional);

    /// Gives it its ids and queues it. The sender has been told of its arrival once, and is not told again.
    void enter(UnitOfWork& work, const Destination& destination);

    Message message;
    Envelope envelope;
    std::size_t size = 0;
};

}  // namespace mqport::engine
