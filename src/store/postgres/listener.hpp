// Hearing other connections' announcements, on a connection and a thread that start at the first watch.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <thread>

#include "engine/store.hpp"
#include "postgres/connection.hpp"

namespace mqport::store::postgres {

/// Its failures are not reported: waiters look once a second regardless, and their units meet the cause.
class Listener {
public:
    explicit Listener(Server& server) : server_{server} {}
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    void listen(std::function<void(engine::QueueId)> listener) { listener_ = std::move(listener); }
    void watch(engine::QueueId queue);
    void unwatch(engine::QueueId queue) noexcept;

private:
    /// It outlasts its watches, since a reader that waited once will wait again.
    struct Channel {
        std::size_t watches = 0;
        std::size_t unheeded = 0;
        bool is_heard = false;
    };
    void connect(std::unique_lock<std::mutex>& lock) noexcept;
    void catch_up() noexcept;
    void pass_on_notifications();
    void attend();

    Server& server_;
    std::function<void(engine::QueueId)> listener_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::unique_ptr<Connection> connection_;
    std::map<engine::QueueId, Channel> channels_{{engine::whole_computer, {1}}};
    bool is_connecting_ = false;
    /// A watch began while there was no connection, so its waiter may have missed something.
    bool has_deaf_watch_ = false;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace mqport::store::postgres
