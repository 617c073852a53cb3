#include "engine/subscription.hpp"

#include "engine/engine.hpp"

namespace mqport::engine {

void Subscribers::fire(QueueId queue, Interest interest, std::size_t at_most) noexcept {
    const Subject wanted{queue, interest};
    for (auto next = callbacks_.lower_bound(wanted);
         next != callbacks_.end() && next->first == wanted && at_most-- > 0; ++next)
        next->second();
}

void Subscribers::notify(QueueId queue) noexcept {
    if (!has_any_) return;
    const std::lock_guard lock{mutex_};
    if (queue == whole_computer) {
        for (const auto& [subject, callback] : callbacks_) callback();
        return;
    }
    fire(queue, Interest::watcher);
    fire(queue, Interest::taker, 1);
}

void Subscribers::notify_all(QueueId queue) noexcept {
    const std::lock_guard lock{mutex_};
    fire(queue, Interest::watcher);
    fire(queue, Interest::taker);
}

Subscription::Subscription(Engine& engine, QueueId queue, std::function<void()> callback, Interest interest)
    : engine_{engine}, queue_{queue} {
    {
        Subscribers& subscribers = engine_.subscribers();
        const std::lock_guard lock{subscribers.mutex_};
        entry_ = subscribers.callbacks_.emplace(Subscribers::Subject{queue, interest}, std::move(callback));
        subscribers.has_any_ = true;
    }
    try {
        engine_.watch(queue);
    } catch (...) {
        leave();
        throw;
    }
}

Subscription::~Subscription() {
    if (engine_.is_inherited()) return;
    engine_.unwatch(queue_);
    leave();
}

void Subscription::leave() noexcept {
    Subscribers& subscribers = engine_.subscribers();
    const std::lock_guard lock{subscribers.mutex_};
    const Interest interest = entry_->first.interest;
    subscribers.callbacks_.erase(entry_);
    subscribers.has_any_ = !subscribers.callbacks_.empty();
    if (interest == Interest::taker) subscribers.fire(queue_, interest, 1);
}

}  // namespace mqport::engine
