// UnitOfWork in another thread or process.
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

private:
    sem_t* semaphore_;
};

}  // namespace bench
