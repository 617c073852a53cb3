#include "engine/text.hpp"

#include <fmt/format.h>

#include <boost/nowide/utf/convert.hpp>

#include "engine/passwords.hpp"

namespace mqport::engine {

std::string to_utf8(TextView text) {
    return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
}

Text from_utf8(std::string_view text) {
    return boost::nowide::utf::convert_string<char16_t>(text.data(), text.data() + text.size());
}

std::string quote(TextView value) {
    constexpr std::size_t longest = 200;
    const Text text = from_utf8(without_passwords(to_utf8(value.substr(0, 20 * longest))));
    Text shown;
    for (const char16_t unit : text.substr(0, longest)) {
        if (unit < 0x20 || (unit >= 0x7F && unit < 0xA0)) {
            shown += from_utf8(fmt::format("<U+{:04X}>", static_cast<unsigned>(unit)));
        } else {
            shown += unit;
        }
    }
    return fmt::format("\"{}{}\"", to_utf8(shown), text.size() > longest ? "..." : "");
}

}  // namespace mqport::engine
