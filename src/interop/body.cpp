#include "interop/body.hpp"

#include <fmt/core.h>
#include <mqport/mq_errors.h>

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <comkit/vartype.hpp>

#include "engine/raw_text.hpp"
#include "interop/errors.hpp"
#include "interop/text.hpp"

namespace mqport::interop {
namespace {

using engine::BodyForm;

static_assert(std::endian::native == std::endian::little, "a scalar body is copied as it lies in memory");

/// Zero for a type that is not a scalar body.
std::size_t scalar_size(std::uint32_t type) {
    switch (type) {
        case VT_I1:
        case VT_UI1:
        case VT_I2:
        case VT_UI2:
        case VT_BOOL:
        case VT_I4:
        case VT_UI4:
        case VT_R4:
        case VT_R8:
        case VT_CY:
        case VT_DATE: return size_of_value(static_cast<int>(type));
        default: return 0;
    }
}

/// Bytes that are not valid wchar_t, such as ANSI text from SysAllocStringByteLen, are kept as they are. If
/// their length is even they take the form `otherwise`.
Body string_body(Memory memory, VARTYPE type, BodyForm otherwise) {
    if (memory.size() % sizeof(wchar_t) == 0) {
        engine::Bytes utf16;
        const WideContents contents = to_utf16(memory, utf16);
        if (!contents.invalid) {
            if (!contents.split_pair) return {utf16, type, BodyForm::wide};
            if (!contents.joined_pair) return {utf16, type, BodyForm::split_pairs};
            otherwise = BodyForm::raw;  // See engine::utf16_of_raw_text.
        }
    }
    return {engine::SharedBytes{memory}, type, memory.size() % 2 == 0 ? otherwise : BodyForm::raw};
}

bool holds_utf16(const engine::Message& message) {
    return message.body_form != BodyForm::raw && message.body.size() % 2 == 0;
}

Pairs pairs_of(const engine::Message& message) {
    return message.body_form == BodyForm::split_pairs ? Pairs::split : Pairs::joined;
}

/// A C string's terminator is in the body, but is no part of its value.
Variant c_string_value(Memory utf16, Pairs pairs = Pairs::joined) {
    while (!utf16.empty() && boost::endian::load_little_u16(utf16.last(2).data()) == 0)
        utf16 = utf16.first(utf16.size() - 2);
    return Variant{to_bstr(utf16, pairs)};
}

std::optional<Memory> array_memory(const VARIANT& value) {
    if (value.vt != byte_array_type) return std::nullopt;
    const SAFEARRAY* array = value.parray;
    if (!array || array->cDims == 0) return Memory{};
    const SAFEARRAYBOUND* bounds = array->rgsabound;
    std::size_t size = 1;
    for (USHORT i = 0; i < array->cDims; ++i) size *= bounds[i].cElements;
    if (array->cbElements != 1 || (size != 0 && !array->pvData)) return std::nullopt;
    const auto* first = static_cast<const std::uint8_t*>(array->pvData);
    return Memory{first, size};
}

}  // namespace

void Body::move_into(engine::Message& message) && noexcept {
    message.body = std::move(bytes);
    message.body_type = type;
    message.body_form = form;
}

Body c_string_body(Memory memory, VARTYPE type) { return string_body(memory, type, BodyForm::utf16); }

engine::SharedBytes c_string_memory(const engine::Message& message) {
    if (!holds_utf16(message) || message.body_form == BodyForm::utf16) return message.body;
    return to_wide_memory(message.body, pairs_of(message));
}

std::size_t body_length(const engine::Message& message) {
    const auto utf16 = engine::utf16_of_raw_text(message);
    return utf16 ? utf16->size() : message.body.size();
}

Body to_body(const VARIANT& value) {
    if (const std::size_t size = scalar_size(value.vt)) {
        const auto* scalar = reinterpret_cast<const std::uint8_t*>(&value.llVal);
        return {{size, [&](std::uint8_t* bytes) { std::copy_n(scalar, size, bytes); }}, value.vt};
    }
    if (value.vt == VT_BSTR) {
        return string_body(
            {reinterpret_cast<const std::uint8_t*>(value.bstrVal), SysStringByteLen(value.bstrVal)}, VT_BSTR,
            BodyForm::raw);
    }
    if (const auto bytes = array_memory(value)) return {engine::SharedBytes{*bytes}, byte_array_type};
    const char* kind = value.vt == VT_EMPTY  ? "Empty"
                       : value.vt == VT_NULL ? "Null"
                       : V_ISARRAY(&value)   ? "this array"
                                             : "this value";
    throw Failure{
        E_INVALIDARG,
        fmt::format("Body cannot hold {} (VARTYPE {:#06x}). Give it a string, a byte array, a "
                    "date, a currency, a Boolean, a real number, an integer of up to 32 bits or an object "
                    "that can save itself.",
                    kind, value.vt)};
}

Variant body_value(const engine::Message& message) {
    const engine::SharedBytes& bytes = message.body;
    switch (message.body_type) {
        case VT_EMPTY:
            if (bytes.empty()) return {};
            break;
        case VT_BSTR:
            return Variant{holds_utf16(message) ? to_bstr(bytes, pairs_of(message))
                                                : Bstr::from_bytes(bytes.data(), bytes.size())};
        case VT_LPWSTR:
            if (engine::utf16_of_raw_text(message)) {
                const Bstr wide = Bstr::from_bytes(bytes.data(), bytes.size());
                return Variant{Bstr{wide.view().substr(0, wide.view().find_last_not_of(L'\0') + 1)}};
            }
            if (bytes.size() % 2 == 0) return c_string_value(bytes, pairs_of(message));
            break;
        case VT_LPSTR:
            return c_string_value(memory_of<char16_t>(
                engine::from_utf8({reinterpret_cast<const char*>(bytes.data()), bytes.size()})));
        case VT_STORED_OBJECT:
            throw Failure{MQ_ERROR_UNSUPPORTED_OPERATION,
                          "The body is an object saved by IPersistStorage, which is not supported. Have the "
                          "sender implement IPersistStream, or read the bytes with MQReceiveMessage."};
        default:
            if (!bytes.empty() && bytes.size() == scalar_size(message.body_type)) {
                Variant value = Variant::of_type(static_cast<VARTYPE>(message.body_type));
                std::copy_n(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(&value.llVal));
                return value;
            }
    }
    return byte_array(bytes);
}

std::optional<engine::Bytes> array_bytes(const VARIANT& value) {
    const auto memory = array_memory(value);
    return memory ? std::optional{engine::Bytes{memory->begin(), memory->end()}} : std::nullopt;
}

Variant byte_array(std::span<const std::uint8_t> bytes) {
    return Variant{SafeArray::from_bytes(bytes.data(), bytes.size())};
}

}  // namespace mqport::interop
