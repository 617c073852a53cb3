#include <fmt/format.h>

#include <algorithm>
#include <comkit/dispatch.hpp>
#include <comkit/error_info.hpp>
#include <comkit/uncancellable.hpp>
#include <comkit/wide_text.hpp>
#include <mqport/owned.hpp>
#include <optional>
#include <string>
#include <vector>

namespace mqport::dispatch {
namespace {

constexpr const wchar_t* dispatch_source = L"IDispatch";
constexpr WORD assignment_flags = DISPATCH_PROPERTYPUT | DISPATCH_PROPERTYPUTREF;

// Names in a table are ASCII, so no locale takes part.
bool is_same_name(std::string_view known, const wchar_t* given) {
    if (!given) return false;
    const std::wstring_view text{given};
    const auto fold = [](wchar_t c) { return c >= L'A' && c <= L'Z' ? c - L'A' + L'a' : c; };
    return std::equal(known.begin(), known.end(), text.begin(), text.end(),
                      [&](unsigned char a, wchar_t b) { return fold(a) == fold(b); });
}

template <class Predicate>
const Member* find_member(const Table& table, Predicate matches) {
    for (const Table* level = &table; level; level = level->base) {
        for (const auto& member : level->members) {
            if (matches(member)) return &member;
        }
    }
    return nullptr;
}

DISPID parameter_id(const Table& table, DISPID member_id, const wchar_t* name) {
    DISPID found = DISPID_UNKNOWN;
    find_member(table, [&](const Member& member) {
        if (member.id != member_id) return false;
        for (std::size_t i = 0; i < member.parameters.size(); ++i) {
            if (is_same_name(member.parameters[i].name, name)) found = static_cast<DISPID>(i);
        }
        return found != DISPID_UNKNOWN;
    });
    return found;
}

const Member* choose_member(const Table& table, DISPID id, WORD flags) {
    const auto of_kind = [&](WORD kinds) {
        return find_member(table,
                           [&](const Member& member) { return member.id == id && (member.kind & kinds); });
    };
    if (const auto* exact = of_kind(flags)) return exact;
    // A script need not write Set, and cannot tell `list.Item("key")` from an indexed property.
    if (flags & DISPATCH_PROPERTYPUT) return of_kind(DISPATCH_PROPERTYPUTREF);
    if (flags & DISPATCH_PROPERTYGET) return of_kind(DISPATCH_METHOD);
    return nullptr;
}

HRESULT report_no_member(const Table& table, DISPID id, WORD flags) {
    const auto* other = find_member(table, [&](const Member& member) { return member.id == id; });
    const char* use = flags & DISPATCH_PROPERTYPUT      ? "assigned"
                      : flags & DISPATCH_PROPERTYPUTREF ? "assigned by reference"
                      : flags & DISPATCH_PROPERTYGET    ? "read"
                                                        : "called as a method";
    const auto text = other ? fmt::format("{}.{} cannot be {}.", table.name, other->name, use)
                            : fmt::format("{} has no member with DISPID {}.", table.name, id);
    return report_error(DISP_E_MEMBERNOTFOUND, text, dispatch_source);
}

bool is_well_formed(const DISPPARAMS* given) {
    return given && given->cNamedArgs <= given->cArgs && (given->cArgs == 0 || given->rgvarg) &&
           (given->cNamedArgs == 0 || given->rgdispidNamedArgs);
}

// Any VT_ERROR, unless the parameter is itself an HRESULT.
bool is_omitted(const VARIANT& value, const Parameter& parameter) {
    return value.vt == VT_ERROR && (parameter.type != VT_ERROR || value.scode == DISP_E_PARAMNOTFOUND);
}

HRESULT coerce_to_object(Variant& value, REFIID iid) {
    if (value.vt != VT_DISPATCH && value.vt != VT_UNKNOWN) return DISP_E_TYPEMISMATCH;
    IUnknown* object = value.vt == VT_DISPATCH ? value.pdispVal : value.punkVal;
    void* wanted = nullptr;
    if (object && FAILED(object->QueryInterface(iid, &wanted))) return DISP_E_TYPEMISMATCH;
    value = Variant::of_type(VT_UNKNOWN);
    value.punkVal = static_cast<IUnknown*>(wanted);
    return S_OK;
}

HRESULT coerce_to_parameter(Variant& value, const Parameter& parameter) {
    if (parameter.type == VT_VARIANT || (parameter.type == value.vt && !parameter.iid)) return S_OK;
    if (parameter.iid) return coerce_to_object(value, *parameter.iid);
    if (parameter.type != VT_ERROR) return VariantChangeType(&value, &value, 0, parameter.type);

    // Scripts hold an HRESULT as a number, and VariantChangeType makes no VT_ERROR from one.
    if (const HRESULT result = VariantChangeType(&value, &value, 0, VT_I4); FAILED(result)) return result;
    const SCODE code = value.lVal;
    value.vt = VT_ERROR;
    value.scode = code;
    return S_OK;
}

void move_error_info_into(EXCEPINFO& exception) {
    ComPtr<IErrorInfo> info;
    if (GetErrorInfo(0, info.put()) != S_OK) return;
    info->GetSource(&exception.bstrSource);
    info->GetDescription(&exception.bstrDescription);
    info->GetHelpFile(&exception.bstrHelpFile);
    info->GetHelpContext(&exception.dwHelpContext);
}

/// One Invoke: matches arguments to parameters, converts them, and calls the member.
class Invocation {
public:
    Invocation(Target target, const Member& member, const DISPPARAMS& given, UINT* bad_argument)
        : target_{target},
          member_{member},
          given_{given},
          bad_argument_{bad_argument},
          sources_(member.parameters.size()),
          values_(member.parameters.size() + 1) {}
    Invocation(const Invocation&) = delete;
    Invocation& operator=(const Invocation&) = delete;
    ~Invocation() {
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            if (sources_[i].is_lent) values_[i].vt = VT_EMPTY;
        }
    }

