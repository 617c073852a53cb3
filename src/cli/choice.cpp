#include "choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "admin/choice.hpp"
#include "interruption.hpp"
#include "message_classes.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

struct AgeUnit {
    char letter;
    std::chrono::seconds length;
};
constexpr AgeUnit age_units[] = {{'d', std::chrono::days{1}},
                                 {'h', std::chrono::hours{1}},
                                 {'m', std::chrono::minutes{1}},
                                 {'s', std::chrono::seconds{1}}};

template <class Number>
std::optional<Number> decimal_or_hex(std::string_view text) {
    return upper_case(text).starts_with("0X") ? parse_integer<Number>(text.substr(2), 16)
                                              : parse_integer<Number>(text);
}

std::optional<engine::Duration> parse_chosen_age(std::string_view text) {
    for (const auto& [letter, length] : age_units) {
        if (!text.ends_with(letter) && !text.ends_with(upper_case({&letter, 1}))) continue;
        if (const auto count = parse_integer<std::uint32_t>(text.substr(0, text.size() - 1)))
            return *count * length;
    }
    return std::nullopt;
}

std::optional<engine::MessageClass> parse_chosen_class(std::string_view text) {
    const NamedClass* named = class_named(text);
    const auto number = named != nullptr ? named->number : decimal_or_hex<std::uint16_t>(text);
    return number ? std::optional{engine::MessageClass{*number}} : std::nullopt;
}

/// In base64, in hex, or as .NET writes it: GUID\number.
std::optional<engine::Id> parse_chosen_id(std::string_view text) {
    engine::Id id{};
    if (const std::size_t slash = text.find('\\'); slash != std::string_view::npos) {
        const admin::Text computer = utf16_of(text.substr(0, slash));
        const auto guid = admin::parse_braced(computer.starts_with(u'{') ? computer : u'{' + computer + u'}');
        const auto ordinal = parse_integer<std::uint32_t>(text.substr(slash + 1));
        if (!guid || !ordinal) return std::nullopt;
        std::ranges::copy(guid->bytes, id.begin());
        boost::endian::store_little_u32(&id[guid->bytes.size()], *ordinal);
    } else if (text.size() == 2 * id.size()) {
        for (std::size_t at = 0; at < id.size(); ++at) {
            const auto byte = parse_integer<std::uint8_t>(text.substr(2 * at, 2), 16);
            if (!byte) return std::nullopt;
            id[at] = *byte;
        }
    } else {
        const auto bytes = parse_base64(text);
        if (!bytes || bytes->size() != id.size()) return std::nullopt;
        std::ranges::copy(*bytes, id.begin());
    }
    return id;
}

template <class Value>
std::optional<Value> chosen_value(const Invocation& given, const char* option,
                                  std::optional<Value> (*parse)(std::string_view), const char* wanted) {
    if (!given.has(option)) return std::nullopt;
    const std::string text = given.text(option);
    const auto value = parse(trimmed(text));
    if (!value) throw UsageError{fmt::format("{} is \"{}\". Give {}.", option, abridged(text), wanted)};
    return value;
}

}  // namespace

std::vector<Option> choice_options() {
    // The conditions repeat only so that read_choice can refuse that.
    return {
        {"--label", "GLOB", "Only those whose whole label fits, with *, ? and [a-z]", true},
        {"--contains", "TEXT", "Only those with this text in the body", true},
        {"--older-than", "AGE", "Only those that arrived this long ago: 90s, 15m, 2h or 7d", true},
        {"--class", "NAME", "Only those of this class, such as NACK_RECEIVE_TIMEOUT", true, all_class_names},
        {"--id", "ID", "Only the one with this Id", true},
        {"--lookup-id", "NUMBER", "Only the one with this LookupId", true},
        {"--count", "N", "Up to this many messages"}};
}

engine::Choice read_choice(const Invocation& given) {
    for (const Option& option : choice_options()) {
        // To drop one in silence would choose more messages than were meant.
        if (option.repeats && given.texts(option.name).size() > 1)
            throw UsageError{fmt::format("{} is there more than once. Give just one.", option.name)};
    }
    engine::Choice choice;
    if (given.has("--label")) choice.label = utf16_of(given.text("--label"));
    if (given.has("--contains")) {
        choice.contains = utf16_of(given.text("--contains"));
        if (choice.contains->empty())
            throw UsageError{"--contains is empty, which would choose every message. Give some text."};
    }
    choice.older_than = chosen_value(given, "--older-than", parse_chosen_age,
                                     "a whole number and its unit, such as 90s, 15m, 2h or 7d");
    choice.message_class =
        chosen_value(given, "--class", parse_chosen_class,
                     "a class's name or number, such as NORMAL, NACK_RECEIVE_TIMEOUT or 0xC002");
    choice.id = chosen_value(
        given, "--id", parse_chosen_id,
        "a message's Id: its 20 bytes in base64, as --json shows them, or in hex, or GUID\\number");
    choice.lookup_id = chosen_value(given, "--lookup-id", decimal_or_hex<std::uint64_t>,
                                    "a message's LookupId, which peek --table shows");
    if (const auto count = given.number("--count", 1, INT64_MAX))
        choice.count = static_cast<std::uint64_t>(*count);
    return choice;
}

std::optional<admin::Message> peek_chosen(IMSMQQueue4& queue, std::uint64_t after,
                                          const engine::Choice& choice) {
    while (auto sighting = admin::look_after(queue, after, choice)) {
        throw_if_interrupted();
        if (sighting->message) return std::move(sighting->message);
        after = sighting->lookup_id;
    }
    return std::nullopt;
}

std::string age_text(engine::Duration age) {
    const auto* unit = std::find_if(std::begin(age_units), std::end(age_units) - 1,
                                    [&](const AgeUnit& each) { return age >= 2 * each.length; });
    return fmt::format("{}{}", age / unit->length, unit->letter);
}

}  // namespace mqport::cli
