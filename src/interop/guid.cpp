#include "interop/guid.hpp"

#include <objbase.h>

#include <bit>
#include <boost/endian/conversion.hpp>

#include "interop/text.hpp"

namespace mqport::interop {
namespace {

/// Converts in either direction.
GUID with_little_endian_fields(GUID guid) noexcept {
    boost::endian::native_to_little_inplace(guid.Data1);
    boost::endian::native_to_little_inplace(guid.Data2);
    boost::endian::native_to_little_inplace(guid.Data3);
    return guid;
}

}  // namespace

engine::Guid to_engine(const GUID& guid) noexcept {
    return std::bit_cast<engine::Guid>(with_little_endian_fields(guid));
}

GUID to_guid(const engine::Guid& guid) noexcept {
    return with_little_endian_fields(std::bit_cast<GUID>(guid));
}

engine::Text braced_text(const engine::Guid& guid) {
    std::array<wchar_t, sizeof "{00000000-0000-0000-0000-000000000000}"> text{};
    StringFromGUID2(to_guid(guid), text.data(), static_cast<int>(text.size()));
    return to_text(text.data());
}

std::optional<engine::Guid> parse_braced(engine::TextView text) {
    if (!text.starts_with(u'{') || !text.ends_with(u'}')) return std::nullopt;
    return engine::Guid::parse(text.substr(1, text.size() - 2));
}

}  // namespace mqport::interop
