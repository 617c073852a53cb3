// How an overlapped operation reports its end. Not exported.
#pragma once

#include <winbase.h>

#include <list>
#include <mqport/handles.hpp>

namespace mqport {

class Waitable;

struct CompletionPacket {
    DWORD bytes = 0;
    ULONG_PTR key = 0;
    OVERLAPPED* overlapped = nullptr;
    /// What GetLastError gives after a failed operation is dequeued.
    DWORD error = ERROR_SUCCESS;
};

/// Gathers all that it needs when it is made, so that finishing cannot fail.
class MQPORT_HIDDEN OverlappedOperation {
public:
    OverlappedOperation(HANDLE file, OVERLAPPED& overlapped);

    /// False if hEvent is neither null nor an event.
    [[nodiscard]] bool has_valid_event() const noexcept;
    /// Marks the OVERLAPPED as pending and resets its event.
    void start() noexcept;
    /// For an operation that failed to start: records the result and tells nobody.
    void abandon(HRESULT result) noexcept;
    /// Records the result, sets the event and posts to the file's port. The caller may then free the
    /// OVERLAPPED at any moment.
    void finish(HRESULT result) noexcept;

private:
    OVERLAPPED& overlapped_;
    std::shared_ptr<Waitable> event_;
    std::shared_ptr<CompletionPort> port_;
    std::list<CompletionPacket> packet_;
};

}  // namespace mqport