    HRESULT bind() {
        HRESULT result = match_arguments();
        for (std::size_t i = 0; SUCCEEDED(result) && i < sources_.size(); ++i) result = convert(i);
        return result;
    }

    HRESULT call(VARIANT* result, EXCEPINFO* exception) {
        // Otherwise a member that fails without a word would be blamed for an earlier error.
        SetErrorInfo(0, nullptr);
        const HRESULT code = member_.call(target_.object, values_.data());
        if (FAILED(code)) {
            if (exception) {
                exception->scode = code;
                move_error_info_into(*exception);
            }
            return DISP_E_EXCEPTION;
        }
        auto& value = values_.back();
        if (member_.result != VT_VARIANT) value.vt = member_.result;
        if (result) *result = value.detach();
        return S_OK;
    }

private:
    struct Source {
        std::optional<UINT> index;  // In rgvarg.
        bool is_lent = false;       // The value is the caller's own string.
    };

    HRESULT refuse(HRESULT code, std::string_view problem, std::optional<UINT> argument = {}) const {
        if (argument && bad_argument_) *bad_argument_ = *argument;
        return report_error(code, fmt::format("{}.{}: {}.", target_.table->name, member_.name, problem),
                            dispatch_source);
    }

    HRESULT match_arguments() {
        const auto& parameters = member_.parameters;
        const auto required = static_cast<UINT>(
            std::count_if(parameters.begin(), parameters.end(), [](const auto& p) { return !p.optional; }));
        if (given_.cArgs < required || given_.cArgs > parameters.size()) {
            const auto wanted = required == parameters.size()
                                    ? fmt::format("{}", required)
                                    : fmt::format("{} to {}", required, parameters.size());
            return refuse(DISP_E_BADPARAMCOUNT,
                          fmt::format("expected {} argument(s), got {}", wanted, given_.cArgs));
        }
        const bool assigns = (member_.kind & assignment_flags) != 0;
        if (assigns && (given_.cNamedArgs == 0 || given_.rgdispidNamedArgs[0] != DISPID_PROPERTYPUT)) {
            return refuse(DISP_E_PARAMNOTFOUND, "the new value must be named DISPID_PROPERTYPUT", 0);
        }

        // Named arguments come first in rgvarg; the others follow, last to first.
        for (UINT i = 0; i < given_.cArgs - given_.cNamedArgs; ++i) sources_[i].index = given_.cArgs - 1 - i;
        for (UINT i = 0; i < given_.cNamedArgs; ++i) {
            const DISPID name = given_.rgdispidNamedArgs[i];
            const auto position = assigns && i == 0 ? parameters.size() - 1 : static_cast<std::size_t>(name);
            if (position >= parameters.size()) {
                return refuse(DISP_E_PARAMNOTFOUND, fmt::format("no parameter has DISPID {}", name), i);
            }
            if (sources_[position].index) {
                return refuse(DISP_E_PARAMNOTFOUND,
                              fmt::format("{} is given twice", parameters[position].name), i);
            }
            sources_[position].index = i;
        }
        return S_OK;
    }

