#include "queue_properties.hpp"

namespace mqport::capi {
namespace {

using Changes = engine::QueueChanges;
using Description = engine::QueueDescription;
using Key = engine::QueueProperty;
using Settings = engine::QueueProperties;

template <auto member>
Datum setting(const Description& queue) {
    return queue.properties.*member;
}

template <auto member>
void change_flag(Changes& changes, const Input& value) {
    changes.*member = value.flag();
}

template <auto member>
void change_quota(Changes& changes, const Input& value) {
    changes.*member = static_cast<std::uint32_t>(value.number());
}

template <auto member, auto checked>
void change_number(Changes& changes, const Input& value) {
    changes.*member = checked(value.number());
}

template <auto member, auto checked>
void change_text(Changes& changes, const Input& value) {
    changes.*member = checked(value.text());
}

void change_service_type(Changes& changes, const Input& value) { changes.service_type = value.guid(); }

Datum instance(const Description& queue) { return queue.instance; }
Datum queue_path_name(const Description& queue) { return queue.path_name; }
Datum create_time(const Description& queue) { return seconds_of(queue.create_time); }
Datum modify_time(const Description& queue) { return seconds_of(queue.modify_time); }

Datum multicast_address(const Description& queue) {
    if (queue.properties.multicast_address.empty()) return Absent{VT_EMPTY};
    return queue.properties.multicast_address;
}

constexpr QueueProperty queue_table[]{
    {{MQPORT_PROPERTY(PROPID_Q_INSTANCE, VT_CLSID), instance}, Key::instance},
    {{MQPORT_PROPERTY(PROPID_Q_TYPE, VT_CLSID), setting<&Settings::service_type>},
     Key::service_type,
     change_service_type},
    {{MQPORT_PROPERTY(PROPID_Q_PATHNAME, VT_LPWSTR), queue_path_name}, Key::path_name},
    {{MQPORT_PROPERTY(PROPID_Q_JOURNAL, VT_UI1), setting<&Settings::journal>},
     Key::journal,
     change_flag<&Changes::journal>},
    {{MQPORT_PROPERTY(PROPID_Q_QUOTA, VT_UI4), setting<&Settings::quota>},
     Key::quota,
     change_quota<&Changes::quota>},
    {{MQPORT_PROPERTY(PROPID_Q_BASEPRIORITY, VT_I2), setting<&Settings::base_priority>},
     Key::base_priority,
     change_number<&Changes::base_priority, engine::checked_base_priority>},
    {{MQPORT_PROPERTY(PROPID_Q_JOURNAL_QUOTA, VT_UI4), setting<&Settings::journal_quota>},
     Key::journal_quota,
     change_quota<&Changes::journal_quota>},
    {{MQPORT_PROPERTY(PROPID_Q_LABEL, VT_LPWSTR), setting<&Settings::label>},
     Key::label,
     change_text<&Changes::label, engine::checked_queue_label>},
    {{MQPORT_PROPERTY(PROPID_Q_CREATE_TIME, VT_I4), create_time}, Key::create_time},
    {{MQPORT_PROPERTY(PROPID_Q_MODIFY_TIME, VT_I4), modify_time}, Key::modify_time},
    {{MQPORT_PROPERTY(PROPID_Q_AUTHENTICATE, VT_UI1), setting<&Settings::authenticate>},
     Key::authenticate,
     change_flag<&Changes::authenticate>},
    {{MQPORT_PROPERTY(PROPID_Q_PRIV_LEVEL, VT_UI4), setting<&Settings::privacy_level>},
     Key::privacy_level,
     change_number<&Changes::privacy_level, engine::checked_queue_privacy_level>},
    {{MQPORT_PROPERTY(PROPID_Q_TRANSACTION, VT_UI1), setting<&Settings::transactional>}, Key::transactional},
    {{MQPORT_PROPERTY(PROPID_Q_PATHNAME_DNS, VT_LPWSTR), queue_path_name}},
    {{MQPORT_PROPERTY(PROPID_Q_MULTICAST_ADDRESS, VT_LPWSTR), multicast_address},
     Key::multicast_address,
     change_text<&Changes::multicast_address, engine::checked_multicast_address>},
    {{MQPORT_PROPERTY(PROPID_Q_ADS_PATH, VT_LPWSTR)}},
};

}  // namespace

std::span<const QueueProperty> queue_properties() noexcept { return queue_table; }

}  // namespace mqport::capi
