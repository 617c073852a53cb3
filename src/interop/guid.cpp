#include "interop/guid.hpp"

#include <objbase.h>

#include <array>
#include <bit>

#include "interop/text.hpp"

namespace mqport::interop {

static_assert(std::endian::native == std::endian::little, "the engine's Guid has little-endian fields");

engine::Guid to_engine(const GUID& guid) noexcept { return std::bit_cast<engine::Guid>(guid); }

GUID to_guid(const engine::Guid& guid) noexcept { return std::bit_cast<GUID>(guid); }

engine::Text braced_text(const engine::Guid& guid) {
    std::array<wchar_t, sizeof "{00000000-0000-0000-0000-000000000000}"> text{};
    StringFromGUID2(to_guid(guid), text.data(), static_cast<int>(text.size()));
    return to_text(text.data());
}

std::string braced_utf8(const GUID& guid) { return engine::to_utf8(braced_text(to_engine(guid))); }

std::optional<engine::Guid> parse_braced(engine::TextView text) {
    if (!text.starts_with(u'{') || !text.ends_with(u'}')) return std::nullopt;
    return engine::Guid::parse(text.substr(1, text.size() - 2));
}

}  // namespace mqport::interop
