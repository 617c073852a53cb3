#include "message_json.hpp"

#include <fmt/core.h>

#include <boost/endian/conversion.hpp>

#include "admin/choice.hpp"
#include "bad_record.hpp"
#include "body.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// Every property that a sender can set, but the body, by its name in MSMQMessage.
template <class Message, class Visit>
void for_each_property(Message& message, Visit visit) {
    visit("Label", message.label);
    visit("Priority", message.priority);
    visit("Delivery", message.recoverable);
    visit("MsgClass", message.message_class);
    visit("AppSpecific", message.app_specific);
    visit("CorrelationId", message.correlation_id);
    visit("MaxTimeToReachQueue", message.time_to_reach_queue);
    visit("MaxTimeToReceive", message.time_to_be_received);
    visit("Ack", message.acknowledge);
    visit("Journal", message.journal);
    visit("Trace", message.trace);
    visit("AdminQueueInfo", message.admin_queue);
    visit("ResponseQueueInfo", message.response_queue);
    visit("ResponseDestination", message.response_destination);
    visit("DeadLetterQueue", message.dead_letter_queue);
    visit("Extension", message.extension);
    visit("PrivLevel", message.privacy_level);
    visit("AuthLevel", message.authentication_level);
    visit("HashAlgorithm", message.hash_algorithm);
    visit("EncryptAlgorithm", message.encryption_algorithm);
    visit("SenderIdType", message.sender_id_type);
    visit("SenderId", message.sender_id);
    visit("SenderCertificate", message.sender_certificate);
    visit("ConnectorTypeGuid", message.connector_type);
    visit("Signature", message.signature);
    visit("DestinationSymmetricKey", message.symmetric_key);
    visit("AuthenticationProviderType", message.provider_type);
    visit("AuthenticationProviderName", message.provider_name);
}

Json encoded(std::uint32_t number) { return as_long(number); }
Json encoded(engine::MessageClass number) { return static_cast<std::uint16_t>(number); }
Json encoded(admin::TextView text) { return text_or_null(text); }
Json encoded(std::span<const std::uint8_t> bytes) { return base64_of(bytes); }
Json encoded(const engine::Guid& guid) { return utf8_of(admin::braced_text(guid)); }
Json encoded(engine::TimePoint time) { return time_text(std::chrono::floor<std::chrono::seconds>(time)); }

void add_read_only_properties(Json& record, const admin::Message& message) {
    record["BodyLength"] = message.body.size();
    record["Id"] = encoded(message.id);
    record["LookupId"] = std::to_string(message.lookup_id);
    record["SentTime"] = encoded(message.sent_time);
    record["ArrivedTime"] = encoded(message.arrived_time);
    record["DestinationQueueInfo"] = encoded(message.destination_queue);
    record["TransactionId"] = message.transactional ? encoded(message.transaction_id) : Json();
    record["IsFirstInTransaction"] = message.first_in_transaction;
    record["IsLastInTransaction"] = message.last_in_transaction;
    record["AbortCount"] = message.abort_count;
    record["MoveCount"] = message.move_count;
    record["SourceMachineGuid"] = utf8_of(admin::source_computer(message));
}

/// The key is true for a body of that form, and otherwise absent.
struct BodyFormKey {
    const char* key;
    engine::BodyForm form;
};
constexpr BodyFormKey body_form_keys[]{{"BodyIsRaw", engine::BodyForm::raw},
                                       {"BodyIsUtf16", engine::BodyForm::utf16},
                                       {"BodyHasSplitPairs", engine::BodyForm::split_pairs}};

/// From each key in upper case to its usual spelling.
const std::map<std::string, std::string>& known_keys() {
    static const auto keys = [] {
        Json sample = json_of({});
        for (const char* rare : {"BodyEncoding", "LabelBase64"}) sample[rare] = nullptr;
        for (const auto& [key, form] : body_form_keys) sample[key] = nullptr;
        std::map<std::string, std::string> spellings;
        for (const auto& item : sample.items()) spellings[upper_case(item.key())] = item.key();
        return spellings;
    }();
    return keys;
}

