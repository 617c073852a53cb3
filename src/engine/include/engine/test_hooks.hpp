// How a sandbox or simulation takes over an engine's time, and watches its calls.
#pragma once

#include <compare>

#include "engine/types.hpp"

namespace mqport::engine {

enum class Call {
    create_queue,
    delete_queue,
    queue_properties,
    open_queue,
    send,
    receive,
    peek,
    purge,
    begin_transaction,
    commit,
    abort,
    manage,
    other,
};

enum class ThreadRole {
    /// It will go on by itself.
    working,
    /// It has nothing to do until a read ends.
    awaiting_read,
};

/// What tells one read from another, so that a thread that polls can be seen to repeat itself.
struct Look {
    std::uintptr_t engine = 0;
    QueueId queue = 0;
    int seek = 0;
    bool removes = false;
    std::uint64_t lookup_id = 0;

    friend auto operator<=>(const Look&, const Look&) = default;
};

class TestHooks {
public:
    virtual ~TestHooks() = default;
    virtual TimePoint now() noexcept = 0;
    /// May throw, to make the call fail.
    virtual void before(Call call) = 0;
    virtual void after() noexcept = 0;
    /// Asked in place of a timed wait. Moves the clock to the next event, or to `limit`, and returns true;
    /// or returns false to let the thread block.
    virtual bool skip_ahead(TimePoint limit) = 0;
    /// A read began (+1) or ceased (-1) to wait.
    virtual void count_blocked(int change) noexcept = 0;

    // The rest lets a sandbox follow the program's threads.

    /// Asked before a read with no timeout blocks. Returns true to have it look again. May throw.
    virtual bool look_again() { return false; }
    /// A message came or went.
    virtual void note_change() noexcept {}
    virtual void note_role(ThreadRole /*role*/) noexcept {}
    /// A read with no timeout to wait for found nothing. May block.
    virtual void note_nothing_found(const Look& /*look*/) {}
};

}  // namespace mqport::engine
