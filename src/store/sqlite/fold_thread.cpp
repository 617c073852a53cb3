#include "sqlite/fold_thread.hpp"

#include "platform/system.hpp"

namespace mqport::store::sqlite {
namespace {

/// A record waits for at most two of these.
constexpr std::chrono::milliseconds fold_delay{400};

}  // namespace

FoldThread::FoldThread(const LogState& state, std::function<bool(Position)> fold)
    : state_{state},
      fold_{std::move(fold)},
      thread_{platform::start_background_thread([this] { attend(); })} {}

FoldThread::~FoldThread() {
    {
        const std::lock_guard lock{mutex_};
        is_stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void FoldThread::request(Position goal, bool is_urgent) noexcept {
    goal_ = goal;
    if (!is_urgent && !(is_idle_ && is_idle_.exchange(false))) return;
    const std::lock_guard lock{mutex_};
    if (is_urgent) urgent_goal_ = goal;
    changed_.notify_one();
}

void FoldThread::attend() {
    std::unique_lock lock{mutex_};
    for (bool has_failed = false;;) {
        changed_.wait(lock, [this] {
            // Before it looks, so that a request is either seen here or wakes it.
            is_idle_ = true;
            return is_stopping_ || state_.folded < goal();
        });
        is_idle_ = false;
        const Position waiting = goal();
        changed_.wait_for(lock, fold_delay,
                          [&] { return is_stopping_ || (urgent_goal_ != 0 && !has_failed); });
        if (is_stopping_) return;
        const Position due = std::max(waiting, std::exchange(urgent_goal_, 0));
        lock.unlock();
        has_failed = state_.folded < due && !fold_(due);
        lock.lock();
    }
}

}  // namespace mqport::store::sqlite
