// How memory, opening time and receive rate depend on a queue's depth: bench_depth [MESSAGES]
//
// The stores are made under TMPDIR, and need about 1.5 KB a message. Messages are express, since a flush for
// each would hide what depth costs. Every step is a process of its own, so none inherits a warm connection.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <functional>
#include <vector>

#include "../../samples/greetings.hpp"
#include "support/fresh_store.hpp"

namespace {

using Clock = std::chrono::steady_clock;
constexpr int shallow = 1000, batch = 1000, rounds = 31;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

void send(int count) {
    const IMSMQQueue3Ptr queue = open_greetings(MQ_SEND_ACCESS);
    IMSMQMessage3Ptr message;
    check(message.CreateInstance(CLSID_MSMQMessage));
    // 512 UTF-16 units are 1 KiB.
    check(message->put_Body(_variant_t(std::wstring(512, L'x').c_str())));
    for (int i = 0; i < count; ++i) check(message->Send(queue, &vtMissing));
}

void receive(const IMSMQQueue3Ptr& queue, int count) {
    _variant_t at_once(0L);
    for (int i = 0; i < count; ++i) {
        IMSMQMessage3Ptr message;
        check(queue->Receive(&vtMissing, &vtMissing, &vtMissing, &at_once, &vtMissing, &message));
        if (message == nullptr) check(MQ_ERROR_IO_TIMEOUT);
    }
}

/// From the process's first call until it has its first message.
double opening_milliseconds() {
    const auto start = Clock::now();
    receive(open_greetings(MQ_RECEIVE_ACCESS), 1);
    return 1000 * seconds_since(start);
}

/// The median of several batches. Each is sent first, untimed, so that the depth stays.
double receive_rate() {
    const IMSMQQueue3Ptr queue = open_greetings(MQ_RECEIVE_ACCESS);
    std::vector<double> rates;
    for (int round = 0; round < rounds; ++round) {
        send(batch);
        const auto start = Clock::now();
        receive(queue, batch);
        rates.push_back(batch / seconds_since(start));
    }
    std::ranges::sort(rates);
    return rates[rounds / 2];
}

/// Runs `step` in a child on this store, and returns its result.
double in_process(const std::string& store, const std::function<double()>& step) {
    std::array<int, 2> ends{};
    const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
    if (child < 0) throw std::system_error{errno, std::generic_category(), "cannot start a process"};
    double result = 0;
    if (child == 0) {
        setenv("MQPORT_STORE", store.c_str(), 1);
        const bool is_done = run_with_com([&] { result = step(); }) == 0;
        _exit(is_done && write(ends[1], &result, sizeof result) > 0 ? 0 : 1);
    }
    close(ends[1]);
    const bool has_result = read(ends[0], &result, sizeof result) == sizeof result;
    close(ends[0]);
    waitpid(child, nullptr, 0);
    if (!has_result) throw std::runtime_error{"a step failed"};
    return result;
}

/// Prints a row of the table, and returns the receive rate.
double measure(int depth) {
    const support::FreshStore store{"sqlite"};
    const double send_rate = in_process(store.location(), [&] {
        const auto start = Clock::now();
        send(depth);
        return depth / seconds_since(start);
    });
    // So that the system is not still writing the queue out while it is read.
    sync();
    const double opening = in_process(store.location(), opening_milliseconds);
    const double rate = in_process(store.location(), receive_rate);
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    const auto bytes = std::filesystem::file_size(store.location() + "/store.db");
    std::printf("%9d %9.0f %11.0f %8.1f %12.1f %9.1f\n", depth, send_rate, rate, opening,
                static_cast<double>(children.ru_maxrss) * 1024 / 1e6, static_cast<double>(bytes) / 1e6);
    return rate;
}

}  // namespace

int main(int argc, char** argv) try {
    int deep = 0;
    const std::string_view size = argc > 1 ? argv[1] : "1000000";
    if (argc > 2 || std::from_chars(size.begin(), size.end(), deep).ptr != size.end() || deep < shallow) {
        std::fprintf(stderr, "usage: bench_depth [MESSAGES, at least %d]\n", shallow);
        return 2;
    }
    std::puts("    depth   sends/s  receives/s  open ms  peak RSS MB  store MB");
    const double shallow_rate = measure(shallow);
    std::printf("Receive rate, deep over shallow: %.2f\n", measure(deep) / shallow_rate);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_depth: %s\n", error.what());
    return 1;
}
