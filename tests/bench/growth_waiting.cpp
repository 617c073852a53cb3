// What many blocked readers cost, with messages and without.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <thread>

#include "client.hpp"
#include "growth_cases.hpp"
#include "growth_tools.hpp"

namespace bench {
namespace {

/// The time to pass a message to a blocked reader and hear that it came, one message at a time.
double handover_microseconds(int readers, int queue_count, Apart apart) {
    std::vector<std::wstring> names(queue_count);
    for (int i = 0; i < queue_count; ++i) names[i] = create_queue(L"awaited" + std::to_wstring(i));
    Semaphore ready, received;
    std::vector<std::future<Figures>> workers(readers);
    for (int i = 0; i < readers; ++i) {
        workers[i] = start(apart, [&, i] {
            ComReceiver receiver{names[i % queue_count]};
            ready.release();
            Figures sequences;
            for (Stamp stamp; !stamp.is_final; received.release()) {
                stamp = verified(receiver.receive());
                sequences.push_back(static_cast<double>(stamp.sequence));
            }
            return sequences;
        });
    }
    std::vector<ComSender> senders(names.begin(), names.end());
    ready.acquire(readers);
    // Time for the last of them to block.
    std::this_thread::sleep_for(std::chrono::milliseconds{200});

    Bodies bodies;
    const auto hand_over = [&](bool is_final) {
        ComSender& sender = senders[bodies.count() % senders.size()];
        sender.send(bodies.next(is_final));
        received.acquire();
    };
    const double cost = typical_microseconds([&] { hand_over(false); }, 20);
    for (int i = 0; i < readers; ++i) hand_over(true);

    std::vector<int> copies(bodies.count());
    for (auto& worker : workers) {
        for (const double sequence : worker.get()) ++copies.at(static_cast<std::size_t>(sequence));
    }
    require(std::ranges::all_of(copies, [](int count) { return count == 1; }),
            "a message is lost or repeated");
    for (const std::wstring& name : names) check(queue_info(name)->Delete());
    return cost;
}

Figures readers(int size, const std::string& /*store*/) {
    Figures costs;
    for (const Apart apart : {Apart::processes, Apart::threads}) {
        for (const int queue_count : {1, size})
            costs.push_back(handover_microseconds(size, queue_count, apart));
    }
    return costs;
}

Seconds processor_time(const std::vector<pid_t>& processes) {
    Seconds total{};
    for (const pid_t process : processes) {
        clockid_t clock{};
        timespec used{};
        require(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0,
                "a reader has ended");
        total += std::chrono::seconds{used.tv_sec} + std::chrono::nanoseconds{used.tv_nsec};
    }
    return total;
}

/// Each process waits on a queue of its own, and gets a message only after the measurement.
Figures idle_waiters(int size, const std::string& /*store*/) {
    const auto name = [](int number) { return L"idle" + std::to_wstring(number); };
    std::array<int, 2> id_pipe{};
    require_call(pipe(id_pipe.data()) == 0, "pipe");
    Semaphore ready;
    std::vector<std::future<Figures>> workers(size);
    std::vector<pid_t> ids(size);
    for (int i = 0; i < size; ++i) {
        workers[i] = start(Apart::processes, [&] {
            ComReceiver receiver{create_queue(name(i))};
            const pid_t id = getpid();
            require_call(write(id_pipe[1], &id, sizeof id) == sizeof id, "write");
            ready.release();
            verified(receiver.receive());
            return Figures{};
        });
        ready.acquire();
        require_call(read(id_pipe[0], &ids[i], sizeof(pid_t)) == sizeof(pid_t), "read");
    }
    for (const int end : id_pipe) close(end);
    // Time for the work of starting to end.
    std::this_thread::sleep_for(std::chrono::seconds{1});

    const auto began = Clock::now();
    const Seconds before = processor_time(ids);
    std::this_thread::sleep_for(std::chrono::seconds{3});
    const Seconds used = processor_time(ids) - before;
    const double percent = 100 * used / since(began);

    Bodies bodies;
    for (int i = 0; i < size; ++i) {
        ComSender{local_queue(name(i))}.send(bodies.next());
        workers[i].get();
    }
    return {percent};
}

}  // namespace

std::vector<GrowthCase> waiting_cases() {
    return {
        {"readers",
         "blocked readers",
         200,
         readers,
         {"Hand over, processes on one queue, µs", "Hand over, a queue for each process, µs",
          "Hand over, threads on one queue, µs", "Hand over, a queue for each thread, µs"}},
        {"idle-waiters", "idle blocked processes", 400, idle_waiters, {"Processor time, % of a core"}},
    };
}

}  // namespace bench
