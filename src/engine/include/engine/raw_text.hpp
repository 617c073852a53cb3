// The one kind of text body that is not stored as UTF-16.
#pragma once

#include <boost/endian/conversion.hpp>

#include "engine/message.hpp"

namespace mqport::engine {

constexpr bool is_text_type(std::uint32_t body_type) {
    constexpr std::uint32_t vt_bstr = 8, vt_lpwstr = 31;
    return body_type == vt_bstr || body_type == vt_lpwstr;
}

/// Text that holds one surrogate pair in two wchar_t and another in one is stored raw, since UTF-16 cannot
/// say which was which. Gives the UTF-16LE of such a body, and nothing for any other.
inline std::optional<Bytes> utf16_of_raw_text(const Message& message) {
    if (message.body_form != BodyForm::raw || !is_text_type(message.body_type) ||
        message.body.size() % 4 != 0)
        return std::nullopt;
    Bytes utf16;
    const auto append = [&](std::uint32_t unit) {
        utf16.push_back(static_cast<std::uint8_t>(unit));
        utf16.push_back(static_cast<std::uint8_t>(unit >> 8));
    };
    for (std::size_t at = 0; at < message.body.size(); at += 4) {
        const std::uint32_t point = boost::endian::load_little_u32(&message.body[at]);
        if (point > 0x10FFFF) return std::nullopt;
        if (point > 0xFFFF) append(0xD800 + ((point - 0x10000) >> 10));
        append(point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
    }
    return utf16;
}

}  // namespace mqport::engine
