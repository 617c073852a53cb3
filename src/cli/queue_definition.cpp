#include "queue_definition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "bad_record.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

/// Far more than a queue's properties can take. A longer line is a message, and is parsed only once.
constexpr std::size_t longest_definition = std::size_t{16} * 1024;

class DefinitionValue {
public:
    DefinitionValue(std::string_view key, const Json& value) : key_{key}, value_{value} {}

    [[nodiscard]] const std::string& text() const {
        if (!value_.is_string() || value_.get_ref<const std::string&>().find('\0') != std::string::npos)
            refuse("a string with no null in it");
        return value_.get_ref<const std::string&>();
    }
    [[nodiscard]] LONG number() const {
        if (!is_whole_number(value_) || value_.get<double>() < INT32_MIN || value_.get<double>() > UINT32_MAX)
            refuse("a whole number within the property's range");
        return static_cast<LONG>(value_.get<std::int64_t>());
    }
    [[nodiscard]] bool flag() const {
        if (value_.is_boolean()) return value_.get<bool>();
        if (value_ != 0 && value_ != 1) refuse("0 or 1");
        return value_ == 1;
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        throw BadRecord{fmt::format("{} is {}. Give {}.", key_, abridged(value_.dump()), wanted)};
    }

    std::string_view key_;
    const Json& value_;
};

void put_queue_property(QueueDefinition& queue, const std::string& written, const DefinitionValue& value) {
    const std::string key = upper_case(written);
    IMSMQQueueInfo4& info = *queue.info;
    if (key == "PATHNAME") {
        queue.path_name = path_name_of(value.text());
        check(info.put_PathName(bstr_of(queue.path_name).get()));
    } else if (key == "ISTRANSACTIONAL") {
        queue.transactional = value.flag();
    } else if (key == "LABEL") {
        check(info.put_Label(bstr_of(value.text()).get()));
    } else if (key == "QUOTA") {
        check(info.put_Quota(value.number()));
    } else if (key == "JOURNAL") {
        check(info.put_Journal(value.flag() ? MQ_JOURNAL : MQ_JOURNAL_NONE));
    } else if (key == "JOURNALQUOTA") {
        check(info.put_JournalQuota(value.number()));
    } else if (key == "BASEPRIORITY") {
        check(info.put_BasePriority(value.number()));
    } else if (key == "SERVICETYPEGUID") {
        check(info.put_ServiceTypeGuid(bstr_of(value.text()).get()));
    } else if (key == "MULTICASTADDRESS") {
        check(info.put_MulticastAddress(bstr_of(value.text()).get()));
    } else {
        throw BadRecord{
            fmt::format("a queue has no property \"{}\". Use PathName, IsTransactional, Label, Quota, "
                        "Journal, JournalQuota, BasePriority, ServiceTypeGuid and MulticastAddress.",
                        abridged(written))};
    }
}

}  // namespace

std::optional<QueueDefinition> parse_queue_definition(std::string_view line) {
    // Whatever else is wrong with a line, parse_message says. The parser would take a null for the end.
    if (line.size() > longest_definition || line.find('\0') != std::string_view::npos ||
        upper_case(line).find("\"PATHNAME\"") == std::string::npos)
        return std::nullopt;
    std::multiset<std::string> keys;
    const auto note_key = [&](int depth, Json::parse_event_t event, Json& parsed) {
        if (event == Json::parse_event_t::key && depth == 1)
            keys.insert(upper_case(parsed.get<std::string>()));
        return depth <= 1;
    };
    const Json record = Json::parse(line, note_key, false);
    if (!keys.contains("PATHNAME")) return std::nullopt;
    if (record.is_discarded())
        throw BadRecord{
            "it is not JSON in UTF-8. Write one whole object on each line, and each \\ in it as \\\\."};
    if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end())
        throw BadRecord{fmt::format("\"{}\" is there twice. Remove one.", abridged(*twice))};

    QueueDefinition queue{.path_name = {}, .info = create_object<IMSMQQueueInfo4>(CLSID_MSMQQueueInfo)};
    for (const auto& item : record.items()) {
        if (!item.value().is_null()) put_queue_property(queue, item.key(), {item.key(), item.value()});
    }
    if (queue.path_name.empty()) throw BadRecord{"PathName is null. Give a path name."};
    return queue;
}

}  // namespace mqport::cli
