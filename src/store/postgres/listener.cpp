#include "postgres/listener.hpp"

#include <charconv>

#include "engine/subscription.hpp"
#include "platform/sockets.hpp"
#include "platform/system.hpp"
#include "postgres/schema.hpp"

namespace mqport::store::postgres {
namespace {

/// A channel that nobody watches is left after this many notifications.
constexpr std::size_t most_unheeded = 100;

}  // namespace

Listener::~Listener() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
        if (connection_) platform::shut_down(PQsocket(connection_->get()));
    }
    changed_.notify_one();
    thread_.join();
}

void Listener::watch(engine::QueueId queue) {
    std::unique_lock lock{mutex_};
    const bool is_first = !thread_.joinable();
    if (is_first) thread_ = platform::start_background_thread([this] { attend(); });
    Channel& channel = channels_[queue];
    ++channel.watches;
    channel.unheeded = 0;
    // Reconnecting is the thread's job, so that a waiter is not held up by it.
    if (is_first) {
        connect(lock);
    } else if (!connection_) {
        has_deaf_watch_ = true;
    } else if (!channel.is_heard) {
        catch_up();
    }
}

void Listener::unwatch(engine::QueueId queue) noexcept {
    const std::lock_guard lock{mutex_};
    --channels_.find(queue)->second.watches;
}

void Listener::connect(std::unique_lock<std::mutex>& lock) noexcept {
    if (std::exchange(is_connecting_, true)) return;
    lock.unlock();
    std::unique_ptr<Connection> made;
    try {
        made = std::make_unique<Connection>(server_);
    } catch (const std::exception&) {
        // The thread tries again in a second.
    }
    lock.lock();
    is_connecting_ = false;
    if (!made) return;
    connection_ = std::move(made);
    changed_.notify_one();
    catch_up();
    if (std::exchange(has_deaf_watch_, false)) listener_(engine::whole_computer);
}

void Listener::catch_up() noexcept {
    try {
        if (PQconsumeInput(connection_->get()) == 0) throw ServerError{{}, "the connection was lost"};
        pass_on_notifications();
        for (auto next = channels_.begin(); next != channels_.end();) {
            auto& [queue, channel] = *next;
            const bool is_wanted = channel.unheeded < most_unheeded;
            if (is_wanted != channel.is_heard) {
                connection_->execute((is_wanted ? "LISTEN \"" : "UNLISTEN \"") +
                                     channel_of(server_.address.schema, queue) + '"');
                channel.is_heard = is_wanted;
            }
            next = is_wanted ? std::next(next) : channels_.erase(next);
        }
        // Those that came with the answers will not make the socket readable.
        pass_on_notifications();
    } catch (const std::exception&) {
        connection_.reset();
        for (auto& [queue, channel] : channels_) channel.is_heard = false;
    }
}

void Listener::pass_on_notifications() {
    while (const std::unique_ptr<PGnotify, decltype(&PQfreemem)> notice{PQnotifies(connection_->get()),
                                                                        &PQfreemem}) {
        const std::string_view name = notice->relname;
        engine::QueueId queue = 0;
        std::from_chars(name.begin() + name.find(':') + 1, name.end(), queue);
        const auto found = channels_.find(queue);
        if (found == channels_.end()) continue;
        if (found->second.watches == 0) {
            ++found->second.unheeded;
        } else {
            listener_(queue);
        }
    }
}

void Listener::attend() {
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        if (connection_) {
            const int socket = PQsocket(connection_->get());
            lock.unlock();
            platform::wait_until_readable(socket, engine::longest_sleep);
            lock.lock();
        } else {
            changed_.wait_for(lock, engine::longest_sleep, [this] { return stopping_ || connection_; });
        }
        if (stopping_) return;
        if (connection_) {
            catch_up();
        } else {
            connect(lock);
        }
    }
}

}  // namespace mqport::store::postgres
