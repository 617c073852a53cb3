// Between a caller's value and a message's body: [MC-MQAC] 3.17.4.1.22.
#pragma once

#include <mqport/owned.hpp>
#include <span>

#include "engine/message.hpp"

namespace mqport::interop {

/// The three fields of engine::Message that make up its body.
struct Body {
    engine::Bytes bytes;
    std::uint32_t type = VT_EMPTY;
    bool is_raw = false;

    void move_into(engine::Message& message) && noexcept;
};

/// `memory` holds wchar_t, and is stored as UTF-16LE. If that would not give the same bytes back, as with
/// ANSI text from SysAllocStringByteLen, it is stored as it is and marked raw.
Body string_body(std::span<const std::uint8_t> memory, VARTYPE type);
/// The reverse of string_body. A body of an odd length is not UTF-16, so it too comes back as it is.
engine::Bytes string_memory(const engine::Message& message);

/// `value` must not be a reference or an object. Throws E_INVALIDARG for a type that no body can have.
Body to_body(const VARIANT& value);
/// A body of an unknown type, or of the wrong size for its type, reads as a byte array.
Variant body_value(const engine::Message& message);

/// The contents of a VT_ARRAY | VT_UI1, or nothing if `value` is something else.
std::optional<engine::Bytes> array_bytes(const VARIANT& value);
Variant byte_array(std::span<const std::uint8_t> bytes);

}  // namespace mqport::interop