    HRESULT convert(std::size_t position) {
        const auto& parameter = member_.parameters[position];
        const auto source = sources_[position].index;
        auto& value = values_[position];
        const BSTR* string = source ? detail::string_in(given_.rgvarg[*source]) : nullptr;
        if (string && (parameter.type == VT_BSTR || parameter.type == VT_VARIANT)) {
            // Not copied: only the member knows whether it needs a length, which a plain L"..." lacks.
            value.vt = VT_BSTR;
            value.bstrVal = *string;
            sources_[position].is_lent = true;
            return S_OK;
        }
        HRESULT result = S_OK;
        if (source) {
            result = VariantCopyInd(&value, &given_.rgvarg[*source]);
        } else {
            value = Variant::missing();
        }
        if (SUCCEEDED(result) && is_omitted(value, parameter) && !parameter.optional) {
            return refuse(DISP_E_PARAMNOTOPTIONAL, fmt::format("{} is required", parameter.name), source);
        }
        if (SUCCEEDED(result)) result = coerce_to_parameter(value, parameter);
        if (SUCCEEDED(result)) return S_OK;
        if (result == E_OUTOFMEMORY) throw std::bad_alloc{};

        const auto subject = member_.kind & assignment_flags ? "the new value" : parameter.name;
        const auto* problem = result == DISP_E_OVERFLOW ? "is out of range" : "has the wrong type";
        return refuse(result, fmt::format("{} {}", subject, problem), source);
    }

    Target target_;
    const Member& member_;
    const DISPPARAMS& given_;
    UINT* bad_argument_;
    std::vector<Source> sources_;  // One for each parameter.
    std::vector<Variant> values_;
    static_assert(sizeof(Variant) == sizeof(VARIANT));
};

HRESULT report_current_exception() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return report_error(E_OUTOFMEMORY, "Out of memory.", dispatch_source);
    } catch (...) {
        return report_error(E_UNEXPECTED, "An object let a C++ exception out of a COM method.",
                            dispatch_source);
    }
}

HRESULT report_reserved_iid() {
    return report_error(DISP_E_UNKNOWNINTERFACE, "The IID argument must be IID_NULL.", dispatch_source);
}

}  // namespace

HRESULT get_type_info_count(UINT* count) noexcept {
    if (!count) return report_error(E_INVALIDARG, "GetTypeInfoCount needs an out pointer.", dispatch_source);
    *count = 0;
    return S_OK;
}

HRESULT get_type_info(ITypeInfo** info) noexcept {
    if (!info) return report_error(E_INVALIDARG, "GetTypeInfo needs an out pointer.", dispatch_source);
    *info = nullptr;
    return report_error(DISP_E_BADINDEX, "There is no type information; use GetIDsOfNames.", dispatch_source);
}

HRESULT get_ids_of_names(const Table& table, REFIID reserved, LPOLESTR* names, UINT count,
                         DISPID* ids) noexcept try {
    if (reserved != IID_NULL) return report_reserved_iid();
    if (count == 0) return S_OK;
    if (!names || !ids) {
        return report_error(E_INVALIDARG, "GetIDsOfNames needs names and room for their ids.",
                            dispatch_source);
    }
    std::fill_n(ids, count, DISPID_UNKNOWN);
    const auto* member =
        find_member(table, [&](const Member& each) { return is_same_name(each.name, names[0]); });
    if (!member) {
        return report_error(DISP_E_UNKNOWNNAME, fmt::format("{} has no member of that name.", table.name),
                            dispatch_source);
    }
    ids[0] = member->id;
    for (UINT i = 1; i < count; ++i) ids[i] = parameter_id(table, member->id, names[i]);
    if (std::find(ids, ids + count, DISPID_UNKNOWN) == ids + count) return S_OK;
    return report_error(DISP_E_UNKNOWNNAME,
                        fmt::format("{}.{} has no parameter of that name.", table.name, member->name),
                        dispatch_source);
} catch (...) {
    return report_current_exception();
}

HRESULT invoke(Target target, DISPID id, REFIID reserved, WORD flags, DISPPARAMS* arguments, VARIANT* result,
               EXCEPINFO* exception, UINT* bad_argument) noexcept try {
    if (exception) *exception = {};
    // An assignment has no result, and its callers need not supply a valid place for one.
    if (flags & assignment_flags) {
        flags &= assignment_flags;
        result = nullptr;
    }
    if (result) VariantInit(result);
    if (reserved != IID_NULL) return report_reserved_iid();
    if (!is_well_formed(arguments)) {
        return report_error(E_INVALIDARG, "DISPPARAMS is null, or its counts disagree with its arrays.",
                            dispatch_source);
    }
    const auto* member = choose_member(*target.table, id, flags);
    if (!member) return report_no_member(*target.table, id, flags);

    const detail::Uncancellable uncancellable;
    Invocation invocation{target, *member, *arguments, bad_argument};
    if (const HRESULT bound = invocation.bind(); FAILED(bound)) return bound;
    return invocation.call(result, exception);
} catch (...) {
    return report_current_exception();
}

}  // namespace mqport::dispatch
