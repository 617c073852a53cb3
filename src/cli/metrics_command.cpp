#include <algorithm>
#include <array>

#include "../console/http.hpp"
#include "admin/admin.hpp"
#include "admin/watching.hpp"
#include "commands.hpp"
#include "engine/choice.hpp"
#include "message_classes.hpp"
#include "output.hpp"
#include "prometheus.hpp"
#include "queue_json.hpp"
#include "results.hpp"
#include "streams.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

using engine::QueueState;

constexpr std::array outgoing_states{QueueState::connected, QueueState::disconnected, QueueState::inactive,
                                     QueueState::on_hold, QueueState::waiting};

/// A queue's figures include its subqueues', which therefore have metrics of their own, so that a sum over
/// one metric counts each message once.
struct ContentMetrics {
    explicit ContentMetrics(const std::string& prefix)
        : messages{prefix + "messages",
                   "Messages held, including those that open transactions have received."},
          bytes{prefix + "bytes", "Bytes held, as quotas count them."},
          age{prefix + "oldest_message_age_seconds",
              "Time since the oldest message arrived, or 0 if there is none."},
          in{prefix + "messages_in_total", "Messages that have entered."},
          out{prefix + "messages_out_total", "Messages that have left, for any reason."} {}

    // Names that are not valid UTF-16 can look the same in UTF-8, and then share a series.
    void add(const MetricLabels& labels, const engine::QueueStatus& status) {
        messages.samples[labels] += status.message_count;
        bytes.samples[labels] += status.bytes;
        in.samples[labels] += status.total_in;
        out.samples[labels] += status.total_out;
        const auto waited = std::chrono::floor<std::chrono::seconds>(
            engine::age_of(status.oldest_arrival.value_or(status.as_of), status.as_of));
        age.samples[labels] = std::max(age.samples[labels], static_cast<std::uint64_t>(waited.count()));
    }

    Metric messages, bytes, age, in, out;
};

/// A deleted queue is known only by its direct name. Its discards stay in the series that its path began.
std::string queue_label(const admin::Queue& queue, const admin::Text& computer) {
    const admin::Text& name = queue.status.format_name;
    constexpr admin::TextView direct = u"DIRECT=OS:";
    if (queue.kind == admin::Kind::missing && name.starts_with(admin::Text{direct} + computer + u'\\'))
        return utf8_of(name.substr(direct.size()));
    return shown_name(queue.status);
}

std::vector<Metric> gather_metrics() {
    ContentMetrics queues{"mqport_queue_"};
    ContentMetrics subqueues{"mqport_subqueue_"};
    Metric journal_messages{"mqport_journal_messages", "Copies in a queue's journal."};
    Metric journal_bytes{"mqport_journal_bytes", "Bytes in a queue's journal."};
    Metric discards{"mqport_discards_total", "Messages discarded, whether or not a dead letter was kept."};
    Metric state{"mqport_outgoing_state",
                 "1 for the state that an outgoing queue is in, and 0 for the others."};
    Metric unacknowledged{"mqport_outgoing_unacknowledged_messages",
                          "Transactional messages that were transmitted and await an order acknowledgment."};
    Metric size{"mqport_store_size_bytes", "The size of the store's files, or of its tables and indexes."};

    const admin::Text computer = admin::settings().name;
    for (const admin::Queue& queue : admin::all_queues()) {
        const std::string name = queue_label(queue, computer);
        for (const admin::Discards& each : queue.discards)
            discards.samples[{{"queue", name}, {"cause", class_name(each.cause)}}] += each.count;
        if (queue.kind == admin::Kind::missing) continue;

        const MetricLabels labels{{"queue", name}};
        (queue.kind == admin::Kind::subqueue ? subqueues : queues).add(labels, queue.status);
        if (queue.properties) {
            journal_messages.samples[labels] += queue.status.journal_message_count;
            journal_bytes.samples[labels] += queue.status.journal_bytes;
        }
        if (queue.kind == admin::Kind::outgoing) {
            unacknowledged.samples[labels] += queue.status.unacknowledged;
            for (const QueueState each : outgoing_states)
                state.samples[{{"queue", name}, {"state", state_name(each)}}] +=
                    queue.status.state == each ? 1U : 0U;
        }
    }
    if (const auto bytes = admin::store_size()) size.samples[MetricLabels{}] = *bytes;

    std::vector<Metric> all;
    for (const ContentMetrics* each : {&queues, &subqueues})
        all.insert(all.end(), {each->messages, each->bytes, each->age, each->in, each->out});
    all.insert(all.end(), {journal_messages, journal_bytes, discards, state, unacknowledged, size});
    return all;
}

std::string metric_json_lines(const Metric& metric) {
    std::string lines;
    for (const auto& [labels, value] : metric.samples)
        lines += json_line({{"Name", metric.name}, {"Labels", labels}, {"Value", std::to_string(value)}});
    return lines;
}

console::HttpReply answer_scrape(const console::HttpRequest& request, const Invocation& given) {
    using console::HttpError;
    if (request.path != "/metrics") throw HttpError{404, "Only /metrics is served here."};
    request.require_reading_method();
    console::HttpReply reply{.type = "text/plain; version=0.0.4; charset=utf-8"};
    try {
        if (given.has("--store") && admin::would_create_store())
            throw std::runtime_error{"There is no store \"" + abridged(given.text("--store")) +
                                     "\". Check the name."};
        for (const Metric& metric : gather_metrics()) reply.body += prometheus_text(metric);
    } catch (const _com_error& error) {
        throw HttpError{503, printable(describe(error))};
    } catch (const std::exception& error) {
        throw HttpError{503, printable(error.what())};
    }
    return reply;
}

int serve_metrics(const Invocation& given) {
    const auto announce = [&](const console::Listening& listening) {
        const std::string url = listening.origin + "/metrics";
        given.json() ? print_json({{"Event", "listening"}, {"Url", url}}) : print(url + '\n');
    };
    console::serve_http(console::parse_listen_address(given.text("--listen"), std::nullopt), announce,
                        [&](const console::HttpRequest& request) { return answer_scrape(request, given); });
    return exit_success;
}

int show_metrics(const Invocation& given) {
    if (given.has("--listen")) return serve_metrics(given);
    std::string text;
    for (const Metric& metric : gather_metrics())
        text += given.json() ? metric_json_lines(metric) : prometheus_text(metric);
    print(text);
    return exit_success;
}

}  // namespace

Command metrics_command() {
    return {
        .name = "metrics",
        .summary = "Print the state of the queues and the store for Prometheus",
        .options = {{"--listen", "ADDRESS:PORT", "Serve them at /metrics, with no token, until Ctrl-C"}},
        .example =
            "mqport metrics > mqport.prom.new && mv mqport.prom.new mqport.prom\n"
            "mqport metrics --listen 127.0.0.1:9801",
        .run = show_metrics,
        // A server must not read a missing store as empty for ever. It looks again at each scrape.
        .needs_no_new_store = [](const Invocation& given) { return !given.has("--listen"); },
    };
}

}  // namespace mqport::cli
