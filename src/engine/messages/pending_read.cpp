#include "engine/pending_read.hpp"

#include <condition_variable>
#include <cstdlib>
#include <set>

#include "calls.hpp"
#include "platform/fork.hpp"
#include "platform/system.hpp"

namespace mqport::engine {

using SteadyTime = std::chrono::steady_clock::time_point;

/// One read, from its start to its completion.
class PendingRead {
public:
    /// Queues that one round of attempts has found empty.
    using EmptyQueues = std::set<std::pair<const Engine*, QueueId>>;

    PendingRead(std::shared_ptr<Handle> handle, ReadRequest request, Completion completion, bool was_tried,
                std::function<void()> wake_thread)
        : handle_{std::move(handle)},
          request_{std::move(request)},
          completion_{std::move(completion)},
          deadline_{engine().deadline_of_wait(request_.timeout)},
          was_tried_{was_tried},
          subscription_{engine(), queue(), [this, wake = std::move(wake_thread)] {
                            woken_ = true;
                            wake();
                        }} {
        if (TestHooks* hooks = engine().hooks()) hooks->count_blocked(+1);
    }
    PendingRead(const PendingRead&) = delete;
    PendingRead& operator=(const PendingRead&) = delete;
    ~PendingRead() { stop_counting(); }

    [[nodiscard]] SteadyTime next_look() const noexcept { return next_look_; }

    /// Returns true once the completion has been called.
    bool advance(EmptyQueues& empty) noexcept {
        if (!woken_.exchange(false) && std::chrono::steady_clock::now() < next_look_) return false;
        note_thread_waits();
        ReadOutcome outcome;
        try {
            if (!attempt(empty, outcome.message)) return false;
        } catch (...) {
            outcome.failure = std::current_exception();
        }
        stop_counting();
        // Receiving may have sent acknowledgments, which a sandbox now carries.
        if (TestHooks* hooks = engine().hooks()) hooks->after();
        completion_(std::move(outcome));
        note_thread_waits();
        return true;
    }

private:
    [[nodiscard]] Engine& engine() const noexcept { return *handle_->engine_; }
    [[nodiscard]] QueueId queue() const noexcept { return handle_->targets_.front().queue; }

    /// Returns true if the read is over.
    bool attempt(EmptyQueues& empty, std::optional<StoredMessage>& message) {
        // Read the clock first, so that the last attempt is made at or after the deadline.
        const Duration left = engine().time_until(deadline_);
        const bool is_last = left <= Duration::zero();
        const bool reads_head = request_.seek == Seek::head;
        Duration sleep = std::min(left, longest_sleep);
        // Of many reads that wait for one message, only the first two need to look.
        const bool can_skip = was_tried_ && reads_head && !is_last && !request_.enlistment.transaction &&
                              handle_->is_open() && empty.contains({&engine(), queue()});
        if (can_skip) {
            woken_ = true;  // The wake-up just consumed may be newer than that finding.
        } else {
            Handle::Attempt result = handle_->continue_read(request_, std::exchange(was_tried_, true));
            message = std::move(result.message);
            if (message || is_last || !can_wait(request_.seek)) return true;
            if (reads_head) empty.emplace(&engine(), queue());
            sleep = std::min(sleep, result.until_next_timer);
        }
        // A sandbox wakes every waiter when it moves its clock.
        next_look_ = std::chrono::steady_clock::now() + (engine().hooks() ? longest_sleep : sleep);
        return false;
    }

    void note_thread_waits() const noexcept {
        if (TestHooks* hooks = engine().hooks()) hooks->note_role(ThreadRole::awaiting_read);
    }

    void stop_counting() noexcept {
        TestHooks* const hooks = engine().hooks();
        if (std::exchange(is_counted_, false) && hooks != nullptr) hooks->count_blocked(-1);
    }

    const std::shared_ptr<Handle> handle_;
    const ReadRequest request_;
    const Completion completion_;
    const TimePoint deadline_;
    bool was_tried_;
    bool is_counted_ = true;
    SteadyTime next_look_;
    std::atomic<bool> woken_ = true;
    Subscription subscription_;
};

namespace {

/// A thread that advances pending reads, oldest first. It is never destroyed.
class ReadingThread {
public:
    void add(std::shared_ptr<Handle> handle, ReadRequest request, Completion completion, bool was_tried) {
        std::list<PendingRead> added;
        added.emplace_back(std::move(handle), std::move(request), std::move(completion), was_tried,
                           [this] { wake(); });
        const std::lock_guard lock{mutex_};
        if (id_ == std::thread::id{}) {
            std::thread thread = platform::start_background_thread([this] { run(); });
            id_ = thread.get_id();
            thread.detach();
        }
        added_.splice(added_.end(), added);
        woken_ = true;
        changed_.notify_all();
    }

