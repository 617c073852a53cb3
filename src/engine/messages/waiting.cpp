// A read that blocks its thread until a message comes.
#include <condition_variable>
#include <utility>

#include "engine/handle.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

/// Blocks one thread until its queue may have changed.
class Waiter {
public:
    Waiter(Engine& engine, QueueId queue, Interest interest)
        : hooks_{engine.hooks()}, subscription_{engine, queue, [this] { wake(); }, interest} {
        if (hooks_ != nullptr) hooks_->count_blocked(+1);
    }
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    ~Waiter() {
        if (hooks_ != nullptr) hooks_->count_blocked(-1);
    }

    void sleep(Duration at_most) {
        std::unique_lock lock{mutex_};
        changed_.wait_for(lock, at_most, [this] { return std::exchange(woken_, false); });
    }

private:
    void wake() {
        {
            const std::lock_guard lock{mutex_};
            woken_ = true;
        }
        changed_.notify_one();
    }

    TestHooks* hooks_;
    std::mutex mutex_;
    std::condition_variable changed_;
    bool woken_ = false;
    Subscription subscription_;
};

}  // namespace

Handle::Attempt Handle::continue_read(const ReadRequest& request, bool was_tried) {
    try {
        // The first attempt has already moved the cursor off its message.
        const bool has_moved = was_tried && request.seek == Seek::cursor_next;
        return try_read(request, has_moved ? Seek::cursor_current : request.seek);
    } catch (const Error& error) {
        if (error.code() != Errc::invalid_handle) throw;
        fail(Errc::operation_cancelled, "The handle to {} was closed while this read was waiting.",
             quote(format_name_));
    }
}

std::optional<StoredMessage> Handle::wait_and_read(const ReadRequest& request) {
    TestHooks* const hooks = engine_->hooks();
    const TimePoint deadline = engine_->deadline_of_wait(request.timeout);
    const bool takes_first = request.remove && request.seek == Seek::head;
    Waiter waiter{*engine_, targets_.front().queue, takes_first ? Interest::taker : Interest::watcher};
    for (;;) {
        // Read the clock first, so that the last attempt is made at or after the deadline.
        const Duration left = engine_->time_until(deadline);
        Attempt attempt = continue_read(request, true);
        if (attempt.message || left <= Duration::zero()) return std::move(attempt.message);
        if (hooks == nullptr) {
            waiter.sleep(std::min({left, attempt.until_next_timer, longest_sleep}));
        } else if (deadline == never || !hooks->skip_ahead(deadline)) {
            waiter.sleep(longest_sleep);
        }
    }
}

}  // namespace mqport::engine
