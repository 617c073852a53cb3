#include "sqlite/doorbell.hpp"

#include "platform/shared_file.hpp"
#include "platform/system.hpp"

namespace mqport::store::sqlite {
namespace {

std::uint32_t channels_of(engine::QueueId queue) {
    // An odd number of channels, because queues and their journals take alternate ids.
    return queue == engine::whole_computer ? UINT32_MAX : std::uint32_t{1} << queue % 31;
}

}  // namespace

Doorbell::~Doorbell() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock{mutex_};
        stopping_ = true;
        rouse();
    }
    thread_.join();
}

SharedState::Counter& Doorbell::announcements_of(engine::QueueId queue) noexcept {
    return shared_.announcements[queue % shared_.announcements.size()];
}

void Doorbell::ring(std::span<const engine::QueueId> queues) noexcept {
    if (queues.empty()) return;
    std::uint32_t channels = 0;
    for (const engine::QueueId queue : queues) {
        ++announcements_of(queue);
        channels |= channels_of(queue);
    }
    // Whoever is woken arms its channels again.
    if ((shared_.armed_channels & channels) == 0) return;
    shared_.armed_channels &= ~channels;
    ++shared_.doorbell;
    platform::wake_on_shared(shared_.doorbell, channels);
}

void Doorbell::rouse() noexcept {
    if (armed_ == 0) return wanted_.notify_one();
    ++shared_.doorbell;
    platform::wake_on_shared(shared_.doorbell, armed_);
}

void Doorbell::watch(engine::QueueId queue) {
    const std::lock_guard lock{mutex_};
    if (!thread_.joinable()) thread_ = platform::start_background_thread([this] { attend(); });
    if (watches_.empty()) heard_for_all_ = announcements_of(engine::whole_computer);
    ++watches_.try_emplace(queue, Watch{0, announcements_of(queue)}).first->second.count;
    if ((armed_ & channels_of(queue)) != channels_of(queue)) rouse();
}

void Doorbell::unwatch(engine::QueueId queue) noexcept {
    const std::lock_guard lock{mutex_};
    const auto found = watches_.find(queue);
    if (--found->second.count == 0) watches_.erase(found);
}

void Doorbell::report_if_changed(engine::QueueId queue, std::uint32_t& heard) {
    const std::uint32_t latest = announcements_of(queue);
    if (std::exchange(heard, latest) != latest) listener_(queue);
}

void Doorbell::attend() {
    std::unique_lock lock{mutex_};
    for (;;) {
        wanted_.wait(lock, [this] { return stopping_ || !watches_.empty(); });
        if (stopping_) return;
        const std::uint32_t rung = shared_.doorbell;
        for (const auto& [queue, watch] : watches_) armed_ |= channels_of(queue);
        shared_.armed_channels |= armed_;
        report_if_changed(engine::whole_computer, heard_for_all_);
        for (auto& [queue, watch] : watches_) report_if_changed(queue, watch.heard);
        const std::uint32_t channels = armed_;
        lock.unlock();
        // Not for ever, since a process may be killed between disarming a channel and waking it.
        platform::wait_on_shared(shared_.doorbell, rung, channels, std::chrono::seconds{5});
        lock.lock();
        armed_ = 0;
    }
}

}  // namespace mqport::store::sqlite
