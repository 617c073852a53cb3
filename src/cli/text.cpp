#include "text.hpp"

#include <fmt/chrono.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <comkit/wide_text.hpp>

#include "command.hpp"
#include "engine/passwords.hpp"

namespace mqport::cli {
namespace {

template <class To, class From>
std::basic_string<To> recoded(std::basic_string_view<From> text) {
    return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

template <class To>
std::basic_string<To> strictly_recoded(std::string_view text) {
    std::basic_string<To> result = recoded<To>(text);
    if (utf8_of(result) != text)
        throw UsageError{fmt::format("\"{}\" is not UTF-8 text. Convert it first.", abridged(text))};
    return result;
}

bool is_unprintable(wchar_t character) {
    const auto within = [&](wchar_t first, wchar_t last) { return character >= first && character <= last; };
    // The last two ranges are Unicode's line separators and bidirectional controls.
    return within(0, 0x1F) || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

}  // namespace

std::string utf8_of(std::u16string_view text) { return recoded<char>(text); }
std::string utf8_of(std::wstring_view text) {
    return recoded<char, wchar_t>(detail::with_pairs_joined(text));
}
std::u16string utf16_of(std::string_view text) { return strictly_recoded<char16_t>(text); }
Bstr bstr_of(std::string_view text) { return Bstr{strictly_recoded<wchar_t>(text)}; }

std::string upper_case(std::string_view text) {
    std::string upper{text};
    for (char& each : upper) {
        if (each >= 'a' && each <= 'z') each = static_cast<char>(each - 'a' + 'A');
    }
    return upper;
}

bool begins_in_any_case(std::string_view text, std::string_view start) {
    return upper_case(text.substr(0, start.size())) == upper_case(start);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr std::string_view blanks = " \t\r\n";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const wchar_t character : recoded<wchar_t>(text)) {
        shown += is_unprintable(character) ? fmt::format("<U+{:04X}>", static_cast<unsigned>(character))
                                           : utf8_of(std::wstring_view{&character, 1});
    }
    return shown;
}

std::string abridged(std::string_view value) {
    constexpr std::size_t longest = 200;
    const std::string text = engine::without_passwords(value.substr(0, 20 * longest));
    return fmt::format("{}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string joined(const std::vector<std::u16string>& texts, std::string_view separator) {
    std::string all;
    for (const std::u16string& text : texts) all.append(all.empty() ? "" : separator).append(utf8_of(text));
    return all;
}

std::string base64_of(std::span<const std::uint8_t> bytes) {
    using namespace boost::archive::iterators;
    using Encoder = base64_from_binary<transform_width<const std::uint8_t*, 6, 8>>;
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    std::copy(Encoder{bytes.data()}, Encoder{bytes.data() + bytes.size()}, text.begin());
    return text;
}

std::optional<std::vector<std::uint8_t>> parse_base64(std::string_view text) {
    using namespace boost::archive::iterators;
    using Decoder = transform_width<binary_from_base64<const char*>, 8, 6>;
    const std::size_t digits = text.find_last_not_of('=') + 1;
    std::vector<std::uint8_t> bytes(digits * 6 / 8);
    try {
        std::copy_n(Decoder{text.data()}, bytes.size(), bytes.begin());
    } catch (const dataflow_exception&) {
        return std::nullopt;
    }
    // The decoder does not look at padding, or at the bits that are left over.
    return base64_of(bytes) == text ? std::optional{std::move(bytes)} : std::nullopt;
}

std::string time_text(std::chrono::sys_seconds time) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

}  // namespace mqport::cli
