#include "runtime/automation.hpp"

#include <fmt/core.h>

#include <ranges>

#include "runtime/error.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

[[noreturn]] void raise_com_error(HRESULT code, const Bstr& description, const Bstr& source) {
    throw Error{code, description.view().empty() ? error_words(code) : to_utf8(description.view()),
                to_utf8(source.view())};
}

std::string member_title(const Value& object, const std::wstring& member) {
    return member.empty() ? type_name(object) : type_name(object) + '.' + to_utf8(member);
}

/// The member's id, then those of the named arguments.
std::vector<DISPID> ids_of(IDispatch& dispatch, const Value& object, const std::wstring& member,
                           const Actuals& given) {
    std::vector<DISPID> ids(1 + given.names.size(), DISPID_VALUE);
    if (member.empty()) {
        if (given.names.empty()) return ids;
        fail(Fault::named_argument, "write the member's name, to give it named arguments.");
    }
    std::vector<std::wstring> names{member};
    for (const std::string& name : given.names) names.push_back(from_utf8(name));
    std::vector<LPOLESTR> pointers;
    pointers.reserve(names.size());
    for (std::wstring& name : names) pointers.push_back(name.data());
    const HRESULT result = dispatch.GetIDsOfNames(
        IID_NULL, pointers.data(), static_cast<UINT>(pointers.size()), LOCALE_USER_DEFAULT, ids.data());
    if (result != DISP_E_UNKNOWNNAME) {
        check(result);
        return ids;
    }
    SetErrorInfo(0, nullptr);
    if (ids[0] == DISPID_UNKNOWN) {
        if (const auto ours = implementation_of<HostObject>(&dispatch))
            ours->refuse_if_left_out(to_utf8(member));
        fail(Fault::no_member, member_title(object, member) + " does not exist.");
    }
    const std::string& unknown = given.names.at(std::ranges::find(ids, DISPID_UNKNOWN) - ids.begin() - 1);
    fail(Fault::named_argument,
         fmt::format("{} has no parameter '{}'.", member_title(object, member), unknown));
}

}  // namespace

void check(HRESULT result) {
    if (SUCCEEDED(result)) return;
    Bstr description;
    Bstr source;
    if (ComPtr<IErrorInfo> info; GetErrorInfo(0, info.put()) == S_OK) {
        info->GetDescription(description.put());
        info->GetSource(source.put());
    }
    raise_com_error(result, description, source);
}

Value invoke(const Value& object, const std::wstring& member, WORD flags, const Actuals& given) {
    const auto dispatch = object.type() == VT_DISPATCH ? ComPtr<IDispatch>{object.scalar()->pdispVal}
                                                       : ComPtr<IUnknown>{object.object()}.as<IDispatch>();
    if (!dispatch) {
        fail(!object.object() && member.empty() ? Fault::object_not_set : Fault::object_required,
             fmt::format("{} has no {}.", describe(object),
                         member.empty() ? "value" : "member " + to_utf8(member)));
    }
    const std::vector<DISPID> ids = ids_of(*dispatch, object, member, given);

    // DISPPARAMS lists everything last to first.
    std::vector<Variant> values;
    values.reserve(given.values.size());
    for (const Value& value : std::views::reverse(given.values)) values.push_back(to_variant(value));
    std::vector<DISPID> named{ids.rbegin(), ids.rend() - 1};
    if (flags & (DISPATCH_PROPERTYPUT | DISPATCH_PROPERTYPUTREF))
        named.insert(named.begin(), DISPID_PROPERTYPUT);
    DISPPARAMS parameters{values.data(), named.data(), static_cast<UINT>(values.size()),
                          static_cast<UINT>(named.size())};

    Variant result;
    EXCEPINFO exception{};
    const HRESULT outcome = dispatch->Invoke(ids[0], IID_NULL, LOCALE_USER_DEFAULT, flags, &parameters,
                                             &result, &exception, nullptr);
    if (SUCCEEDED(outcome)) return Value{std::move(result)};
    if (const auto ours = implementation_of<HostObject>(dispatch.get())) ours->rethrow_failure();
    if (outcome == DISP_E_MEMBERNOTFOUND && member.empty()) {
        SetErrorInfo(0, nullptr);
        fail(Fault::no_member,
             fmt::format("{} has no such default member. To assign an object, use Set.", describe(object)));
    }
    if (outcome != DISP_E_EXCEPTION) check(outcome);
    Bstr description;
    Bstr source;
    description.attach(exception.bstrDescription);
    source.attach(exception.bstrSource);
    SysFreeString(exception.bstrHelpFile);
    if (description.view().empty() || member.empty()) {
        description = Bstr{from_utf8(fmt::format(
            "{}: {}", member_title(object, member),
            description.view().empty() ? error_words(exception.scode) : to_utf8(description.view())))};
    }
    raise_com_error(exception.scode, description, source);
}

Elements::Elements(Value collection) : source_{std::move(collection)} {
    if (source_.array()) return;
    const std::string problem = fmt::format("For Each cannot walk {}.", describe(source_));
    try {
        if (source_.object()) source_ = invoke(source_, L"_NewEnum", DISPATCH_METHOD | DISPATCH_PROPERTYGET);
    } catch (const Error& error) {
        if (error.number() != static_cast<LONG>(Fault::no_member)) throw;
    }
    // The host's own collections answer with an array.
    enumerator_ = ComPtr<IUnknown>{source_.object()}.as<IEnumVARIANT>();
    if (!enumerator_ && !source_.array()) fail(Fault::not_collection, problem);
}

std::optional<Value> Elements::next() {
    if (const Array* array = source_.array())
        return taken_ < array->size() ? std::optional{array->get(taken_++)} : std::nullopt;
    Variant item;
    ULONG count = 0;
    check(enumerator_->Next(1, &item, &count));
    return count == 1 ? std::optional{Value{std::move(item)}} : std::nullopt;
}

}  // namespace mqport::script
