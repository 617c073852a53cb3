// A queue's properties.
#include "arguments.hpp"
#include "interop/guid.hpp"
#include "queue_info.hpp"

namespace mqport::com {

HRESULT QueueInfo::get_Label(BSTR* out) noexcept {
    return get(out, [&] { return properties().label; });
}

HRESULT QueueInfo::put_Label(BSTR value) noexcept {
    return change([&] { changes_.label = engine::checked_queue_label(interop::text_of(value)); });
}

HRESULT QueueInfo::get_ServiceTypeGuid(BSTR* out) noexcept {
    return get(out, [&] { return interop::braced_text(properties().service_type); });
}

HRESULT QueueInfo::put_ServiceTypeGuid(BSTR value) noexcept {
    return change([&] { changes_.service_type = guid_property("ServiceTypeGuid", value); });
}

HRESULT QueueInfo::get_Journal(LONG* out) noexcept {
    return get(out, [&] { return properties().journal; });
}

HRESULT QueueInfo::put_Journal(LONG value) noexcept {
    return change([&] { changes_.journal = engine::checked_flag("Journal", value); });
}

HRESULT QueueInfo::get_Quota(LONG* out) noexcept {
    return get(out, [&] { return properties().quota; });
}

HRESULT QueueInfo::put_Quota(LONG value) noexcept {
    return change([&] { changes_.quota = static_cast<std::uint32_t>(value); });
}

HRESULT QueueInfo::get_JournalQuota(LONG* out) noexcept {
    return get(out, [&] { return properties().journal_quota; });
}

HRESULT QueueInfo::put_JournalQuota(LONG value) noexcept {
    return change([&] { changes_.journal_quota = static_cast<std::uint32_t>(value); });
}

HRESULT QueueInfo::get_BasePriority(LONG* out) noexcept {
    return get(out, [&] { return properties().base_priority; });
}

HRESULT QueueInfo::put_BasePriority(LONG value) noexcept {
    return change([&] { changes_.base_priority = engine::checked_base_priority(value); });
}

HRESULT QueueInfo::get_Authenticate(LONG* out) noexcept {
    return get(out, [&] { return properties().authenticate; });
}

HRESULT QueueInfo::put_Authenticate(LONG value) noexcept {
    return change([&] { changes_.authenticate = engine::checked_flag("Authenticate", value); });
}

HRESULT QueueInfo::get_PrivLevel(LONG* out) noexcept {
    return get(out, [&] { return properties().privacy_level; });
}

HRESULT QueueInfo::put_PrivLevel(LONG value) noexcept {
    return change([&] { changes_.privacy_level = engine::checked_queue_privacy_level(value); });
}

HRESULT QueueInfo::get_MulticastAddress(BSTR* out) noexcept {
    return get(out, [&] { return properties().multicast_address; });
}

HRESULT QueueInfo::put_MulticastAddress(BSTR value) noexcept {
    return change(
        [&] { changes_.multicast_address = engine::checked_multicast_address(interop::text_of(value)); });
}

HRESULT QueueInfo::get_IsTransactional(SHORT* out) noexcept {
    return get(out, [&] { return properties().transactional; });
}

HRESULT QueueInfo::get_IsTransactional2(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(properties().transactional); });
}

HRESULT QueueInfo::get_IsWorldReadable(SHORT* out) noexcept {
    return get(out, [&] { return properties().world_readable; });
}

HRESULT QueueInfo::get_IsWorldReadable2(VARIANT_BOOL* out) noexcept {
    return get(out, [&] { return variant_bool(properties().world_readable); });
}

HRESULT QueueInfo::get_QueueGuid(BSTR* out) noexcept {
    return get(out, [&] { return interop::braced_text(description().instance); });
}

HRESULT QueueInfo::get_CreateTime(VARIANT* out) noexcept {
    return get(out, [&] { return local_date(description().create_time); });
}

HRESULT QueueInfo::get_ModifyTime(VARIANT* out) noexcept {
    return get(out, [&] { return local_date(description().modify_time); });
}

HRESULT QueueInfo::get_PathNameDNS(BSTR* out) noexcept {
    return get(out, [&] { return description().path_name; });
}

HRESULT QueueInfo::get_ADsPath(BSTR* out) noexcept {
    return get(out, [&] {
        // Only a public queue has a GUID, or would have a place in the directory.
        if (description().instance != engine::Guid{}) refuse_ads_path();
        return engine::Text{};
    });
}

HRESULT QueueInfo::get_Security(VARIANT* out) noexcept {
    clear(out);
    return not_implemented("Security");
}

HRESULT QueueInfo::put_Security(VARIANT /*value*/) noexcept { return not_implemented("Security"); }

}  // namespace mqport::com
