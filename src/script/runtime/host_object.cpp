#include "runtime/host_object.hpp"

#include <fmt/core.h>

#include "runtime/error.hpp"

namespace mqport::script {

HRESULT HostObject::GetTypeInfoCount(UINT* count) noexcept {
    *count = 0;
    return S_OK;
}

HRESULT HostObject::GetTypeInfo(UINT, LCID, ITypeInfo** info) noexcept {
    *info = nullptr;
    return DISP_E_BADINDEX;
}

// A member's DISPID is its place in the table, counted from 1.
HRESULT HostObject::GetIDsOfNames(REFIID, LPOLESTR* names, UINT count, LCID, DISPID* ids) noexcept try {
    std::fill_n(ids, count, DISPID_UNKNOWN);
    const std::string wanted = to_utf8(names[0]);
    std::size_t member = 0;
    while (signature(member) && !is_same_name(signature(member)->name, wanted)) ++member;
    if (!signature(member)) return DISP_E_UNKNOWNNAME;
    ids[0] = static_cast<DISPID>(member + 1);
    for (UINT i = 1; i < count; ++i) {
        const auto position = position_in(signature(member)->parameters, to_utf8(names[i]));
        if (!position) return DISP_E_UNKNOWNNAME;
        ids[i] = static_cast<DISPID>(*position);
    }
    return S_OK;
} catch (...) {
    return E_OUTOFMEMORY;
}

HRESULT HostObject::Invoke(DISPID id, REFIID, LCID, WORD flags, DISPPARAMS* given, VARIANT* result,
                           EXCEPINFO*, UINT*) noexcept try {
    failure_ = nullptr;
    const std::size_t member =
        id == DISPID_VALUE && description_.first_member_is_default ? 0 : static_cast<std::size_t>(id) - 1;
    const Signature* const found = signature(member);
    if (!found) return DISP_E_MEMBERNOTFOUND;

    const UINT first = flags & (DISPATCH_PROPERTYPUT | DISPATCH_PROPERTYPUTREF) ? 1 : 0;
    Actuals actuals;
    for (UINT i = given->cArgs; i-- > first;) {
        actuals.values.emplace_back(Variant{given->rgvarg[i]});
        if (i < given->cNamedArgs) actuals.names.emplace_back(found->name_of(given->rgdispidNamedArgs[i]));
    }
    const Arguments arguments{*found, std::move(actuals)};
    if (first == 0) {
        const Value value = call(member, arguments);
        if (result) *result = to_variant(value).detach();
    } else if (!assign(member, arguments, Value{Variant{given->rgvarg[0]}})) {
        fail(Fault::argument_count, fmt::format("{}.{} cannot be assigned.", name(), found->name));
    }
    return S_OK;
} catch (...) {
    failure_ = std::current_exception();
    return E_FAIL;
}

void HostObject::rethrow_failure() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void HostObject::refuse_if_left_out(std::string_view member) const {
    if (!position_in(description_.left_out, member)) return;
    unsupported(fmt::format("{}.{}", name(), member),
                "The manual's page on scripting lists the members that are.", {}, Fault::no_member);
}

}  // namespace mqport::script
