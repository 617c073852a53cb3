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

ComPtr<QueueInfos> Query::find(const Criteria& criteria) const {
    std::vector<engine::Restriction> restrictions;
    const auto add = [&](engine::QueueProperty property, const char* name, const char* relation_name,
                         Criterion criterion, auto convert) {
        const auto relation = relation_argument(relation_name, criterion.relation);
        const Variant value = argument_value(name, criterion.value);
        if (relation && value.vt != VT_EMPTY)
            restrictions.push_back({property, *relation, convert(name, value)});
    };
    using enum engine::QueueProperty;
    add(instance, "QueueGuid", "", criteria.instance, guid_criterion);
    add(service_type, "ServiceTypeGuid", "RelServiceType", criteria.service_type, guid_criterion);
    add(label, "Label", "RelLabel", criteria.label, text_criterion);
    add(create_time, "CreateTime", "RelCreateTime", criteria.create_time, time_criterion);
    add(modify_time, "ModifyTime", "RelModifyTime", criteria.modify_time, time_criterion);
    add(multicast_address, "MulticastAddress", "RelMulticastAddress", criteria.multicast_address,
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

ComPtr<QueueInfo> QueueInfos::next() {
    require_not_blank();
    if (position_ == queues_->size()) return nullptr;
    auto info = make<QueueInfo>(computer_, (*queues_)[position_]);
    ++position_;
    return info;
}

}  // namespace mqport::com
