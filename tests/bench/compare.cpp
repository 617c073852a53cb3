// mqport beside its peers, as a Markdown table. tests/bench/run starts the servers.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <set>

#include "contenders.hpp"
#include "selection.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

using Trial = std::function<double(Seconds)>;
using MakeQueue = std::unique_ptr<Queue> (*)();

template <class Workload, class... Arguments>
Trial trial(MakeQueue make, Workload workload, Arguments... arguments) {
    return [=](Seconds duration) { return workload(*make(), duration, arguments...); };
}

struct Side {
    std::string name;
    Trial run;
    /// For mqport's figure over this side's.
    std::optional<double> goal = {};
    /// What must be started for it.
    std::string server = {};
};

struct Case {
    std::string name;
    std::string title;
    /// mqport comes first.
    std::vector<Side> sides;
    bool is_latency = false;
};

std::vector<Case> all_cases() {
    const auto one_by_one = [](MakeQueue make, int senders) { return trial(make, sending_rate, senders, 1); };
    const auto in_batches = [](MakeQueue make) { return trial(make, sending_rate, 1, batch_size); };
    return {
        {"memory",
         "In memory, one thread, send + receive",
         {{"mqport", trial(mqport_memory, alternating_rate)},
          {"ZeroMQ inproc", trial(zeromq_inproc, alternating_rate), 0.25}}},
        {"threads",
         "In memory, producer and consumer threads",
         {{"mqport", trial(mqport_memory, streaming_rate, Apart::threads)},
          {"ZeroMQ inproc", trial(zeromq_inproc, streaming_rate, Apart::threads), 0.5}}},
        {"express",
         "Default store, express, two processes",
         {{"mqport", trial(mqport_express, streaming_rate, Apart::processes)},
          {"RabbitMQ, one get at a time", trial(rabbitmq_get, streaming_rate, Apart::processes), 1.7,
           "rabbitmq"},
          {"RabbitMQ, prefetch 300",
           trial(rabbitmq_prefetch, streaming_rate, Apart::processes),
           {},
           "rabbitmq"},
          {"A bare SQLite table", trial(sqlite_express, streaming_rate, Apart::processes)}}},
        {"recoverable",
         "Recoverable send, 1 sender",
         {{"mqport", one_by_one(mqport_recoverable, 1)},
          {"write + fdatasync", plain_file_rate, 0.7},
          {"RabbitMQ with confirms", one_by_one(rabbitmq_confirmed, 1), 3, "rabbitmq"},
          {"Redis, appendfsync always", one_by_one(redis_list, 1), 1.5, "redis"},
          {"A bare SQLite table", one_by_one(sqlite_durable, 1)}}},
        {"recoverable8",
         "Recoverable send, 8 senders",
         {{"mqport", one_by_one(mqport_recoverable, 8)},
          {"RabbitMQ with confirms", one_by_one(rabbitmq_confirmed, 8), 3, "rabbitmq"},
          {"Redis, appendfsync always", one_by_one(redis_list, 8), 1.5, "redis"},
          {"A bare SQLite table", one_by_one(sqlite_durable, 8)}}},
        {"latency",
         "Send-to-receive latency across processes",
         {{"mqport", trial(mqport_express, median_latency)},
          {"RabbitMQ", trial(rabbitmq_push, median_latency), 0.7, "rabbitmq"}},
         true},
        {"transactions",
         "Transactions of 100 messages",
         {{"mqport", in_batches(mqport_transactional)},
          {"Single recoverable sends", one_by_one(mqport_recoverable, 1), 20},
          {"A bare SQLite table", in_batches(sqlite_in_batches)}}},
        {"tcp",
         "Exactly-once over TCP, batches of 100",
         {{"mqport", in_batches(mqport_over_tcp)},
          {"The same batches sent locally", in_batches(mqport_transactional), 0.4}}},
        {"postgres",
         "PostgreSQL store, durable send + receive",
         {{"mqport", trial(mqport_on_postgres, alternating_rate), {}, "postgres"},
          {"A bare SKIP LOCKED table", trial(postgres_table, alternating_rate), 0.6, "postgres"}}},
    };
}

/// Each side's figure in each round. The order turns, so that no side always follows the same one.
std::vector<Figures> run_rounds(const Case& subject, int rounds, Seconds duration) {
    std::vector<Figures> figures(subject.sides.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < figures.size(); ++turn) {
            const std::size_t side = (round + turn) % figures.size();
            // So that no side pays for writing out what the last one left.
            sync();
            figures[side].push_back(
                in_process([&] { return Figures{subject.sides[side].run(duration)}; }).at(0));
        }
    }
    return figures;
}

void print_rows(const Case& subject, const std::vector<Figures>& figures) {
    const auto cell = [&](std::size_t side) {
        return rounded(median(figures[side])) + (subject.is_latency ? " µs" : "/s");
    };
    if (figures.size() == 1) fmt::print("| {} | | {} | | | | | |\n", subject.title, cell(0));
    for (std::size_t side = 1; side < figures.size(); ++side) {
        const double ratio = median(figures[0]) / median(figures[side]);
        Figures by_round(figures[0].size());
        std::ranges::transform(figures[0], figures[side], by_round.begin(), std::divides{});
        std::ranges::sort(by_round);
        std::string verdict = "none |";
        if (const auto goal = subject.sides[side].goal) {
            const bool is_met = subject.is_latency ? ratio <= *goal : ratio >= *goal;
            verdict = fmt::format("{}{} | {}", *goal, subject.is_latency ? " or less" : "",
                                  is_met ? "met" : "missed");
        }
        fmt::print("| {} | {} | {} | {} | {} | {} to {} | {} |\n", subject.title, subject.sides[side].name,
                   cell(0), cell(side), rounded(ratio), rounded(by_round.front()), rounded(by_round.back()),
                   verdict);
    }
}

void print_servers(const std::vector<Case>& cases) {
    std::set<std::string> servers;
    for (const Case& subject : cases) {
        for (const Side& side : subject.sides)
            if (!side.server.empty() && servers.insert(side.server).second) fmt::print("{}\n", side.server);
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
    using namespace bench;
    int rounds = 5;
    double seconds = 1;
    bool is_alone = false, wants_servers = false;
    CLI::App app{"Measures mqport beside its peers."};
    app.add_option("--rounds", rounds, "Rounds of each case")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--seconds", seconds, "How long each side runs in a round")
        ->check(CLI::Range(0.001, 60.0))
        ->capture_default_str();
    app.add_flag("--alone", is_alone, "Run only mqport's side, as for a profile");
    app.add_flag("--servers", wants_servers, "Only print the servers that the cases need");
    std::vector<Case> cases = parse_selection(app, argc, argv, all_cases());
    if (is_alone) {
        for (Case& subject : cases) subject.sides.resize(1);
    }
    if (wants_servers) {
        print_servers(cases);
        return 0;
    }

    fmt::print("| Case | Against | mqport | The other | Ratio | By round | Goal | Result |\n");
    fmt::print("|---|---|--:|--:|--:|--:|--:|---|\n");
    return run_each(cases, [&](const Case& subject) {
        print_rows(subject, run_rounds(subject, rounds, Seconds{seconds}));
    });
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
