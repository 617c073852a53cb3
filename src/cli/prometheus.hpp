// Prometheus's text exposition format, version 0.0.4.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace mqport::cli {

/// Names to values, which may be any UTF-8.
using MetricLabels = std::map<std::string, std::string>;

struct Metric {
    /// A counter's ends in _total. The rest are gauges.
    std::string name;
    const char* help;
    /// A map, since Prometheus takes only one sample of a series.
    std::map<MetricLabels, std::uint64_t> samples = {};
};

inline std::string quoted_label_value(std::string_view value) {
    std::string quoted = "\"";
    for (const char each : value) {
        if (each == '\\' || each == '"' || each == '\n') quoted += '\\';
        quoted += each == '\n' ? 'n' : each;
    }
    return quoted + '"';
}

/// Empty if it has no samples.
inline std::string prometheus_text(const Metric& metric) {
    if (metric.samples.empty()) return {};
    std::string text = "# HELP " + metric.name + ' ' + metric.help + "\n# TYPE " + metric.name +
                       (metric.name.ends_with("_total") ? " counter\n" : " gauge\n");
    for (const auto& [labels, value] : metric.samples) {
        text += metric.name;
        const char* separator = "{";
        for (const auto& [name, label] : labels) {
            text.append(separator).append(name).append("=").append(quoted_label_value(label));
            separator = ",";
        }
        text.append(labels.empty() ? " " : "} ").append(std::to_string(value)).append("\n");
    }
    return text;
}

}  // namespace mqport::cli
