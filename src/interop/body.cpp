#include "interop/body.hpp"

#include <fmt/core.h>
#include <mqport/mq_errors.h>

#include <algorithm>
#include <bit>
#include <boost/endian/conversion.hpp>

#include "interop/errors.hpp"
#include "interop/text.hpp"

namespace mqport::interop {
namespace {

constexpr VARTYPE byte_array_type = VT_ARRAY | VT_UI1;

/// Zero for a type that is not a scalar body.
std::size_t scalar_size(std::uint32_t type) {
    switch (type) {
        case VT_I1:
        case VT_UI1: return 1;
        case VT_I2:
        case VT_UI2:
        case VT_BOOL: return 2;
        case VT_I4:
        case VT_UI4:
        case VT_R4: return 4;
        case VT_R8:
        case VT_CY:
        case VT_DATE: return 8;
        default: return 0;
    }
}

/// Copies a scalar between memory order and little-endian.
void copy_scalar(const std::uint8_t* from, std::size_t size, std::uint8_t* to) {
    std::copy_n(from, size, to);
    if constexpr (std::endian::native == std::endian::big) std::reverse(to, to + size);
}

engine::Bytes encode_utf16le(engine::TextView text) {
    engine::Bytes bytes(2 * text.size());
    for (std::size_t i = 0; i < text.size(); ++i) boost::endian::store_little_u16(&bytes[2 * i], text[i]);
    return bytes;
}

engine::Text decode_utf16le(const engine::Bytes& bytes) {
    engine::Text text(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < text.size(); ++i) text[i] = boost::endian::load_little_u16(&bytes[2 * i]);
    return text;
}

bool holds_utf16(const engine::Message& message) {
    return !message.body_is_raw && message.body.size() % 2 == 0;
}

/// A C string's terminator is in the body, but is no part of its value.
Variant c_string_value(engine::TextView text) {
    return Variant{to_bstr(text.substr(0, text.find_last_not_of(u'\0') + 1))};
}

}  // namespace

void Body::move_into(engine::Message& message) && noexcept {
    message.body = std::move(bytes);
    message.body_type = type;
    message.body_is_raw = is_raw;
}

Body string_body(std::span<const std::uint8_t> memory, VARTYPE type) {
    if (memory.size() % sizeof(wchar_t) == 0) {
        // A copy, since a C caller's buffer need not be aligned.
        std::wstring wide(memory.size() / sizeof(wchar_t), L'\0');
        std::copy(memory.begin(), memory.end(), reinterpret_cast<std::uint8_t*>(wide.data()));
        const engine::Text text = to_text(wide);
        if (to_wide(text) == wide) return {encode_utf16le(text), type};
    }
    return {{memory.begin(), memory.end()}, type, true};
}

engine::Bytes string_memory(const engine::Message& message) {
    if (!holds_utf16(message)) return message.body;
    const std::wstring wide = to_wide(decode_utf16le(message.body));
    const auto* first = reinterpret_cast<const std::uint8_t*>(wide.data());
    return {first, first + wide.size() * sizeof(wchar_t)};
}

Body to_body(const VARIANT& value) {
    if (const std::size_t size = scalar_size(value.vt)) {
        Body body{engine::Bytes(size), value.vt};
        copy_scalar(reinterpret_cast<const std::uint8_t*>(&value.llVal), size, body.bytes.data());
        return body;
    }
    if (value.vt == VT_BSTR) {
        return string_body(
            {reinterpret_cast<const std::uint8_t*>(value.bstrVal), SysStringByteLen(value.bstrVal)}, VT_BSTR);
    }
    if (auto bytes = array_bytes(value)) return {std::move(*bytes), byte_array_type};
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
    const engine::Bytes& bytes = message.body;
    switch (message.body_type) {
        case VT_EMPTY:
            if (bytes.empty()) return {};
            break;
        case VT_BSTR: {
            const engine::Bytes memory = string_memory(message);
            return Variant{Bstr::from_bytes(memory.data(), memory.size())};
        }
        case VT_LPWSTR:
            if (holds_utf16(message)) return c_string_value(decode_utf16le(bytes));
            break;
        case VT_LPSTR:
            return c_string_value(
                engine::from_utf8({reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
        case VT_STORED_OBJECT:
            throw Failure{MQ_ERROR_UNSUPPORTED_OPERATION,
                          "The body is an object saved by IPersistStorage, which is not supported. Have the "
                          "sender implement IPersistStream, or read the bytes with MQReceiveMessage."};
        default:
            if (!bytes.empty() && bytes.size() == scalar_size(message.body_type)) {
                Variant value = Variant::of_type(static_cast<VARTYPE>(message.body_type));
                copy_scalar(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(&value.llVal));
                return value;
            }
    }
    return byte_array(bytes);
}

std::optional<engine::Bytes> array_bytes(const VARIANT& value) {
    if (value.vt != byte_array_type) return std::nullopt;
    const SAFEARRAY* array = value.parray;
    if (!array || array->cDims == 0) return engine::Bytes{};
    const SAFEARRAYBOUND* bounds = array->rgsabound;
    std::size_t size = 1;
    for (USHORT i = 0; i < array->cDims; ++i) size *= bounds[i].cElements;
    if (array->cbElements != 1 || (size != 0 && !array->pvData)) return std::nullopt;
    const auto* first = static_cast<const std::uint8_t*>(array->pvData);
    return engine::Bytes{first, first + size};
}

Variant byte_array(std::span<const std::uint8_t> bytes) {
    return Variant{SafeArray::from_bytes(bytes.data(), bytes.size())};
}

}  // namespace mqport::interop
