#include <fmt/core.h>

#include <map>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "interruption.hpp"
#include "output.hpp"
#include "queue_json.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// Messages a second, between one look at a queue and the next.
class RateMeter {
public:
    struct Rates {
        std::optional<double> in, out;
    };

    /// Empty at the first look, and if the queue has been made again since the last.
    [[nodiscard]] Rates rates_of(const engine::QueueStatus& now) const {
        const auto found = last_.find(now.format_name);
        if (found == last_.end()) return {};
        const engine::QueueStatus& then = found->second;
        if (now.as_of <= then.as_of || now.total_in < then.total_in || now.total_out < then.total_out)
            return {};
        const double seconds = std::chrono::duration<double>{now.as_of - then.as_of}.count();
        return {static_cast<double>(now.total_in - then.total_in) / seconds,
                static_cast<double>(now.total_out - then.total_out) / seconds};
    }

    void remember(const std::vector<admin::Queue>& queues) {
        last_.clear();
        for (const admin::Queue& queue : queues) last_[queue.status.format_name] = queue.status;
    }

private:
    std::map<engine::Text, engine::QueueStatus> last_;
};

std::string rate_cell(std::optional<double> rate) { return rate ? fmt::format("{:.1f}", *rate) : ""; }

/// With a meter, it shows rates too. `preface` is printed just before the tables.
void print_listing(const Invocation& given, RateMeter* meter = nullptr, std::string_view preface = {}) {
    std::vector<Row> rows{{"QUEUE", "KIND", "MESSAGES", "TRANSACTIONAL", "OLDEST", "IN", "OUT", "LABEL"}};
    if (meter != nullptr) rows[0].insert(rows[0].end() - 1, {"IN/S", "OUT/S"});
    std::string lines;
    const std::vector<admin::Queue> queues = admin::all_queues();
    for (const admin::Queue& queue : queues) {
        if (queue.kind == admin::Kind::missing) continue;
        const engine::QueueStatus& status = queue.status;
        const auto& transactional = status.transactional;
        Json record = listing_of(queue);
        Row row{shown_name(status),
                kind_name(queue.kind),
                std::to_string(status.message_count),
                transactional ? (*transactional ? "yes" : "no") : "",
                age_cell(oldest_age_of(status)),
                std::to_string(status.total_in),
                std::to_string(status.total_out)};
        if (meter != nullptr) {
            const RateMeter::Rates rates = meter->rates_of(status);
            record["InPerSecond"] = number_or_null(rates.in);
            record["OutPerSecond"] = number_or_null(rates.out);
            row.insert(row.end(), {rate_cell(rates.in), rate_cell(rates.out)});
        }
        row.push_back(queue.properties ? utf8_of(queue.properties->label) : "");
        lines += json_line(record);
        rows.push_back(std::move(row));
    }
    if (meter != nullptr) meter->remember(queues);
    std::vector<Row> lists{{}, {"DISTRIBUTION LIST", "MEMBERS"}};
    for (const engine::DistributionList& list : admin::distribution_lists()) {
        const std::string name = utf8_of(list.format_name);
        lines += json_line({{"PathName", nullptr},
                            {"FormatName", name},
                            {"Kind", "list"},
                            {"Members", json_array(list.members)}});
        lists.push_back({name, joined(list.members, ",")});
    }

    if (given.json()) {
        print(lines);
    } else {
        print(preface);
        print_table(rows);
        if (lists.size() > 2) print_table(lists);
    }
}

int list_queues(const Invocation& given) {
    if (!given.has("--watch")) {
        print_listing(given);
        return exit_success;
    }
    // ECMA-48: cursor to the top, and erase from there on.
    constexpr std::string_view clear_screen = "\x1B[H\x1B[J";
    const bool redraws = platform::Stream::standard_output().is_terminal();
    RateMeter meter;
    for (std::string_view between;; between = "\n") {
        print_listing(given, &meter, redraws ? clear_screen : between);
        sleep_unless_interrupted(std::chrono::seconds{1});
    }
}

}  // namespace

Command list_command() {
    return {
        .name = "list",
        .summary = "List the local, system and outgoing queues, and the distribution lists",
        .options = {{"--watch", nullptr,
                     "Redraw every second, with messages a second in and out, until Ctrl-C"}},
        .example = "mqport list\nmqport list --watch",
        .run = list_queues,
        .needs_no_new_store = [](const Invocation& given) { return !given.has("--watch"); },
    };
}

}  // namespace mqport::cli
