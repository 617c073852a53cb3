// Work in another thread or process.
#pragma once

#include <semaphore.h>

#include <functional>
#include <future>

#include "measure.hpp"

namespace bench {

enum class Apart { threads, processes };

/// Starts `work` at once. The result throws if it failed. A process is killed if its result is dropped.
std::future<Figures> start(Apart apart, const std::function<Figures()>& work);

/// A process keeps the first store that it opens, so each measurement needs a new one.
inline Figures in_process(const std::function<Figures()>& work) {
    return start(Apart::processes, work).get();
}

/// Shared with the threads and processes that start after it is made.
class Semaphore {
public:
    explicit Semaphore(unsigned count = 0);
    Semaphore(const Semaphore&) = delete;
    Semaphore& operator=(const Semaphore&) = delete;
    ~Semaphore();

    void release(int count = 1);
    void acquire(int count = 1);
    bool try_acquire();

private:
    sem_t* semaphore_;
};

/// Keeps connecting and opening out of the timed part.
class StartingLine {
public:
    /// Called by each worker.
    Clock::time_point arrive() {
        ready_.release();
        go_.acquire();
        return Clock::now();
    }
    Clock::time_point start(int workers) {
        ready_.acquire(workers);
        const auto now = Clock::now();
        go_.release(workers);
        return now;
    }

private:
    Semaphore ready_, go_;
};

}  // namespace bench
