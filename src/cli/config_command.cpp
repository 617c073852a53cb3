#include <fmt/core.h>

#include <boost/algorithm/string/split.hpp>

#include "admin/admin.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

using Settings = engine::ComputerSettings;

void change_aliases(const Invocation& given) {
    std::vector<std::string> words;
    constexpr std::string_view separators = ", \t\r\n";
    boost::split(words, given.text("VALUE"),
                 [&](char letter) { return separators.find(letter) != std::string_view::npos; });
    std::vector<admin::Text> aliases;
    for (const std::string& word : words) {
        if (!word.empty()) aliases.push_back(utf16_of(word));
    }
    admin::set_aliases(aliases);
}

void change_quota(const Invocation& given) {
    try {
        admin::set_quota(upper_case(given.text("VALUE")) == "NONE" ? engine::infinite
                                                                   : *given.limit("VALUE"));
    } catch (const UsageError&) {
        throw UsageError{fmt::format("\"{}\" is not a quota. Give a whole number of kilobytes, or none.",
                                     abridged(given.text("VALUE")))};
    }
}

struct Setting {
    const char* key;
    void (*change)(const Invocation&);
    std::string (*text)(const Settings&);
    Json (*json)(const Settings&);
};

constexpr Setting all_settings[] = {
    {"computer-name",
     [](const Invocation& given) { admin::set_computer_name(utf16_of(given.text("VALUE"))); },
     [](const Settings& now) { return utf8_of(now.name); },
     [](const Settings& now) { return Json(utf8_of(now.name)); }},
    {"aliases", change_aliases, [](const Settings& now) { return joined(now.aliases, ","); },
     [](const Settings& now) { return json_array(now.aliases); }},
    {"quota", change_quota,
     [](const Settings& now) { return now.quota == engine::infinite ? "none" : std::to_string(now.quota); },
     [](const Settings& now) { return Json(as_long(now.quota)); }},
};

std::span<const Setting> settings_asked(const Invocation& given) {
    if (!given.has("KEY")) return all_settings;
    for (const Setting& setting : all_settings) {
        if (upper_case(setting.key) == upper_case(given.text("KEY"))) return {&setting, 1};
    }
    throw UsageError{fmt::format("There is no setting \"{}\". Use computer-name, aliases or quota.",
                                 abridged(given.text("KEY")))};
}

int configure(const Invocation& given) {
    const std::span<const Setting> asked = settings_asked(given);
    if (given.has("VALUE")) asked.front().change(given);

    const Settings now = admin::settings();
    Json record;
    std::vector<Row> rows;
    for (const Setting& setting : asked) {
        record[setting.key] = setting.json(now);
        rows.push_back(given.has("KEY") ? Row{setting.text(now)} : Row{setting.key, setting.text(now)});
    }
    if (given.json()) {
        print_json(record);
    } else if (!given.has("VALUE")) {
        print_table(rows);
    }
    return exit_success;
}

}  // namespace

Command config_command() {
    return {
        .name = "config",
        .summary = "Show or change this computer's settings",
        .arguments = {{"KEY", "computer-name, aliases or quota", Argument::Count::optional},
                      {"VALUE", "A name; names and addresses with commas between; KB or none",
                       Argument::Count::optional}},
        .example = "mqport config\nmqport config aliases oldserver,10.0.0.7\nmqport config quota 1048576",
        .run = configure,
        .only_reads = [](const Invocation& given) { return !given.has("VALUE"); },
    };
}

}  // namespace mqport::cli
