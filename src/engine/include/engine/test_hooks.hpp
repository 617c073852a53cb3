// How a sandbox or simulation takes over an engine's time, and watches its calls.
#pragma once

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
};

}  // namespace mqport::engine
