// Between a caller's value and a message's body: [MC-MQAC] 3.17.4.1.22.
#pragma once

#include <mqport/owned.hpp>
#include <span>

#include "engine/message.hpp"

namespace mqport::interop {

/// The three fields of engine::Message that make up its body.
struct Body {
    engine::SharedBytes bytes;
    std::uint32_t type = VT_EMPTY;
    engine::BodyForm form = engine::BodyForm::wide;

    void move_into(engine::Message& message) && noexcept;
};

/// What a C caller sent as VT_BSTR or VT_LPWSTR: wchar_t if it is valid as that, and otherwise UTF-16LE if
/// its length is even.
Body c_string_body(std::span<const std::uint8_t> memory, VARTYPE type);
/// The reverse of c_string_body. A body of an odd length is not UTF-16, so it comes back as it is.
engine::SharedBytes c_string_memory(const engine::Message& message);
/// In bytes, counting text as UTF-16.
std::size_t body_length(const engine::Message& message);

/// `value` must not be a reference or an object. Throws E_INVALIDARG for a type that no body can have.
Body to_body(const VARIANT& value);
/// A body of an unknown type, or of the wrong size for its type, reads as a byte array.
Variant body_value(const engine::Message& message);

/// The contents of a VT_ARRAY | VT_UI1, or nothing if `value` is something else.
std::optional<engine::Bytes> array_bytes(const VARIANT& value);
Variant byte_array(std::span<const std::uint8_t> bytes);

}  // namespace mqport::interop
