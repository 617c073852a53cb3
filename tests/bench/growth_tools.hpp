// What the growth cases share.
#pragma once

#include "body.hpp"
#include "queue.hpp"
#include "workers.hpp"

namespace bench {

constexpr int samples = 31;

/// The median over several runs of `operation`, so that one stall does not decide it.
template <class Operation>
double typical_microseconds(Operation operation, int sample_size = 100) {
    Figures costs(samples);
    for (double& cost : costs) {
        cost = microseconds_each(sample_size, [&] {
            for (int i = 0; i < sample_size; ++i) operation();
        });
    }
    return median(costs);
}

/// These return microseconds for each message.
double send_many(Sender& sender, Bodies& bodies, int count);
double receive_many(Receiver& receiver, Checker& checker, int count);

/// The size of a default store's database once all its logs are in it. This process must not have it open.
double stored_bytes(const std::string& store);

/// Another process, which sends and receives on a queue of its own every 10 ms.
class Bystander {
public:
    /// The title of the figure that finish() returns.
    static constexpr const char* measure = "A bystander's longest wait, ms";

    /// Returns once it is at work.
    Bystander();
    /// Its slowest send and receive. It goes on for a second first, since a job may leave work for later.
    double finish();

private:
    Figures run();

    Semaphore ready_, stop_;
    std::future<Figures> process_;
};

}  // namespace bench
