// Waking every process that watches a queue: its peeks, cursors and asynchronous reads. Blocked receivers use
// waiting_line.hpp.
#pragma once

#include <condition_variable>
#include <map>
#include <span>
#include <thread>

#include "engine/store.hpp"
#include "sqlite/shared_state.hpp"

namespace mqport::store::sqlite {

/// One thread, started at the first watch, sleeps on a word of shared memory for all of this connection's
/// waiters. Queues are spread over channels, so that traffic on the others seldom wakes it.
class Doorbell {
public:
    explicit Doorbell(SharedState& shared) : shared_{shared} {}
    Doorbell(const Doorbell&) = delete;
    Doorbell& operator=(const Doorbell&) = delete;
    ~Doorbell();

    void ring(std::span<const engine::QueueId> queues) noexcept;
    void listen(std::function<void(engine::QueueId)> listener) { listener_ = std::move(listener); }
    void watch(engine::QueueId queue);
    void unwatch(engine::QueueId queue) noexcept;

private:
    struct Watch {
        std::size_t count = 0;
        std::uint32_t heard = 0;
    };
    SharedState::Counter& announcements_of(engine::QueueId queue) noexcept;
    void report_if_changed(engine::QueueId queue, std::uint32_t& heard);
    void rouse() noexcept;
    void attend();

    SharedState& shared_;
    std::function<void(engine::QueueId)> listener_;
    std::mutex mutex_;
    std::condition_variable wanted_;
    std::map<engine::QueueId, Watch> watches_;
    /// The channels that the thread is asleep on, if it is.
    std::uint32_t armed_ = 0;
    std::uint32_t heard_for_all_ = 0;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace mqport::store::sqlite
