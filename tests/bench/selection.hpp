// Choosing cases by name, and running them. A case has a `name` and a `title`.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace bench {

/// Parses the command line, and keeps the cases that it names. Exits after help or a usage error.
template <class Case>
std::vector<Case> parse_selection(CLI::App& app, int argc, char** argv, std::vector<Case> cases) {
    std::vector<std::string> known(cases.size()), chosen;
    std::ranges::transform(cases, known.begin(), &Case::name);
    app.add_option("cases", chosen, "By default, all")->check(CLI::IsMember(known));
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::exit(app.exit(error) == 0 ? 0 : 2);
    }
    if (!chosen.empty())
        std::erase_if(cases,
                      [&](const Case& subject) { return std::ranges::count(chosen, subject.name) == 0; });
    return cases;
}

/// Goes on past a case that fails, and returns the exit status.
template <class Case, class Run>
int run_each(const std::vector<Case>& cases, Run run) {
    int status = 0;
    for (const Case& subject : cases) {
        std::fflush(stdout);
        try {
            run(subject);
        } catch (const std::exception& error) {
            fmt::print("| {} | **Failed**: {} |\n", subject.title, error.what());
            status = 1;
        }
    }
    return status;
}

}  // namespace bench