    /// Waits for a whole round that starts after this call.
    void await_round() noexcept {
        std::unique_lock lock{mutex_};
        if (id_ == std::thread::id{}) return;
        const std::uint64_t wanted = rounds_started_ + 1;
        woken_ = true;
        changed_.notify_all();
        changed_.wait(lock, [&] { return rounds_ended_ >= wanted || stopping_; });
    }

    /// Takes no more messages, and gives a running handler a moment to end before statics are destroyed.
    void stop() noexcept {
        std::unique_lock lock{mutex_};
        stopping_ = true;
        changed_.notify_all();
        if (id_ == std::this_thread::get_id()) return;
        changed_.wait_for(lock, longest_sleep, [this] { return rounds_ended_ == rounds_started_; });
    }

private:
    void wake() {
        const std::lock_guard lock{mutex_};
        woken_ = true;
        changed_.notify_all();
    }

    [[noreturn]] void run() noexcept {
        for (;;) {
            await_work();
            advance_all();
            const std::lock_guard lock{mutex_};
            ++rounds_ended_;
            changed_.notify_all();
        }
    }

    void await_work() {
        std::unique_lock lock{mutex_};
        const auto is_woken = [this] { return woken_; };
        if (reads_.empty()) {
            changed_.wait(lock, is_woken);
        } else {
            changed_.wait_until(lock, next_look_, is_woken);
        }
        changed_.wait(lock, [this] { return !stopping_; });
        woken_ = false;
        reads_.splice(reads_.end(), added_);
        ++rounds_started_;
    }

    void advance_all() noexcept {
        PendingRead::EmptyQueues empty;
        next_look_ = SteadyTime::max();
        for (auto read = reads_.begin(); read != reads_.end() && !stopping_;) {
            if (read->advance(empty)) {
                read = reads_.erase(read);
            } else {
                next_look_ = std::min(next_look_, read->next_look());
                ++read;
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::thread::id id_;
    std::list<PendingRead> added_;
    bool woken_ = false;
    std::atomic<bool> stopping_ = false;
    std::uint64_t rounds_started_ = 0;
    std::uint64_t rounds_ended_ = 0;

    // Only the thread itself uses these.
    std::list<PendingRead> reads_;
    SteadyTime next_look_;
};

/// Two, so that a slow handler does not hold up overlapped I/O.
struct ReadingThreads {
    ReadingThread for_handlers;
    ReadingThread for_overlapped;
};

platform::PerProcess<ReadingThreads> reading_threads;

void stop_reading_threads() {
    platform::set_cancellable(false);
    if (ReadingThreads* threads = reading_threads.existing()) {
        threads->for_handlers.stop();
        threads->for_overlapped.stop();
    }
}

ReadingThreads& started_reading_threads() {
    [[maybe_unused]] static const int registered = std::atexit(stop_reading_threads);
    return reading_threads.get();
}

}  // namespace

void read_async(std::shared_ptr<Handle> handle, ReadRequest request, Completion completion) {
    const std::shared_ptr<Engine> engine = handle->engine();
    const CallScope scope{*engine, request.remove ? Call::receive : Call::peek};
    handle->check_read(request);
    started_reading_threads().for_handlers.add(std::move(handle), std::move(request), std::move(completion),
                                               false);
}

std::optional<StoredMessage> read_or_pend(std::shared_ptr<Handle> handle, ReadRequest request,
                                          Completion completion) {
    const std::uint32_t timeout = std::exchange(request.timeout, 0);
    if (auto message = handle->read_stored(request)) return message;
    request.timeout = timeout;
    started_reading_threads().for_overlapped.add(std::move(handle), std::move(request), std::move(completion),
                                                 true);
    return std::nullopt;
}

void await_cancelled_reads() noexcept {
    if (ReadingThreads* threads = reading_threads.existing()) threads->for_overlapped.await_round();
}

void await_ready_reads() noexcept {
    if (ReadingThreads* threads = reading_threads.existing()) threads->for_handlers.await_round();
}

}  // namespace mqport::engine
