// Looking at messages.
#include <fmt/format.h>

#include <boost/nowide/utf/utf.hpp>

#include "../cli/body.hpp"
#include "../cli/choice.hpp"
#include "../cli/message_classes.hpp"
#include "../cli/message_json.hpp"
#include "../cli/queues.hpp"
#include "../cli/text.hpp"
#include "admin/choice.hpp"
#include "answering.hpp"

namespace mqport::console {
namespace {

constexpr std::int64_t usual_page_length = 50;
constexpr std::int64_t longest_page = 500;
constexpr std::size_t most_text_shown = std::size_t{512} * 1024;
constexpr std::size_t most_bytes_shown = std::size_t{64} * 1024;

using Utf8 = boost::nowide::utf::utf_traits<char>;

std::int64_t whole_seconds(engine::Duration time) {
    return std::chrono::floor<std::chrono::seconds>(time).count();
}

Json message_row(const admin::Message& message, engine::Duration age) {
    return {{"LookupId", std::to_string(message.lookup_id)},
            {"Age", whole_seconds(age)},
            {"Label", cli::utf8_of(message.label)},
            {"ClassName", cli::class_name(message.message_class)},
            {"Priority", message.priority},
            {"BodyLength", message.body.size()},
            {"AbortCount", message.abort_count},
            {"BodyStart", cli::start_of_body(message)}};
}

Reply answer_messages(const Request& request) {
    std::vector<cli::Option> options = cli::choice_options();
    options.push_back(after_option);
    const cli::Invocation given = invocation_on_queue(request, options);
    const auto length =
        static_cast<std::size_t>(given.number("--count", 1, longest_page).value_or(usual_page_length));
    const engine::Choice choice = cli::read_choice(given);
    auto place = static_cast<std::uint64_t>(given.number("--after", 0, INT64_MAX).value_or(0));
    const auto queue = cli::open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);

    const Slice slice{request};
    Json rows = Json::array();
    Json next;
    std::uint64_t searched = 0;
    while (const auto sighting = admin::look_after(*queue, place, choice)) {
        if (rows.size() == length || (searched > 0 && slice.is_over())) {
            next = std::to_string(place);
            break;
        }
        ++searched;
        place = sighting->lookup_id;
        if (sighting->message) rows.push_back(message_row(*sighting->message, sighting->age));
    }
    return Json{{"Messages", std::move(rows)}, {"Next", std::move(next)}, {"Searched", searched}};
}

struct AskedMessage {
    admin::Message message;
    engine::Duration age;
};

AskedMessage peek_at_asked(const Request& request) {
    const cli::Invocation given = invocation_on_queue(request, cli::choice_options());
    const engine::Choice choice = cli::read_choice(given);
    if (!choice.lookup_id) throw cli::UsageError{"No message is named. Give its lookup-id."};
    const auto queue = cli::open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    auto sighting = admin::look_after(*queue, 0, choice);
    if (!sighting || !sighting->message) _com_raise_error(MQ_ERROR_MESSAGE_NOT_FOUND, nullptr);
    return {std::move(*sighting->message), sighting->age};
}

bool is_readable_utf8(std::string_view bytes) {
    for (const char *at = bytes.data(), *end = at + bytes.size(); at != end;) {
        const auto point = Utf8::decode(at, end);
        if (point == 0 || !boost::nowide::utf::is_valid_codepoint(point)) return false;
    }
    return true;
}

void add_start_of_body(Json& answer, const admin::Message& message) {
    std::optional<std::string> text = cli::body_as_text(message);
    if (!text && is_readable_utf8(message.body.view())) text = message.body.view();
    const bool is_cut = text && text->size() > most_text_shown;
    if (is_cut) {
        std::size_t end = most_text_shown;
        while (end > most_text_shown - Utf8::max_width && Utf8::is_trail((*text)[end])) --end;
        text->resize(end);
    }
    const std::span<const std::uint8_t> bytes = message.body;
    answer["Text"] = text ? Json(std::move(*text)) : Json();
    answer["IsTextCut"] = is_cut;
    answer["Bytes"] = cli::base64_of(bytes.first(std::min(bytes.size(), most_bytes_shown)));
    answer["AreBytesCut"] = bytes.size() > most_bytes_shown;
}

struct FlagInWords {
    std::uint8_t flag;
    const char* words;
};

std::string flags_in_words(std::uint8_t flags, std::initializer_list<FlagInWords> names) {
    std::vector<const char*> set;
    for (const auto& [flag, name] : names) {
        if ((flags & flag) != 0) set.push_back(name);
    }
    return set.empty() ? "none" : fmt::format("{}", fmt::join(set, "; "));
}

std::string time_left_in_words(std::uint32_t seconds) {
    return seconds >= engine::long_lived ? "no limit"
                                         : cli::age_text(std::chrono::seconds{seconds}) + " left";
}

Json properties_in_words(const admin::Message& message) {
    const cli::NamedClass* named = cli::class_numbered(static_cast<std::uint16_t>(message.message_class));
    return {
        {"MsgClass", cli::class_name(message.message_class) +
                         (named != nullptr ? fmt::format(": {}", named->sentence) : "")},
        {"Delivery", message.recoverable ? "recoverable" : "express"},
        {"Ack", flags_in_words(message.acknowledge, {{engine::ack::arrived, "on arrival"},
                                                     {engine::ack::received, "on receipt"},
                                                     {engine::ack::not_arrived, "if it does not arrive"},
                                                     {engine::ack::not_received, "if it is not received"}})},
        {"Journal",
         flags_in_words(message.journal, {{engine::journal::dead_letter, "a dead letter if it is discarded"},
                                          {engine::journal::copy, "a copy on the sender's computer"}})},
        {"MaxTimeToReachQueue", time_left_in_words(message.time_to_reach_queue)},
        {"MaxTimeToReceive", time_left_in_words(message.time_to_be_received)},
    };
}

Reply answer_message(const Request& request) {
    const auto [message, age] = peek_at_asked(request);
    Json properties = cli::json_of(message);
    for (const char* key : {"Body", "BodyEncoding"}) properties.erase(key);
    const std::uint32_t left = message.time_to_be_received;
    Json answer{{"Properties", std::move(properties)},
                {"Words", properties_in_words(message)},
                {"Age", whole_seconds(age)},
                {"TimeLeft", left >= engine::long_lived ? Json() : Json(left)}};
    add_start_of_body(answer, message);
    return answer;
}

Reply answer_body(const Request& request) {
    const admin::Message message = peek_at_asked(request).message;
    std::optional<std::string> text = cli::body_as_text(message);
    return Download{fmt::format("message-{}.{}", message.lookup_id, text ? "txt" : "bin"),
                    text ? std::move(*text) : std::string{message.body.view()}};
}

}  // namespace

std::vector<Route> message_routes() {
    return {{"messages", Method::get, answer_messages},
            {"message", Method::get, answer_message},
            {"body", Method::get, answer_body}};
}

}  // namespace mqport::console
