// Text as the caller holds it. This is all that differs between mq.h and libmqrt.dll.so.
#pragma once

#include <mq.h>

#include <span>

#include "engine/message.hpp"

namespace mqport::capi {

/// The kind of character that an LPWSTR points to. The value is its size in bytes.
enum class Width : std::uint8_t { utf16 = sizeof(char16_t), wide = sizeof(wchar_t) };

/// The width of text in the call that this thread is serving.
Width caller_width() noexcept;

/// While this object lives, caller_width() is utf16 on its thread.
class Utf16Call {
public:
    Utf16Call() noexcept;
    Utf16Call(const Utf16Call&) = delete;
    Utf16Call& operator=(const Utf16Call&) = delete;
    ~Utf16Call();

private:
    Width before_;
};

/// `text` is terminated, and not null.
engine::Text read_text(const void* text);
/// For the caller to free with MQFreeMemory.
LPWSTR allocate_text(engine::TextView text);

struct TextBuffer {
    Width width = Width::wide;
    void* first = nullptr;
    std::size_t capacity = 0;

    /// Writes as much as fits, and a terminator. Returns the capacity that the whole needs.
    DWORD write(engine::TextView text) const noexcept;
};

/// For a body of the type VT_BSTR or VT_LPWSTR. The message may borrow `memory`.
void set_text_body(engine::Message& message, std::span<const std::uint8_t> memory);
engine::SharedBytes text_body_for(Width width, const engine::Message& message);

}  // namespace mqport::capi