/// A record is flat and has few keys, so anything else is refused before it can take time or memory.
Json parse_record(std::string_view line) {
    // The parser would take a null for the end.
    if (line.find('\0') != std::string_view::npos)
        throw BadRecord{"it has a null byte, as UTF-16 text has. Save the file as UTF-8."};
    if (!line.starts_with('{')) {
        throw BadRecord{
            fmt::format("\"{}\" is not a JSON object. Write one object on each line.", abridged(line))};
    }
    Json record = Json::object();
    std::string key;
    const auto keep = [&](int depth, Json::parse_event_t event, Json& parsed) {
        if (event == Json::parse_event_t::key) {
            const auto& written = parsed.get_ref<const std::string&>();
            const auto known = known_keys().find(upper_case(written));
            if (known == known_keys().end()) {
                throw BadRecord{fmt::format(
                    "a message has no property \"{}\". Use the keys that export writes.", abridged(written))};
            }
            key = known->second;
            if (record.contains(key)) throw BadRecord{key + " is there twice. Remove one."};
        } else if (event == Json::parse_event_t::value) {
            record[key] = std::move(parsed);
            return false;
        } else if (depth > 0) {
            throw BadRecord{key + " is an object or an array. Write it as a string."};
        }
        return true;
    };
    try {
        std::ignore = Json::parse(line, keep);
    } catch (const Json::exception& error) {
        // Its sentence starts with the library's number for the error, and with "line 1".
        const std::string_view sentence = error.what();
        const std::size_t column = sentence.find("column ");
        const std::size_t start = column != std::string_view::npos ? column : sentence.find("] ") + 2;
        throw BadRecord{fmt::format(
            "it is not JSON in UTF-8 ({}). Write one whole object on each line, and end it with a line feed.",
            abridged(sentence.substr(start)))};
    }
    return record;
}

class RecordReader {
public:
    explicit RecordReader(const Json& record) : record_{record} {}

    [[nodiscard]] const Json& operator[](const char* key) const {
        static const Json absent;
        const auto found = record_.find(key);
        return found != record_.end() ? *found : absent;
    }

    template <class Field>
    void operator()(const char* key, Field& field) const {
        if (!(*this)[key].is_null()) read(key, field);
    }

    [[noreturn]] void refuse(const char* key, std::string_view wanted) const {
        throw BadRecord{fmt::format("{} is {}. Give {}.", key, abridged((*this)[key].dump()), wanted)};
    }

private:
    [[nodiscard]] std::int64_t integer(const char* key, std::int64_t lowest, std::int64_t highest) const {
        const Json& value = (*this)[key];
        if (!is_whole_number(value) || value.get<double>() < static_cast<double>(lowest) ||
            value.get<double>() > static_cast<double>(highest)) {
            refuse(key, highest == 1 ? "0 or 1" : "a whole number within the property's range");
        }
        return value.get<std::int64_t>();
    }
    [[nodiscard]] const std::string& string(const char* key) const {
        if (!(*this)[key].is_string()) refuse(key, "a string");
        return (*this)[key].get_ref<const std::string&>();
    }

    void read(const char* key, bool& flag) const {
        flag = (*this)[key].is_boolean() ? (*this)[key].get<bool>() : integer(key, 0, 1) == 1;
    }
    void read(const char* key, std::uint8_t& number) const {
        number = static_cast<std::uint8_t>(integer(key, 0, UINT8_MAX));
    }
    void read(const char* key, std::uint32_t& number) const {
        number = static_cast<std::uint32_t>(integer(key, INT32_MIN, UINT32_MAX));
    }
    void read(const char* key, std::optional<std::uint32_t>& number) const { read(key, number.emplace()); }
    void read(const char* key, engine::MessageClass& number) const {
        number = static_cast<engine::MessageClass>(integer(key, 0, UINT16_MAX));
    }
    void read(const char* key, admin::Text& text) const { text = utf16_of(string(key)); }
    void read(const char* key, engine::SharedBytes& shared) const {
        engine::Bytes bytes;
        read(key, bytes);
        shared = bytes;
    }
    void read(const char* key, engine::Bytes& bytes) const {
        auto decoded = parse_base64(string(key));
        if (!decoded) refuse(key, "base64, with its padding");
        bytes = std::move(*decoded);
    }
    void read(const char* key, engine::Id& id) const {
        const auto decoded = parse_base64(string(key));
        if (!decoded || decoded->size() != id.size()) refuse(key, "20 bytes in base64");
        std::ranges::copy(*decoded, id.begin());
    }
    void read(const char* key, engine::Guid& guid) const {
        const auto parsed = admin::parse_braced(utf16_of(string(key)));
        if (!parsed) refuse(key, "a GUID in braces");
        guid = *parsed;
    }

