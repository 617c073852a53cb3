// Reads that finish on a thread of the library.
#pragma once

#include <exception>

#include "engine/handle.hpp"

namespace mqport::engine {

/// Both are empty when the time ran out. A closed handle gives operation_cancelled.
struct ReadOutcome {
    std::optional<StoredMessage> message;
    std::exception_ptr failure;
};

/// Called once, under no lock, unless the process exits first. It must not throw.
using Completion = std::function<void(ReadOutcome)>;

/// For events and callbacks. Checks the request and returns. One thread makes all these reads, each just
/// before its completion, which may run the user's code.
void read_async(std::shared_ptr<Handle> handle, ReadRequest request, Completion completion);

/// For overlapped I/O. Tries once, as Handle::read does, and returns the message if there is one. Otherwise
/// the read goes on in a thread that runs no user's code, so `completion` must not block.
std::optional<StoredMessage> read_or_pend(std::shared_ptr<Handle> handle, ReadRequest request,
                                          Completion completion);

/// Returns once every read_or_pend on a handle that is already closed has completed, so that the caller
/// may free its buffers.
void await_cancelled_reads() noexcept;
/// Returns once every read_async that can finish now has called its completion. Not for use inside one.
void await_ready_reads() noexcept;

}  // namespace mqport::engine
