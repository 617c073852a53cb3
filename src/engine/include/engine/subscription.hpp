// Waiting for a queue to change.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>

#include "engine/types.hpp"

namespace mqport::engine {

class Engine;

/// A killed process wakes nobody, so a waiter looks again at least this often.
inline constexpr Duration longest_sleep = std::chrono::seconds{1};

/// A taker removes whichever message is first. Only the one that has waited longest is called for a change,
/// and the next when that one leaves, so that a message costs the same however many wait.
enum class Interest : bool { watcher, taker };

class Subscribers {
public:
    /// Fires the subscriptions to `queue`; for whole_computer, all of them.
    void notify(QueueId queue) noexcept;
    /// The same, with every taker.
    void notify_all(QueueId queue) noexcept;

private:
    friend class Subscription;
    struct Subject {
        QueueId queue = 0;
        Interest interest = Interest::watcher;

        friend auto operator<=>(const Subject&, const Subject&) = default;
    };
    using Callbacks = std::multimap<Subject, std::function<void()>>;
    void fire(QueueId queue, Interest interest, std::size_t at_most = SIZE_MAX) noexcept;

    std::mutex mutex_;
    Callbacks callbacks_;
    /// Read without the lock. A waiter looks at its queue after it has subscribed, so it misses nothing.
    std::atomic<bool> has_any_ = false;
};

/// Calls back, for as long as it lives, when something may have happened to a queue, in any process.
/// The callback runs under a lock: it may only wake the thread that will look.
class Subscription {
public:
    Subscription(Engine& engine, QueueId queue, std::function<void()> callback,
                 Interest interest = Interest::watcher);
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
