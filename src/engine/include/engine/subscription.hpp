// Waiting for a queue to change.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "engine/basics.hpp"

namespace mqport::engine {

class Engine;

/// A killed process wakes nobody, so a waiter looks again at least this often.
inline constexpr Duration longest_sleep = std::chrono::seconds{1};

class Subscribers {
public:
    /// Fires the subscriptions to `queue`; for whole_computer, all of them.
    void notify(QueueId queue) noexcept;

private:
    friend class Subscription;
    using Callbacks = std::multimap<QueueId, std::function<void()>>;
    std::mutex mutex_;
    Callbacks callbacks_;
};

/// Calls back, for as long as it lives, when something may have happened to a queue, in any process.
/// The callback runs under a lock: it may only wake the thread that will look.
class Subscription {
public:
    Subscription(Engine& engine, QueueId queue, std::function<void()> callback);
    Subscription(const Subscription&) = delete;
    Subscription& operator=(const Subscription&) = delete;
    ~Subscription();

private:
    void leave() noexcept;

    Engine& engine_;
    QueueId queue_;
    Subscribers::Callbacks::iterator entry_;
};

}  // namespace mqport::engine
