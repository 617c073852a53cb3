#include "results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/date_time/c_time.hpp>

namespace mqport::com {

void refuse_null_result(HRESULT code) {
    throw Failure{code, "The pointer for the result is null. Pass the address of a variable."};
}

HRESULT refuse(HRESULT code, const char* sentence) noexcept {
    return boundary([&] { throw Failure{code, sentence}; });
}

HRESULT not_implemented(const char* member) noexcept {
    return boundary([&] {
        throw Failure{E_NOTIMPL,
                      fmt::format("MSMQ reserves {} and does not implement it. Remove the call.", member)};
    });
}

HRESULT no_properties(IDispatch** out) noexcept {
    clear(out);
    return not_implemented("Properties");
}

void refuse_ads_path() {
    throw Failure{MQ_ERROR_UNSUPPORTED_OPERATION,
                  "ADsPath needs Active Directory, which is not supported. Use PathName or FormatName."};
}

Variant local_date(engine::TimePoint time) {
    const std::time_t seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    std::tm local{};
    boost::date_time::c_time::localtime(&seconds, &local);
    const auto word = [](int field) { return static_cast<WORD>(field); };
    const SYSTEMTIME fields{
        word(local.tm_year + 1900), word(local.tm_mon + 1), word(local.tm_wday), word(local.tm_mday),
        word(local.tm_hour),        word(local.tm_min),     word(local.tm_sec),  0};
    Variant date = Variant::of_type(VT_DATE);
    if (!SystemTimeToVariantTime(&fields, &date.date)) {
        throw Failure{
            DISP_E_OVERFLOW,
            fmt::format("The year {} does not fit a DATE. Check the computer's clock.", fields.wYear)};
    }
    return date;
}

Variant variant_array(std::vector<Variant> elements) {
    SafeArray array{VT_VARIANT, elements.size()};
    std::transform(elements.begin(), elements.end(), array.elements<VARIANT>().begin(),
                   [](Variant& element) { return element.detach(); });
    return Variant{std::move(array)};
}

Variant string_array(const std::vector<engine::Text>& strings) {
    std::vector<Variant> elements;
    elements.reserve(strings.size());
    for (const engine::Text& text : strings) elements.emplace_back(interop::to_bstr(text));
    return variant_array(std::move(elements));
}

}  // namespace mqport::com
