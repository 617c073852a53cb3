// A read that blocks its thread until a message comes.
#include <condition_variable>
#include <utility>

#include "engine/handle.hpp"
#include "engine/interruption.hpp"
#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

/// Blocks one thread until its process hears that the queue may have changed.
class Subscriber {
public:
    Subscriber(Engine& engine, QueueId queue, Interest interest)
        : hooks_{engine.hooks()}, subscription_{engine, queue, [this] { wake(); }, interest} {
        if (hooks_ != nullptr) hooks_->count_blocked(+1);
    }
    Subscriber(const Subscriber&) = delete;
    Subscriber& operator=(const Subscriber&) = delete;
    ~Subscriber() {
        if (hooks_ != nullptr) hooks_->count_blocked(-1);
    }

    void get_ready() {}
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

/// Blocks one receiver until it is the next in line, among all processes.
class PlaceInLine {
public:
    PlaceInLine(WaitingLine& line, QueueId queue, std::atomic<int>& count)
        : line_{line}, queue_{queue}, count_{count} {
        ++count_;
    }
    PlaceInLine(const PlaceInLine&) = delete;
    PlaceInLine& operator=(const PlaceInLine&) = delete;
    /// One call may stand for several messages, and a read that was called may fail to take its own.
    ~PlaceInLine() {
        --count_;
        if (has_slept_ && leaves_any) line_.call_next(queue_);
    }

    void get_ready() { ticket_ = line_.ticket(queue_); }
    void sleep(Duration at_most) {
        has_slept_ = true;
        line_.sleep(queue_, ticket_, at_most);
    }

    bool leaves_any = true;

private:
    WaitingLine& line_;
    const QueueId queue_;
    std::atomic<int>& count_;
    std::uint32_t ticket_ = 0;
    bool has_slept_ = false;
};

bool takes_first(const ReadRequest& request) { return request.remove && request.seek == Seek::head; }

thread_local constinit const Interruption* thread_interruption = nullptr;

template <class Waiter>
void sleep_unless_interrupted(Waiter& waiter, Duration at_most) {
    if (thread_interruption == nullptr) return waiter.sleep(at_most);
    waiter.sleep(std::min<Duration>(at_most, std::chrono::milliseconds{100}));
    if (thread_interruption->is_wanted()) fail(Errc::operation_cancelled, "A signal interrupted this read.");
}

}  // namespace

Interruption::Interruption(FunctionRef<bool()> question) noexcept
    : is_wanted{question}, outer_{std::exchange(thread_interruption, this)} {}

Interruption::~Interruption() { thread_interruption = outer_; }

bool Handle::waits_in_line(const ReadRequest& request) const noexcept {
    return request.timeout != 0 && takes_first(request) && engine_->waiting_line() != nullptr;
}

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
    const auto last_attempt = [&](auto& waiter) {
        for (;;) {
            // Read the clock first, so that the last attempt is made at or after the deadline.
            const Duration left = engine_->time_until(deadline);
            waiter.get_ready();
            Attempt attempt = continue_read(request, true);
            if (attempt.message || left <= Duration::zero()) return attempt;
            if (hooks == nullptr) {
                sleep_unless_interrupted(waiter, std::min(left, attempt.until_next_timer));
            } else if (!(deadline == never ? hooks->look_again() : hooks->skip_ahead(deadline))) {
                sleep_unless_interrupted(waiter, longest_sleep);
            }
        }
    };
    const QueueId queue = targets_.front().queue;
    if (waits_in_line(request)) {
        PlaceInLine place{*engine_->waiting_line(), queue, in_line_};
        Attempt attempt = last_attempt(place);
        place.leaves_any = attempt.leaves_any;
        return std::move(attempt.message);
    }
    Subscriber subscriber{*engine_, queue, takes_first(request) ? Interest::taker : Interest::watcher};
    return last_attempt(subscriber).message;
}

}  // namespace mqport::engine