    const Json& record_;
};

void read_body(const RecordReader& read, admin::Message& message) {
    std::optional<std::uint32_t> type;
    read("BodyType", type);
    if (read["BodyEncoding"].is_null()) {
        if (set_natural_body(message, read["Body"], type)) return;
        read.refuse(
            "Body",
            type ? R"(a value that fits its BodyType, or its bytes with "BodyEncoding":"base64")"
                 : "text, a Boolean, a 32-bit integer or a real number, or else a BodyType that it fits");
    }
    if (read["BodyEncoding"] != "base64") read.refuse("BodyEncoding", R"("base64", or leave it out)");
    read("Body", message.body);
    message.body_type = type.value_or(VT_ARRAY | VT_UI1);
}

void read_body_form(const RecordReader& read, admin::Message& message) {
    for (const auto& [key, form] : body_form_keys) {
        // Only bytes can be raw.
        if (form == engine::BodyForm::raw && read["BodyEncoding"].is_null()) continue;
        bool is_set = false;
        read(key, is_set);
        if (!is_set) continue;
        if (message.body_form != engine::BodyForm::wide)
            read.refuse(key, "only one of BodyIsRaw, BodyIsUtf16 and BodyHasSplitPairs");
        message.body_form = form;
    }
}

// A label that was cut in the middle of a surrogate pair is not Unicode, so its units go beside it.

void add_exact_label(Json& record, const admin::Text& label) {
    if (utf16_of(utf8_of(label)) == label) return;
    engine::Bytes bytes(2 * label.size());
    for (std::size_t i = 0; i < label.size(); ++i) boost::endian::store_little_u16(&bytes[2 * i], label[i]);
    record["LabelBase64"] = base64_of(bytes);
}

void read_exact_label(const RecordReader& read, admin::Text& label) {
    engine::Bytes bytes;
    read("LabelBase64", bytes);
    if (bytes.empty()) return;
    if (bytes.size() % 2 != 0) read.refuse("LabelBase64", "UTF-16LE in base64");
    label.resize(bytes.size() / 2);
    for (std::size_t i = 0; i < label.size(); ++i) label[i] = boost::endian::load_little_u16(&bytes[2 * i]);
}

}  // namespace

Json json_of(const admin::Message& message) {
    Json record = Json::object();
    record["Label"] = nullptr;
    std::optional<Json> natural = natural_body(message);
    record["Body"] = natural ? std::move(*natural) : encoded(message.body);
    record["BodyType"] = encoded(message.body_type);
    if (!natural) record["BodyEncoding"] = "base64";
    for (const auto& [key, form] : body_form_keys) {
        if (message.body_form == form) record[key] = true;
    }
    for_each_property(message, [&](const char* key, const auto& field) { record[key] = encoded(field); });
    // Unlike a queue that is not named, a label that is not set is an empty string.
    record["Label"] = utf8_of(message.label);
    add_exact_label(record, message.label);
    add_read_only_properties(record, message);
    return record;
}

admin::Message parse_message(std::string_view line) {
    const Json record = parse_record(line);
    const RecordReader read{record};
    admin::Message message;
    read_body(read, message);
    read_body_form(read, message);
    for_each_property(message, read);
    read_exact_label(read, message.label);
    message.transactional = !read["TransactionId"].is_null();
    return message;
}

}  // namespace mqport::cli
