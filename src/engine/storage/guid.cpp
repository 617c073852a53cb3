#include <fmt/format.h>

#include <algorithm>
#include <boost/uuid/random_generator.hpp>
#include <charconv>

#include "engine/text.hpp"

namespace mqport::engine {
namespace {

/// Where each byte of a Guid stands in its text.
constexpr std::array<std::size_t, 16> text_offsets{6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
constexpr std::string_view guid_pattern = "00000000-0000-0000-0000-000000000000";

}  // namespace

Guid Guid::random() {
    const auto uuid = boost::uuids::random_generator{}();
    Guid guid;
    std::copy(uuid.begin(), uuid.end(), guid.bytes.begin());
    std::reverse(guid.bytes.begin(), guid.bytes.begin() + 4);
    std::swap(guid.bytes[4], guid.bytes[5]);
    std::swap(guid.bytes[6], guid.bytes[7]);
    return guid;
}

std::optional<Guid> Guid::parse(TextView text) {
    if (text.size() != guid_pattern.size()) return std::nullopt;
    const std::string narrow = to_utf8(text);
    Guid guid;
    for (std::size_t i = 0; i < guid.bytes.size(); ++i) {
        const char* digits = &narrow[text_offsets[i]];
        if (std::from_chars(digits, digits + 2, guid.bytes[i], 16).ptr != digits + 2) return std::nullopt;
    }
    const bool has_hyphens = narrow[8] == '-' && narrow[13] == '-' && narrow[18] == '-' && narrow[23] == '-';
    return has_hyphens ? std::optional{guid} : std::nullopt;
}

Text Guid::text() const {
    std::string narrow{guid_pattern};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        fmt::format_to(&narrow[text_offsets[i]], "{:02x}", bytes[i]);
    return from_utf8(narrow);
}

}  // namespace mqport::engine
