#include "query.hpp"

#include <fmt/core.h>

#include "arguments.hpp"
#include "engine/query.hpp"

namespace mqport::com {
namespace {

/// Empty for REL_NOP.
std::optional<engine::Relation> relation_argument(const char* name, const VARIANT* argument) {
    using enum engine::Relation;
    switch (const std::uint32_t relation = dword_argument(name, argument, REL_EQ)) {
        case REL_NOP: return std::nullopt;
        case REL_EQ: return equal;
        case REL_NEQ: return not_equal;
        case REL_LT: return less;
        case REL_GT: return greater;
        case REL_LE: return less_or_equal;
        case REL_GE: return greater_or_equal;
        default:
            throw Failure{MQ_ERROR_ILLEGAL_RELATION,
                          fmt::format("{} cannot be {}. Pass one of REL_NOP to REL_GE, which are 0 to 6.",
                                      name, static_cast<LONG>(relation))};
    }
}

engine::QueryValue text_criterion(const char* name, const VARIANT& value) {
    if (value.vt != VT_BSTR) refuse_type(name, value, "a string");
    return interop::text_of(value.bstrVal);
}

engine::QueryValue guid_criterion(const char* name, const VARIANT& value) {
    if (value.vt != VT_BSTR) refuse_type(name, value, "a GUID in braces, as a string");
    return guid_property(name, value.bstrVal);
}

engine::QueryValue time_criterion(const char* name, const VARIANT& value) {
    return seconds_of_local_date(name, value);
}

}  // namespace

ComPtr<QueueInfos> Query::do_LookupQueue(VARIANT* id, VARIANT* type, VARIANT* label, VARIANT* created,
                                         VARIANT* modified, VARIANT* rel_type, VARIANT* rel_label,
                                         VARIANT* rel_created, VARIANT* rel_modified, VARIANT* address,
                                         VARIANT* rel_address) const {
    std::vector<engine::Restriction> restrictions;
    const auto add = [&](engine::QueueProperty property, const char* name, const VARIANT* argument,
                         const char* relation_name, const VARIANT* given_relation, auto convert) {
        const auto relation = relation_argument(relation_name, given_relation);
        const Variant value = argument_value(name, argument);
        if (relation && value.vt != VT_EMPTY)
            restrictions.push_back({property, *relation, convert(name, value)});
    };
    using Property = engine::QueueProperty;
    add(Property::instance, "QueueGuid", id, "", nullptr, guid_criterion);
    add(Property::service_type, "ServiceTypeGuid", type, "RelServiceType", rel_type, guid_criterion);
    add(Property::label, "Label", label, "RelLabel", rel_label, text_criterion);
    add(Property::create_time, "CreateTime", created, "RelCreateTime", rel_created, time_criterion);
    add(Property::modify_time, "ModifyTime", modified, "RelModifyTime", rel_modified, time_criterion);
    add(Property::multicast_address, "MulticastAddress", address, "RelMulticastAddress", rel_address,
        text_criterion);
    return make<QueueInfos>(computer_, engine::find_public_queues(*computer_.engine(), restrictions));
}

void QueueInfos::require_not_blank() const {
    if (!queues_) {
        throw Failure{OLE_E_BLANK,
                      "This MSMQQueueInfos was created directly, so it has no queues. Get one from "
                      "MSMQQuery.LookupQueue."};
    }
}

HRESULT QueueInfos::Reset() noexcept {
    return change([&] {
        require_not_blank();
        position_ = 0;
    });
}

ComPtr<QueueInfo> QueueInfos::do_Next() {
    const std::lock_guard lock{mutex_};
    require_not_blank();
    if (position_ == queues_->size()) return nullptr;
    auto info = make<QueueInfo>(computer_, (*queues_)[position_]);
    ++position_;
    return info;
}

}  // namespace mqport::com
