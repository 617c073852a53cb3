// Between the callers' wchar_t and the engine's UTF-16.
#pragma once

#include <mqport/owned.hpp>
#include <span>
#include <string>
#include <string_view>

#include "engine/basics.hpp"

namespace mqport::interop {

/// A lone surrogate is kept, as on Windows. A value beyond Unicode becomes U+FFFD.
engine::Text to_text(std::wstring_view wide);
/// A lone surrogate is kept.
std::wstring to_wide(engine::TextView text);
/// Does not allocate. Writes as much as fits, with no terminator, and returns the length of the whole.
std::size_t copy_wide(engine::TextView text, std::span<wchar_t> buffer) noexcept;

/// A null BSTR is empty.
inline engine::Text text_of(BSTR string) { return to_text(view_of(string)); }
inline Bstr to_bstr(engine::TextView text) { return Bstr{to_wide(text)}; }

}  // namespace mqport::interop
