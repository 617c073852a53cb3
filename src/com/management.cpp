#include "management.hpp"

#include <fmt/core.h>

#include "arguments.hpp"
#include "collection.hpp"
#include "engine/catalog.hpp"

namespace mqport::com {
namespace {

ComPtr<Collection> collection_of(std::vector<Collection::Element> elements) {
    return make<Collection>(std::move(elements));
}

Variant element(const ComPtr<Collection>& collection) { return Variant{collection->identity()}; }

// [MC-MQAC] has VT_UI4 for the numbers, but the API reference says Long, which VBScript can use.
Variant element(std::uint32_t number) { return Variant{static_cast<LONG>(number)}; }

/// Seconds since 1970 UTC, not a DATE.
Variant element(engine::TimePoint time) {
    return Variant{
        static_cast<LONG>(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count())};
}

/// [MC-MQAC] 2.2.4.3.
Variant element(const engine::Sequence& sequence) {
    return element(collection_of({
        {u"SeqID", Variant{ULONGLONG{sequence.id}}},
        {u"SeqNo", element(sequence.number)},
        {u"PrevNo", element(sequence.previous)},
    }));
}

/// [MC-MQAC] 2.2.4.1.
Variant element(const engine::ReceiveInfo& stream) {
    return element(collection_of({
        {u"QueueFormatName", Variant{interop::to_bstr(stream.format_name)}},
        {u"SenderID", Variant{interop::to_bstr(stream.sender.text())}},
        {u"SeqID", Variant{ULONGLONG{stream.sequence_id}}},
        {u"SeqNo", element(stream.number)},
        {u"LastAccessTime", element(stream.last_access_time)},
        {u"RejectCount", element(stream.reject_count)},
    }));
}

template <class Value>
Variant element(const std::optional<Value>& value) {
    return value ? element(*value) : Variant::null();
}

}  // namespace

void Management::require_initialised() const {
    if (format_name_.empty()) {
        throw Failure{
            MQ_ERROR_UNINITIALIZED_OBJECT,
            "The MSMQManagement object has no queue yet. Call Init with a Pathname or a FormatName."};
    }
}

std::shared_ptr<engine::Engine> Management::queue_manager() const {
    require_initialised();
    return computer_.engine_named(machine_);
}

engine::QueueStatus Management::status() const {
    return engine::queue_status(*queue_manager(), format_name_);
}

HRESULT Management::Init(VARIANT* machine, VARIANT* path_name, VARIANT* format_name) noexcept {
    return boundary([&] {
        engine::Text computer = text_argument("Machine", machine);
        const engine::Text path = text_argument("Pathname", path_name);
        engine::Text name = text_argument("FormatName", format_name);
        if (path.empty() == name.empty()) {
            throw Failure{MQ_ERROR_INVALID_PARAMETER,
                          fmt::format("Init was given {}. Pass exactly one of them.",
                                      path.empty() ? "neither a Pathname nor a FormatName"
                                                   : "both a Pathname and a FormatName")};
        }
        const auto asked = computer_.engine_named(computer);
        if (name.empty()) name = engine::format_name_of_path(*asked, path, engine::PrivatePaths::any);
        const bool is_outgoing = engine::queue_status(*asked, name).is_outgoing;

        const std::lock_guard lock{mutex_};
        machine_ = std::move(computer);
        format_name_ = std::move(name);
        is_outgoing_ = is_outgoing;
    });
}

HRESULT Management::get_FormatName(BSTR* out) noexcept {
    return get(out, [&] {
        require_initialised();
        return format_name_;
    });
}

HRESULT Management::get_Machine(BSTR* out) noexcept {
    return get(
        out, [&] { return machine_.empty() ? engine::computer_settings(*queue_manager()).name : machine_; });
}

HRESULT Management::get_MessageCount(LONG* out) noexcept {
    return get(out, [&] { return status().message_count; });
}

HRESULT Management::get_ForeignStatus(LONG* out) noexcept {
    return get(out, [&] { return status().is_outgoing ? MQ_STATUS_UNKNOWN : MQ_STATUS_NOT_FOREIGN; });
}

HRESULT Management::get_QueueType(LONG* out) noexcept {
    return get(out, [&] { return status().type; });
}

HRESULT Management::get_IsLocal(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(!status().is_outgoing); });
}

HRESULT Management::get_TransactionalStatus(LONG* out) noexcept {
    return get(out, [&] {
        const std::optional<bool> transactional = status().transactional;
        if (!transactional) return MQ_XACT_STATUS_UNKNOWN;
        return *transactional ? MQ_XACT_STATUS_XACT : MQ_XACT_STATUS_NOT_XACT;
    });
}

HRESULT Management::get_BytesInQueue(VARIANT* out) noexcept {
    return get(out, [&] { return Variant{ULONGLONG{status().bytes}}; });
}

HRESULT Management::get_JournalMessageCount(LONG* out) noexcept {
    return get(out, [&] { return status().journal_message_count; });
}

HRESULT Management::get_BytesInJournal(VARIANT* out) noexcept {
    return get(out, [&] { return Variant{ULONGLONG{status().journal_bytes}}; });
}

HRESULT Management::EodGetReceiveInfo(VARIANT* out) noexcept {
    return get(out, [&] {
        const std::vector<engine::ReceiveInfo> streams = engine::receive_info(*queue_manager(), format_name_);
        std::vector<Variant> collections;
        collections.reserve(streams.size());
        for (const engine::ReceiveInfo& stream : streams) collections.push_back(element(stream));
        return variant_array(std::move(collections));
    });
}

HRESULT Management::get_State(LONG* out) noexcept {
    return get(out, [&] { return status().state; });
}

HRESULT Management::get_NextHops(VARIANT* out) noexcept {
    return get(out, [&] { return string_array(status().next_hops); });
}

HRESULT Management::EodGetSendInfo(IMSMQCollection** out) noexcept {
    return get(out, [&] {
        const engine::SendInfo info = engine::send_info(*queue_manager(), format_name_);
        // [MC-MQAC] 2.2.4.2.
        return collection_of({
            {u"EodLastAck", element(info.last_ack)},
            {u"EodLastAckTime", element(info.last_ack_time)},
            {u"EodLastAckCount", element(info.last_ack_count)},
            {u"EodFirstNonAck", element(info.first_non_ack)},
            {u"EodLastNonAck", element(info.last_non_ack)},
            {u"EodNextSeq", element(info.next_seq)},
            {u"EodNoReadCount", element(info.no_read_count)},
            {u"EodNoAckCount", element(info.no_ack_count)},
            {u"EodResendTime", element(info.resend_time)},
            {u"EodResendInterval", element(info.resend_interval)},
            {u"EodResendCount", element(info.resend_count)},
        });
    });
}

HRESULT Management::Resume() noexcept {
    return change([&] { engine::resume_queue(*queue_manager(), format_name_); });
}

HRESULT Management::Pause() noexcept {
    return change([&] { engine::pause_queue(*queue_manager(), format_name_); });
}

HRESULT Management::EodResend() noexcept {
    return change([&] { engine::resend(*queue_manager(), format_name_); });
}

}  // namespace mqport::com
