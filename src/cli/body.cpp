#include "body.hpp"

#include <fmt/format.h>

#include <boost/nowide/utf/convert.hpp>
#include <cmath>

#include "engine/raw_text.hpp"
#include "text.hpp"

namespace mqport::cli {
namespace {

enum class Form { bytes, nothing, text, integer, real, boolean, currency };

Form form_of(std::uint32_t type) {
    switch (type) {
        case VT_EMPTY: return Form::nothing;
        case VT_BSTR:
        case VT_LPSTR:
        case VT_LPWSTR: return Form::text;
        case VT_I1:
        case VT_UI1:
        case VT_I2:
        case VT_UI2:
        case VT_I4:
        case VT_UI4: return Form::integer;
        case VT_R4:
        case VT_R8:
        case VT_DATE: return Form::real;
        case VT_BOOL: return Form::boolean;
        case VT_CY: return Form::currency;
        default: return Form::bytes;
    }
}

/// Empty unless the bytes are a text or a number, as their type says.
std::optional<Variant> scalar_body(const admin::Message& message) {
    const Form form = form_of(message.body_type);
    if (form == Form::bytes || form == Form::nothing) return std::nullopt;
    if (message.body_form == engine::BodyForm::raw && !engine::utf16_of_raw_text(message))
        return std::nullopt;
    if (message.body_type == VT_BSTR && message.body.size() % 2 != 0) return std::nullopt;
    Variant value = admin::body_value(message);
    return V_ISARRAY(&value) ? std::nullopt : std::optional{std::move(value)};
}

bool convert(Variant& value, std::uint32_t type) {
    return SUCCEEDED(VariantChangeType(&value, &value, VARIANT_ALPHABOOL, static_cast<VARTYPE>(type)));
}

std::optional<Json> json_of_scalar(Variant value, Form form) {
    switch (form) {
        case Form::integer: return convert(value, VT_I8) ? std::optional{Json(value.llVal)} : std::nullopt;
        case Form::real:
            return convert(value, VT_R8) && std::isfinite(value.dblVal) ? std::optional{Json(value.dblVal)}
                                                                        : std::nullopt;
        case Form::boolean: return Json(value.boolVal != VARIANT_FALSE);
        default:
            return convert(value, VT_BSTR) ? std::optional{Json(utf8_of(view_of(value.bstrVal)))}
                                           : std::nullopt;
    }
}

std::uint32_t type_for(const Json& value) {
    if (value.is_string()) return VT_BSTR;
    if (value.is_boolean()) return VT_BOOL;
    if (value.is_number()) return value.is_number_integer() ? VT_I4 : VT_R8;
    return VT_EMPTY;
}

/// Empty if the value is not of that form.
std::optional<Variant> scalar_of_json(const Json& value, Form form) {
    if (value.is_string() && (form == Form::text || form == Form::currency))
        return Variant{bstr_of(value.get_ref<const std::string&>())};
    if (value.is_boolean() && form == Form::boolean) return Variant{value.get<bool>()};
    if (is_whole_number(value) && form == Form::integer) return Variant{value.get<double>()};
    if (value.is_number() && (form == Form::real || form == Form::currency))
        return Variant{value.get<double>()};
    return std::nullopt;
}

}  // namespace

std::optional<std::string> body_as_text(const admin::Message& message) {
    if (message.body_type == VT_LPSTR) {
        // Its code page is not known, so its bytes pass unchanged.
        const std::string_view text = message.body.view();
        return std::string{text.substr(0, text.find_last_not_of('\0') + 1)};
    }
    if (auto value = scalar_body(message); value && convert(*value, VT_BSTR))
        return utf8_of(view_of(value->bstrVal));
    return std::nullopt;
}

std::string plain_body(const admin::Message& message) {
    const auto text = body_as_text(message);
    return text ? *text + '\n' : std::string{message.body.view()};
}

std::string start_of_body(const admin::Message& message) {
    constexpr std::size_t most_characters = 60;
    constexpr std::size_t most_in_hex = 16;
    admin::Message start;
    start.body_type = message.body_type;
    start.body_form = message.body_form;
    start.body = std::string{message.body.view().substr(0, 4 * (most_characters + 2))};
    std::string text = plain_body(start);
    const bool is_line = text != start.body.view();
    if (is_line) text.pop_back();
    const auto characters =
        boost::nowide::utf::convert_string<wchar_t>(text.data(), text.data() + text.size());
    const std::wstring_view shown = std::wstring_view{characters}.substr(0, most_characters);
    if (is_line || shown.find_first_of(std::wstring_view{L"\0\uFFFD", 2}) == std::wstring_view::npos)
        return utf8_of(shown) + (characters.size() > shown.size() ? "..." : "");
    const std::span<const std::uint8_t> bytes = message.body;
    return fmt::format("{:02x}{}", fmt::join(bytes.first(std::min(bytes.size(), most_in_hex)), " "),
                       bytes.size() > most_in_hex ? "..." : "");
}

std::optional<Json> natural_body(const admin::Message& message) {
    if (message.body_type == VT_EMPTY && message.body.empty()) return Json();
    auto value = scalar_body(message);
    if (!value) return std::nullopt;
    std::optional<Json> natural = json_of_scalar(std::move(*value), form_of(message.body_type));
    admin::Message copy;
    if (!natural || !set_natural_body(copy, *natural, message.body_type) || copy.body != message.body)
        return std::nullopt;
    return natural;
}

bool set_natural_body(admin::Message& message, const Json& value, std::optional<std::uint32_t> type) {
    const std::uint32_t wanted = type.value_or(type_for(value));
    const Form form = form_of(wanted);
    if (form == Form::nothing) return value.is_null();
    std::optional<Variant> scalar = scalar_of_json(value, form);
    if (!scalar || (form != Form::text && !convert(*scalar, wanted))) return false;
    admin::set_body(message, *scalar);

    // A C string's terminator is part of the body.
    if (wanted == VT_LPSTR) {
        const auto& text = value.get_ref<const std::string&>();
        message.body = text + '\0';
    } else if (wanted == VT_LPWSTR) {
        message.body = std::string{message.body.view()}.append(sizeof(char16_t), '\0');
    }
    message.body_type = wanted;
    return true;
}

}  // namespace mqport::cli
