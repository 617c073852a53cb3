#include <fmt/core.h>

#include <boost/algorithm/string/split.hpp>

#include "admin/admin.hpp"
#include "admin/other_computers.hpp"
#include "commands.hpp"
#include "engine/passwords.hpp"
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

void change_computers(const Invocation& given) {
    const std::string entry = given.text("VALUE");
    const std::size_t sign = entry.find('=');
    const auto password = engine::find_password(entry);
    // The value is not repeated: what stands where the name should may be part of a password.
    if (sign == std::string::npos || entry.find_first_of(":/") < sign ||
        (password && password->begin <= sign + 1)) {
        throw UsageError{
            "The entry does not start with a computer's name and =. Give NAME=STORE, or NAME= to remove "
            "one."};
    }
    const admin::Text name = utf16_of(entry.substr(0, sign));
    const std::string store{trimmed(std::string_view{entry}.substr(sign + 1))};
    if (store.empty()) {
        admin::remove_other_computer(name);
    } else {
        admin::set_other_computer(name, store);
    }
}

Json computers_json(const Settings& now) {
    Json stores = Json::object();
    for (const engine::OtherComputer& each : now.computers)
        stores[utf8_of(each.name)] = engine::without_passwords(utf8_of(each.store));
    return stores;
}

using SettingLines = std::vector<std::string>;

SettingLines computers_lines(const Settings& now) {
    const Json stores = computers_json(now);
    SettingLines lines;
    for (const auto& entry : stores.items())
        lines.push_back(entry.key() + '=' + entry.value().get<std::string>());
    return lines;
}

struct Setting {
    const char* key;
    void (*change)(const Invocation&);
    SettingLines (*lines)(const Settings&);
    Json (*json)(const Settings&);
};

constexpr Setting all_settings[] = {
    {"computer-name",
     [](const Invocation& given) { admin::set_computer_name(utf16_of(given.text("VALUE"))); },
     [](const Settings& now) { return SettingLines{utf8_of(now.name)}; },
     [](const Settings& now) { return Json(utf8_of(now.name)); }},
    {"aliases", change_aliases, [](const Settings& now) { return SettingLines{joined(now.aliases, ",")}; },
     [](const Settings& now) { return json_array(now.aliases); }},
    {"quota", change_quota,
     [](const Settings& now) {
         return SettingLines{now.quota == engine::infinite ? "none" : std::to_string(now.quota)};
     },
     [](const Settings& now) { return Json(as_long(now.quota)); }},
    {"computers", change_computers, computers_lines, computers_json},
};

std::vector<std::string> setting_keys() {
    std::vector<std::string> keys;
    for (const Setting& setting : all_settings) keys.emplace_back(setting.key);
    return keys;
}

std::span<const Setting> settings_asked(const Invocation& given) {
    if (!given.has("KEY")) return all_settings;
    for (const Setting& setting : all_settings) {
        if (upper_case(setting.key) == upper_case(given.text("KEY"))) return {&setting, 1};
    }
    throw UsageError{
        fmt::format("There is no setting \"{}\". Use computer-name, aliases, quota or computers.",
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
        for (const std::string& line : setting.lines(now))
            rows.push_back(given.has("KEY") ? Row{line} : Row{setting.key, line});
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
        .arguments =
            {{"KEY", "computer-name, aliases, quota or computers", Argument::Count::optional, setting_keys},
             {"VALUE",
              "A name; names and addresses with commas between; KB or none; NAME=STORE, or NAME= to remove",
              Argument::Count::optional}},
        .example =
            "mqport config\nmqport config aliases oldserver,10.0.0.7\nmqport config quota 1048576\n"
            "mqport config computers warehouse=/srv/warehouse",
        .run = configure,
        .needs_no_new_store = [](const Invocation& given) { return !given.has("VALUE"); },
    };
}

}  // namespace mqport::cli
