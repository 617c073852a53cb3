#include "management_properties.hpp"

#include "engine/catalog.hpp"
#include "interop/text.hpp"
#include "interop/version.hpp"

namespace mqport::capi {
namespace {

using engine::Engine;

Datum word(const wchar_t* constant) { return interop::to_text(constant); }

// Computers

Datum machine_id(Engine& computer) { return computer.computer_id(); }
Datum machine_name(Engine& computer) { return engine::computer_settings(computer).name; }

Datum public_key(Engine& /*computer*/) {
    fail(MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED,
         "The computer has no public key, because encryption is not supported. Leave that property out.");
}

constexpr auto machine_table = std::to_array<ComputerProperty>({
    {MQPORT_PROPERTY(PROPID_QM_SITE_ID, VT_CLSID)},
    {MQPORT_PROPERTY(PROPID_QM_MACHINE_ID, VT_CLSID), machine_id},
    {MQPORT_PROPERTY(PROPID_QM_PATHNAME, VT_LPWSTR), machine_name},
    {MQPORT_PROPERTY(PROPID_QM_CONNECTION, text_vector)},
    {MQPORT_PROPERTY(PROPID_QM_ENCRYPTION_PK, byte_vector), public_key},
    {MQPORT_PROPERTY(PROPID_QM_ENCRYPTION_PK_BASE, byte_vector), public_key},
    {MQPORT_PROPERTY(PROPID_QM_ENCRYPTION_PK_ENHANCED, byte_vector), public_key},
    {MQPORT_PROPERTY(PROPID_QM_PATHNAME_DNS, VT_LPWSTR), machine_name},
    {MQPORT_PROPERTY(PROPID_QM_ENCRYPTION_PK_AES, byte_vector), public_key},
});

Datum packed_version(Engine& /*computer*/) {
    return interop::msmq_major_version << 24 | interop::msmq_minor_version << 16 | interop::msmq_build;
}

// Each computer holds its own directory.
Datum has_directory(Engine& /*computer*/) { return VARIANT_TRUE; }
Datum directory_server(Engine& computer) { return uR"(\\)" + engine::computer_settings(computer).name; }

constexpr auto private_computer_table = std::to_array<ComputerProperty>({
    {MQPORT_PROPERTY(PROPID_PC_VERSION, VT_UI4), packed_version},
    {MQPORT_PROPERTY(PROPID_PC_DS_ENABLED, VT_BOOL), has_directory},
});

Datum active_queues(Engine& computer) {
    std::vector<engine::Text> names;
    for (engine::QueueStatus& queue : engine::all_queue_statuses(computer)) {
        if (queue.is_active) names.push_back(std::move(queue.format_name));
    }
    return names;
}

Datum private_queues(Engine& computer) {
    std::vector<engine::Text> names;
    for (engine::QueueDescription& queue : engine::list_queues(computer)) {
        if (queue.is_private) names.push_back(std::move(queue.path_name));
    }
    return names;
}

Datum connectedness(Engine& computer) {
    return word(engine::computer_settings(computer).connected ? MSMQ_CONNECTED : MSMQ_DISCONNECTED);
}

Datum product(Engine& /*computer*/) { return word(L"mqport"); }
Datum total_bytes(Engine& computer) {
    return static_cast<std::int64_t>(engine::bytes_in_all_queues(computer));
}

constexpr auto managed_computer_table = std::to_array<ComputerProperty>({
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_ACTIVEQUEUES, text_vector), active_queues},
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_PRIVATEQ, text_vector), private_queues},
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_DSSERVER, VT_LPWSTR), directory_server},
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_CONNECTED, VT_LPWSTR), connectedness},
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_TYPE, VT_LPWSTR), product},
    {MQPORT_PROPERTY(PROPID_MGMT_MSMQ_BYTES_IN_ALL_QUEUES, VT_I8), total_bytes},
});

// Queues

Datum active_path_name(const ActiveQueue& queue) {
    return queue.path_name.empty() ? Datum{Absent{}} : queue.path_name;
}

Datum active_format_name(const ActiveQueue& queue) { return queue.format_name; }

Datum queue_type(const ActiveQueue& queue) {
    switch (queue.type) {
        case engine::QueueType::public_queue: return word(MGMT_QUEUE_TYPE_PUBLIC);
        case engine::QueueType::private_queue: return word(MGMT_QUEUE_TYPE_PRIVATE);
        case engine::QueueType::machine: break;
    }
    return word(MGMT_QUEUE_TYPE_MACHINE);
}

Datum location(const ActiveQueue& queue) {
    return word(queue.is_outgoing ? MGMT_QUEUE_REMOTE_LOCATION : MGMT_QUEUE_LOCAL_LOCATION);
}

Datum transactional_status(const ActiveQueue& queue) {
    if (!queue.transactional) return word(MGMT_QUEUE_UNKNOWN_TYPE);
    return word(*queue.transactional ? MGMT_QUEUE_TRANSACTIONAL_TYPE : MGMT_QUEUE_NOT_TRANSACTIONAL_TYPE);
}

