#include "workloads.hpp"

#include <thread>

#include "body.hpp"
#include "contenders.hpp"

namespace bench {

double alternating_rate(Queue& queue, Seconds duration) {
    const auto receiver = queue.receiver();
    const auto sender = queue.sender();
    Bodies bodies;
    Checker checker;
    const auto run_batch = [&] {
        for (int i = 0; i < batch_size; ++i) {
            sender->send(bodies.next());
            checker.check(receiver->receive());
        }
    };
    // The first calls prepare statements and fill caches.
    run_batch();
    const auto began = Clock::now();
    do run_batch();
    while (since(began) < duration);
    return rate_since(began, bodies.count() - batch_size);
}

double streaming_rate(Queue& queue, Seconds duration, Apart apart) {
    // Otherwise a fast producer would turn this into a test of a deep queue.
    Semaphore batches_ahead{20};
    StartingLine line;
    auto producer = start(apart, [&] {
        const auto sender = queue.sender();
        Bodies bodies;
        const auto began = line.arrive();
        for (bool is_final = false; !is_final;) {
            batches_ahead.acquire();
            is_final = since(began) >= duration;
            for (int i = 0; i < batch_size; ++i) sender->send(bodies.next(is_final));
        }
        return Figures{};
    });

    const auto receiver = queue.receiver();
    Checker checker;
    Stamp last;
    const auto began = line.start(1);
    while (!last.is_final) {
        for (int i = 0; i < batch_size; ++i) last = checker.check(receiver->receive());
        batches_ahead.release();
    }
    const double rate = rate_since(began, last.sequence + 1);
    producer.get();
    return rate;
}

double sending_rate(Queue& queue, Seconds duration, int senders, int step) {
    StartingLine line;
    Semaphore finished;
    std::vector<std::future<Figures>> workers(senders);
    for (int number = 0; number < senders; ++number) {
        workers[number] = start(Apart::processes, [&] {
            const auto sender = queue.sender();
            Bodies bodies(number);
            const auto began = line.arrive();
            do {
                for (int i = 0; i < step; ++i) sender->send(bodies.next());
            } while (since(began) < duration);
            finished.release();
            return Figures{static_cast<double>(bodies.count())};
        });
    }
    const auto began = line.start(senders);
    finished.acquire(senders);
    Seconds elapsed = since(began);

    std::uint64_t count = 0;
    for (auto& worker : workers) count += static_cast<std::uint64_t>(worker.get().at(0));
    if (queue.await_arrival(count)) elapsed = since(began);

    const auto auditor = queue.auditor();
    Checker checker{senders};
    for (std::uint64_t i = 0; i < count; ++i) checker.check(auditor->receive());
    return static_cast<double>(count) / elapsed.count();
}

double working_rate(Queue& queue, Seconds duration) {
    Bodies bodies;
    {
        const auto stocker = queue.sender();
        for (int i = 0; i < batch_size; ++i) stocker->send(bodies.next());
    }
    const Worker worker = queue.worker();
    Checker checker;
    const auto began = Clock::now();
    do {
        checker.check(worker.receiver->receive());
        worker.sender->send(bodies.next());
    } while (since(began) < duration);
    return rate_since(began, bodies.count() - batch_size);
}

double crowded_rate(Queue& queue, Seconds duration, int processes) {
    // A process gets the others' messages too, so only the sum of all their numbers can be checked.
    const auto number_of = [&](const Stamp& stamp) {
        return static_cast<double>(stamp.sequence * processes + stamp.sender + 1);
    };
    StartingLine line;
    Semaphore finished, may_exit;
    std::vector<std::future<Figures>> workers(processes);
    for (int number = 0; number < processes; ++number) {
        workers[number] = start(Apart::processes, [&] {
            const auto sender = queue.sender();
            const auto receiver = queue.receiver();
            Bodies bodies(number);
            double balance = 0;
            const auto began = line.arrive();
            do {
                balance += number_of({bodies.count(), static_cast<std::uint32_t>(number)});
                sender->send(bodies.next());
                balance -= number_of(verified(receiver->receive()));
            } while (since(began) < duration);
            finished.release();
            // So that closing and exiting do not slow those that are still timed.
            may_exit.acquire();
            return Figures{static_cast<double>(bodies.count()), balance};
        });
    }
    const auto began = line.start(processes);
    finished.acquire(processes);
    const Seconds elapsed = since(began);
    may_exit.release(processes);

    double count = 0, balance = 0;
    for (auto& worker : workers) {
        const Figures figures = worker.get();
        count += figures.at(0);
        balance += figures.at(1);
    }
    require(balance == 0, "a message is lost or repeated");
    return count / elapsed.count();
}

double median_latency(Queue& queue, Seconds duration) {
    StartingLine line;
    Semaphore received;
    auto producer = start(Apart::processes, [&] {
        const auto sender = queue.sender();
        Bodies bodies;
        const auto began = line.arrive();
        for (bool is_final = false; !is_final;) {
            // Time for the receiver to block again.
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
            is_final = since(began) >= duration;
            sender->send(bodies.next(is_final, Clock::now()));
            received.acquire();
        }
        return Figures{};
    });

    const auto receiver = queue.receiver();
    Checker checker;
    Figures delays;
    line.start(1);
    for (Stamp stamp; !stamp.is_final; received.release()) {
        stamp = checker.check(receiver->receive());
        delays.push_back(1e6 * since(stamp.sent).count());
    }
    producer.get();
    return median(delays);
}

}  // namespace bench
