// mqport beside its peers, as a Markdown table. tests/bench/run starts the servers.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "compare_cases.hpp"
#include "selection.hpp"
#include "workers.hpp"

namespace bench {
namespace {

/// What a process may hold, whatever the depth of its queue.
constexpr double goal_megabytes = 50;

struct Results {
    /// Each side's figure in each round.
    std::vector<Figures> figures;
    /// Of any process on mqport's side.
    double peak_megabytes = 0;
};

/// The order turns, so that no side always follows the same one.
Results run_rounds(const Case& subject, int rounds, Seconds duration) {
    Results results{std::vector<Figures>(subject.sides.size())};
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < subject.sides.size(); ++turn) {
            const std::size_t side = (round + turn) % subject.sides.size();
            // So that no side pays for writing out what the last one left.
            sync();
            const Figures measured = in_process([&] {
                return Figures{subject.sides[side].run(duration), peak_megabytes()};
            });
            results.figures[side].push_back(measured.at(0));
            if (side == 0) results.peak_megabytes = std::max(results.peak_megabytes, measured.at(1));
        }
    }
    return results;
}

void print_memory_row(const Case& subject, double megabytes) {
    fmt::print("| {} | Peak memory of a process | {} MB | | | | {} MB or less | {} |\n", subject.title,
               rounded(megabytes), goal_megabytes, megabytes <= goal_megabytes ? "met" : "missed");
}

void print_rows(const Case& subject, const std::vector<Figures>& figures) {
    const bool is_latency = subject.kind == Kind::latency;
    const auto cell = [&](std::size_t side) {
        return rounded(median(figures[side])) + (is_latency ? " µs" : "/s");
    };
    if (figures.size() == 1) fmt::print("| {} | | {} | | | | | |\n", subject.title, cell(0));
    for (std::size_t side = 1; side < figures.size(); ++side) {
        const double ratio = median(figures[0]) / median(figures[side]);
        Figures by_round(figures[0].size());
        std::ranges::transform(figures[0], figures[side], by_round.begin(), std::divides{});
        std::ranges::sort(by_round);
        std::string verdict = "none |";
        if (const auto goal = subject.sides[side].goal) {
            const bool is_met = is_latency ? ratio <= *goal : ratio >= *goal;
            verdict =
                fmt::format("{}{} | {}", *goal, is_latency ? " or less" : "", is_met ? "met" : "missed");
        }
        fmt::print("| {} | {} | {} | {} | {} | {} to {} | {} |\n", subject.title, subject.sides[side].name,
                   cell(0), cell(side), rounded(ratio), rounded(by_round.front()), rounded(by_round.back()),
                   verdict);
    }
}

void print_servers(const std::vector<Case>& cases) {
    for (const Case& subject : cases) {
        for (const Side& side : subject.sides)
            if (!side.server.empty()) fmt::print("{}\n", side.server);
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
    using namespace bench;
    int rounds = 3, depth = 1'000'000;
    double seconds = 3;
    bool is_alone = false, wants_servers = false;
    CLI::App app{"Measures mqport beside its peers."};
    app.add_option("--rounds", rounds, "Rounds of each case")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--seconds", seconds, "How long each side runs in a round")
        ->check(CLI::Range(0.001, 60.0))
        ->capture_default_str();
    app.add_option("--backlog", depth, "Messages in the backlog, at about 1.4 KB each under TMPDIR")
        ->check(CLI::Range(Backlog::least_depth, 100'000'000))
        ->capture_default_str();
    app.add_flag("--alone", is_alone, "Run only mqport's side, as for a profile");
    app.add_flag("--servers", wants_servers, "Only print the servers that the cases need");
    Backlog backlog;
    std::vector<Case> cases = parse_selection(app, argc, argv, compare_cases(backlog));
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
        const bool has_backlog = subject.kind == Kind::rate_with_backlog;
        if (has_backlog) backlog.fill_once(depth);
        const Results results = run_rounds(subject, rounds, Seconds{seconds});
        print_rows(subject, results.figures);
        if (has_backlog) print_memory_row(subject, results.peak_megabytes);
    });
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
