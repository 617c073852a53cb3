// Between the callers' wchar_t and the engine's UTF-16. A lone surrogate is kept, as on Windows.
#pragma once

#include <mqport/owned.hpp>
#include <span>
#include <string>
#include <string_view>

#include "engine/text.hpp"

namespace mqport::interop {

/// Text as it lies in memory. It is bytes, since a body need not be aligned.
using Memory = std::span<const std::uint8_t>;

template <class Character>
Memory memory_of(std::basic_string_view<Character> text) noexcept {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size() * sizeof(Character)};
}

/// What some wchar_t held that UTF-16 does not record.
struct WideContents {
    /// A surrogate pair in one wchar_t.
    bool joined_pair = false;
    /// A surrogate pair in two.
    bool split_pair = false;
    /// A value beyond Unicode, which became U+FFFD.
    bool invalid = false;
};

/// How UTF-16's surrogate pairs are put into wchar_t.
enum class Pairs : std::uint8_t { joined, split };

WideContents to_utf16(Memory wide, engine::Bytes& utf16);
engine::Bytes to_wide_memory(Memory utf16, Pairs pairs);
Bstr to_bstr(Memory utf16, Pairs pairs);

engine::Text to_text(std::wstring_view wide);
std::wstring to_wide(engine::TextView text);
/// Does not allocate. Writes as much as fits, with no terminator, and returns the length of the whole.
std::size_t copy_wide(engine::TextView text, std::span<wchar_t> buffer) noexcept;

/// A name or a label. It ends at its first null, so it may be a plain L"...". A null BSTR is empty.
inline engine::Text text_of(BSTR string) { return to_text(string ? string : L""); }
inline Bstr to_bstr(engine::TextView text) { return to_bstr(memory_of(text), Pairs::joined); }

}  // namespace mqport::interop
