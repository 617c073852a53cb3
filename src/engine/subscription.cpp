#include "engine/subscription.hpp"

#include "engine/engine.hpp"

namespace mqport::engine {

void Subscribers::notify(QueueId queue) noexcept {
    const std::lock_guard lock{mutex_};
    auto [next, end] = queue == whole_computer ? std::pair{callbacks_.begin(), callbacks_.end()}
                                               : callbacks_.equal_range(queue);
    for (; next != end; ++next) next->second();
}

Subscription::Subscription(Engine& engine, QueueId queue, std::function<void()> callback)
    : engine_{engine}, queue_{queue} {
    {
        Subscribers& subscribers = engine_.subscribers();
        const std::lock_guard lock{subscribers.mutex_};
        entry_ = subscribers.callbacks_.emplace(queue, std::move(callback));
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
    subscribers.callbacks_.erase(entry_);
}

}  // namespace mqport::engine
