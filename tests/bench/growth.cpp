// What an operation costs at a tenth of a size and at all of it, as a Markdown table.
#include <unistd.h>

#include "client.hpp"
#include "growth_cases.hpp"
#include "selection.hpp"
#include "support/fresh_store.hpp"
#include "workers.hpp"

namespace bench {
namespace {

std::vector<GrowthCase> growth_cases() {
    std::vector<GrowthCase> cases;
    for (const auto group : {size_cases, stall_cases, destination_cases, waiting_cases})
        std::ranges::move(group(), std::back_inserter(cases));
    return cases;
}

void measure_into(std::vector<Figures>& columns, const GrowthCase& subject, int size) {
    const support::FreshStore store{"sqlite"};
    sync();
    const Figures figures = in_process([&] {
        use_store(store.location());
        return subject.run(size, store.location());
    });
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].push_back(figures.at(i));
}

void run_case(const GrowthCase& subject, int rounds, int shrink) {
    const int tenth = std::max(1, subject.full_size / shrink / 10);
    std::vector<Figures> small(subject.measures.size()), large(subject.measures.size());
    for (int round = 0; round < rounds; ++round) {
        measure_into(small, subject, tenth);
        measure_into(large, subject, 10 * tenth);
    }
    for (std::size_t i = 0; i < subject.measures.size(); ++i) {
        const double before = median(small[i]), after = median(large[i]);
        fmt::print("| {} {} | {} | {} | {} | {} |\n", 10 * tenth, subject.title, subject.measures[i],
                   rounded(before), rounded(after), rounded(after / before));
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
    using namespace bench;
    int rounds = 1, shrink = 1;
    bool wants_servers = false;
    CLI::App app{"Measures how costs grow. The deepest queue needs about 1.5 GB under TMPDIR."};
    app.add_option("--rounds", rounds, "Rounds of each case")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option("--shrink", shrink, "Divide every size by this")->check(CLI::Range(1, 1000000));
    app.add_flag("--servers", wants_servers, "Only print the servers that the cases need");
    const std::vector<GrowthCase> cases = parse_selection(app, argc, argv, growth_cases());
    if (wants_servers) {
        for (const GrowthCase& subject : cases)
            if (!subject.server.empty()) fmt::print("{}\n", subject.server);
        return 0;
    }

    fmt::print("| Full size | Measure | At a tenth | At full size | Ratio |\n|---|---|--:|--:|--:|\n");
    return run_each(cases, [&](const GrowthCase& subject) { run_case(subject, rounds, shrink); });
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
