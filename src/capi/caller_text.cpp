#include "caller_text.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/raw_text.hpp"
#include "interop/body.hpp"
#include "interop/text.hpp"

namespace mqport::capi {
namespace {

thread_local Width width_of_call = Width::wide;

template <class Character>
DWORD end_text(std::span<Character> buffer, std::size_t length) noexcept {
    if (!buffer.empty()) buffer[std::min(length, buffer.size() - 1)] = 0;
    return static_cast<DWORD>(length + 1);
}

}  // namespace

Width caller_width() noexcept { return width_of_call; }

Utf16Call::Utf16Call() noexcept : before_{std::exchange(width_of_call, Width::utf16)} {}
Utf16Call::~Utf16Call() { width_of_call = before_; }

engine::Text read_text(const void* text) {
    if (caller_width() == Width::utf16) return static_cast<const char16_t*>(text);
    return interop::to_text(static_cast<const wchar_t*>(text));
}

LPWSTR allocate_text(engine::TextView text) {
    const Width width = caller_width();
    const std::size_t capacity = text.size() + 1;
    void* memory = CoTaskMemAlloc(capacity * static_cast<std::size_t>(width));
    if (memory == nullptr) throw std::bad_alloc{};
    TextBuffer{width, memory, capacity}.write(text);
    return static_cast<LPWSTR>(memory);
}

DWORD TextBuffer::write(engine::TextView text) const noexcept {
    if (width == Width::utf16) {
        const std::span buffer{static_cast<char16_t*>(first), capacity};
        std::ranges::copy(text.substr(0, capacity), buffer.begin());
        return end_text(buffer, text.size());
    }
    const std::span buffer{static_cast<wchar_t*>(first), capacity};
    return end_text(buffer, interop::copy_wide(text, buffer));
}

void set_text_body(engine::Message& message, std::span<const std::uint8_t> memory) {
    if (caller_width() == Width::utf16) {
        // As a body from Windows is kept, so that each reader gets text of its own width.
        message.body = engine::SharedBytes::borrowed(memory);
        message.body_form = memory.size() % 2 == 0 ? engine::BodyForm::wide : engine::BodyForm::raw;
    } else {
        interop::c_string_body(memory, static_cast<VARTYPE>(message.body_type)).move_into(message);
    }
}

engine::SharedBytes text_body_for(Width width, const engine::Message& message) {
    if (width == Width::wide) return interop::c_string_memory(message);
    if (const auto utf16 = engine::utf16_of_raw_text(message)) return *utf16;
    return message.body;
}

}  // namespace mqport::capi