Datum foreign_status(const ActiveQueue& queue) {
    return word(queue.is_outgoing ? MGMT_QUEUE_UNKNOWN_TYPE : MGMT_QUEUE_NOT_FOREIGN_TYPE);
}

/// A count or size has 32 bits here. One that is too large gives the largest value rather than wrapping.
template <auto member>
Datum total(const ActiveQueue& queue) {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(queue.*member, UINT32_MAX));
}

Datum connection_state(const ActiveQueue& queue) {
    switch (queue.state) {
        case engine::QueueState::local: return word(MGMT_QUEUE_STATE_LOCAL);
        case engine::QueueState::disconnected: return word(MGMT_QUEUE_STATE_DISCONNECTED);
        case engine::QueueState::waiting: return word(MGMT_QUEUE_STATE_WAITING);
        case engine::QueueState::on_hold: return word(MGMT_QUEUE_STATE_ONHOLD);
        case engine::QueueState::inactive: return word(MGMT_QUEUE_STATE_NONACTIVE);
        case engine::QueueState::connected: break;
    }
    return word(MGMT_QUEUE_STATE_CONNECTED);
}

Datum next_hops(const ActiveQueue& queue) { return queue.is_outgoing ? queue.next_hops : Datum{Absent{}}; }

/// Where COM has Null for a figure that is not known yet, this API has zeros.
template <auto member>
Datum sent(const ActiveQueue& queue) {
    if (!queue.is_outgoing) return Absent{};
    using Figure = typename std::remove_cvref_t<decltype(queue.sent.*member)>::value_type;
    const Figure figure = (queue.sent.*member).value_or(Figure{});
    if constexpr (std::is_same_v<Figure, engine::TimePoint>) {
        return seconds_of(figure);
    } else {
        return figure;
    }
}

Datum source_info(const ActiveQueue& queue) { return queue.is_outgoing ? Datum{Absent{}} : queue.received; }
Datum subqueue_count(const ActiveQueue& queue) { return std::ssize(queue.subqueues); }
Datum subqueue_names(const ActiveQueue& queue) { return queue.subqueues; }

using engine::SendInfo;

constexpr auto managed_queue_table = std::to_array<ActiveQueueProperty>({
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_PATHNAME, VT_LPWSTR), active_path_name},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_FORMATNAME, VT_LPWSTR), active_format_name},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_TYPE, VT_LPWSTR), queue_type},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_LOCATION, VT_LPWSTR), location},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_XACT, VT_LPWSTR), transactional_status},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_FOREIGN, VT_LPWSTR), foreign_status},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_MESSAGE_COUNT, VT_UI4), total<&ActiveQueue::message_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_BYTES_IN_QUEUE, VT_UI4), total<&ActiveQueue::bytes>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_JOURNAL_MESSAGE_COUNT, VT_UI4),
     total<&ActiveQueue::journal_message_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_BYTES_IN_JOURNAL, VT_UI4), total<&ActiveQueue::journal_bytes>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_STATE, VT_LPWSTR), connection_state},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_NEXTHOPS, text_vector), next_hops},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_LAST_ACK, VT_BLOB), sent<&SendInfo::last_ack>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_LAST_ACK_TIME, VT_I4), sent<&SendInfo::last_ack_time>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_LAST_ACK_COUNT, VT_UI4), sent<&SendInfo::last_ack_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_FIRST_NON_ACK, VT_BLOB), sent<&SendInfo::first_non_ack>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_LAST_NON_ACK, VT_BLOB), sent<&SendInfo::last_non_ack>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_NEXT_SEQ, VT_BLOB), sent<&SendInfo::next_seq>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_NO_READ_COUNT, VT_UI4), sent<&SendInfo::no_read_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_NO_ACK_COUNT, VT_UI4), sent<&SendInfo::no_ack_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_RESEND_TIME, VT_I4), sent<&SendInfo::resend_time>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_RESEND_INTERVAL, VT_UI4), sent<&SendInfo::resend_interval>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_RESEND_COUNT, VT_UI4), sent<&SendInfo::resend_count>},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_EOD_SOURCE_INFO, variant_vector), source_info},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_CONNECTION_HISTORY, variant_vector)},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_SUBQUEUE_COUNT, VT_UI4), subqueue_count},
    {MQPORT_PROPERTY(PROPID_MGMT_QUEUE_SUBQUEUE_NAMES, text_vector), subqueue_names},
});

}  // namespace

ActiveQueue::ActiveQueue(Engine& computer, engine::TextView name)
    : QueueStatus{engine::queue_status(computer, name)} {
    if (is_outgoing) {
        sent = engine::send_info(computer, name);
    } else {
        received = engine::receive_info(computer, name);
    }
}

std::span<const ComputerProperty> machine_properties() noexcept { return machine_table; }
std::span<const ComputerProperty> private_computer_properties() noexcept { return private_computer_table; }
std::span<const ComputerProperty> managed_computer_properties() noexcept { return managed_computer_table; }
std::span<const ActiveQueueProperty> managed_queue_properties() noexcept { return managed_queue_table; }

}  // namespace mqport::capi
