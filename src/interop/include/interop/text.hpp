// Between the callers' wchar_t and the engine's UTF-16.
#pragma once

#include <mqport/owned.hpp>
#include <string>
#include <string_view>

#include "engine/basics.hpp"

namespace mqport::interop {

/// A lone surrogate is kept, as on Windows. A value beyond Unicode becomes U+FFFD.
engine::Text to_text(std::wstring_view wide);
/// A lone surrogate is kept.
std::wstring to_wide(engine::TextView text);

/// A null BSTR is empty.
inline engine::Text text_of(BSTR string) { return to_text(view_of(string)); }
inline Bstr to_bstr(engine::TextView text) { return Bstr{to_wide(text)}; }

}  // namespace mqport::interop
