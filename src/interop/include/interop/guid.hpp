// Between GUID, its text and the engine's Guid.
#pragma once

#include <guiddef.h>

#include "engine/text.hpp"

namespace mqport::interop {

engine::Guid to_engine(const GUID& guid) noexcept;
GUID to_guid(const engine::Guid& guid) noexcept;

/// In upper case and braces, as StringFromGUID2 writes it.
engine::Text braced_text(const engine::Guid& guid);
std::string braced_utf8(const GUID& guid);
/// Takes only the form in braces, in either case.
std::optional<engine::Guid> parse_braced(engine::TextView text);

}  // namespace mqport::interop
