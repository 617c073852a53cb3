// eod, pause, resume and resend: MSMQManagement and its two kinds.
#include <fmt/core.h>

#include "answers.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "queues.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

// [MC-MQAC] 2.2.4. An MSMQCollection does not tell its keys.
constexpr const char* receive_info_keys[] = {"QueueFormatName", "SenderID",       "SeqID",
                                             "SeqNo",           "LastAccessTime", "RejectCount"};
constexpr const char* send_info_keys[] = {
    "EodFirstNonAck", "EodLastNonAck",  "EodLastAck",    "EodLastAckTime",    "EodLastAckCount", "EodNextSeq",
    "EodNoAckCount",  "EodNoReadCount", "EodResendTime", "EodResendInterval", "EodResendCount"};
constexpr const char* sequence_keys[] = {"SeqID", "SeqNo", "PrevNo"};

ComPtr<IMSMQManagement> manage(std::string_view queue) {
    auto management = create_object<IMSMQManagement>(CLSID_MSMQManagement);
    check(management->Init(nullptr, nullptr, Variant{bstr_of(format_name_of(queue))}.get()));
    return management;
}

ComPtr<IMSMQOutgoingQueueManagement> manage_outgoing(std::string_view queue) {
    auto outgoing = manage(queue).as<IMSMQOutgoingQueueManagement>();
    if (!outgoing) {
        throw std::runtime_error{fmt::format("{}: \"{}\" is a local queue. Name a queue on another computer.",
                                             result_title(MQ_ERROR_INVALID_PARAMETER), abridged(queue))};
    }
    return outgoing;
}

ComPtr<IMSMQCollection> collection_in(const VARIANT& value) {
    return ComPtr<IUnknown>{value.vt == VT_DISPATCH ? value.pdispVal : value.punkVal}.as<IMSMQCollection>();
}

Json collection_json(IMSMQCollection& collection, std::span<const char* const> keys) {
    Json record = Json::object();
    for (const char* key : keys) {
        Variant value;
        check(collection.Item(Variant{bstr_of(key)}.get(), value.put()));
        switch (value.vt) {
            case VT_NULL: record[key] = nullptr; break;
            case VT_I4: record[key] = value.lVal; break;
            case VT_DISPATCH:
            case VT_UNKNOWN: record[key] = collection_json(*collection_in(value), sequence_keys); break;
            default:
                check(VariantChangeType(&value, &value, 0, VT_BSTR));
                record[key] = utf8_of(view_of(value.bstrVal));
        }
    }
    return record;
}

std::string eod_cell(std::string_view key, const Json& value) {
    if (value.is_null()) return "Null";
    if (value.is_string()) return value.get<std::string>();
    if (value.is_object()) {
        return fmt::format("SeqID {}  SeqNo {}  PrevNo {}", eod_cell("", value["SeqID"]),
                           value["SeqNo"].dump(), value["PrevNo"].dump());
    }
    if (!key.ends_with("Time")) return value.dump();
    return time_text(std::chrono::sys_seconds{std::chrono::seconds{value.get<std::uint32_t>()}});
}

void show_send_info(const Invocation& given) {
    const Json record = send_info_json(given.text("QUEUE"));
    if (given.json()) return print_json(record);
    std::vector<Row> rows;
    for (const char* key : send_info_keys) rows.push_back({key, eod_cell(key, record[key])});
    print_table(rows);
}

void show_receive_info(const Invocation& given, IMSMQQueueManagement& local) {
    Variant result;
    check(local.EodGetReceiveInfo(result.put()));
    SafeArray streams;
    streams.attach(result.detach().parray);
    std::vector<Row> rows{Row(std::begin(receive_info_keys), std::end(receive_info_keys))};
    for (const VARIANT& stream : streams.elements<VARIANT>()) {
        const Json record = collection_json(*collection_in(stream), receive_info_keys);
        if (given.json()) print_json(record);
        Row& row = rows.emplace_back();
        for (const char* key : receive_info_keys) row.push_back(eod_cell(key, record[key]));
    }
    if (!given.json()) print_table(rows);
}

int show_eod(const Invocation& given) {
    // MSMQManagement sees an idle queue only while someone has it open.
    const auto queue = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    const auto management = manage(given.text("QUEUE"));
    if (management.as<IMSMQOutgoingQueueManagement>()) {
        show_send_info(given);
    } else {
        show_receive_info(given, *management.as<IMSMQQueueManagement>());
    }
    return exit_success;
}

template <HRESULT (IMSMQOutgoingQueueManagement::*action)()>
int act_on_outgoing(const Invocation& given) {
    const auto queue = open_local_or_outgoing(given.text("QUEUE"), MQ_PEEK_ACCESS);
    check((manage_outgoing(given.text("QUEUE")).get()->*action)());
    return acknowledge_queue(given);
}

constexpr Argument outgoing_argument{"QUEUE", "A queue on another computer, by path name or format name"};

}  // namespace

Json send_info_json(std::string_view queue) {
    const auto outgoing = manage_outgoing(queue);
    ComPtr<IMSMQCollection> info;
    check(outgoing->EodGetSendInfo(info.put()));
    return collection_json(*info, send_info_keys);
}

Command eod_command() {
    return {
        .name = "eod",
        .summary = "Show exactly-once figures: EodGetSendInfo, or EodGetReceiveInfo for a local queue",
        .arguments = {queue_argument},
        .example = R"(mqport eod 'DIRECT=OS:warehouse\private$\orders' --json)",
        .run = show_eod,
        .needs_no_new_store = always,
    };
}

Command pause_command() {
    return {
        .name = "pause",
        .summary = "Stop transmitting an outgoing queue",
        .arguments = {outgoing_argument},
        .example = R"(mqport pause 'warehouse\private$\orders')",
        .run = act_on_outgoing<&IMSMQOutgoingQueueManagement::Pause>,
    };
}

Command resume_command() {
    return {
        .name = "resume",
        .summary = "Transmit a paused outgoing queue again",
        .arguments = {outgoing_argument},
        .example = R"(mqport resume 'warehouse\private$\orders')",
        .run = act_on_outgoing<&IMSMQOutgoingQueueManagement::Resume>,
    };
}

Command resend_command() {
    return {
        .name = "resend",
        .summary = "Transmit an outgoing queue's unacknowledged transactional messages again, now",
        .arguments = {outgoing_argument},
        .example = R"(mqport resend 'warehouse\private$\orders')",
        .run = act_on_outgoing<&IMSMQOutgoingQueueManagement::EodResend>,
    };
}

}  // namespace mqport::cli
