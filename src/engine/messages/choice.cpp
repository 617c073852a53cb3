#include "engine/choice.hpp"

#include <bitset>
#include <boost/algorithm/searching/knuth_morris_pratt.hpp>
#include <boost/nowide/utf/convert.hpp>
#include <map>
#include <span>

#include "engine/raw_text.hpp"

namespace mqport::engine {
namespace {

std::u32string code_points_of(TextView text) {
    return boost::nowide::utf::convert_string<char32_t>(text.data(), text.data() + text.size());
}

/// Follows every way of matching at once, as a set of places in the label, and so never backtracks.
class LabelMatcher {
public:
    explicit LabelMatcher(const std::u32string& label) : length_{label.size()} {
        for (std::size_t at = 0; at < label.size(); ++at) places_of_[label[at]].set(at);
    }

    [[nodiscard]] bool fits(std::u32string_view pattern) const {
        Places reached{1};
        while (!pattern.empty() && reached.any()) {
            if (pattern.front() == U'*') {
                pattern.remove_prefix(1);
                for (std::size_t step = 1; step <= length_; step *= 2) reached |= reached << step;
            } else {
                reached = (reached & take_character(pattern)) << 1;
            }
        }
        return reached.test(length_);
    }

private:
    using Places = std::bitset<256>;
    static_assert(max_label_length < Places{}.size());

    [[nodiscard]] Places places_between(char32_t first, char32_t last) const {
        Places places;
        for (auto at = places_of_.lower_bound(first); at != places_of_.end() && at->first <= last; ++at)
            places |= at->second;
        return places;
    }

    [[nodiscard]] Places every_place() const { return ~(~Places{} << length_); }

    /// As in a shell, a `]` that comes first is a member, and a `[` that is never closed is itself.
    std::optional<Places> take_set(std::u32string_view& pattern) const {
        const bool is_negated = pattern.starts_with(U"[!") || pattern.starts_with(U"[^");
        const std::size_t start = is_negated ? 2 : 1;
        const std::size_t end = pattern.find(U']', start + 1);
        if (end == std::u32string_view::npos) return std::nullopt;
        Places places;
        for (std::size_t at = start; at < end; ++at) {
            const char32_t first = pattern[at];
            if (at + 2 < end && pattern[at + 1] == U'-') at += 2;
            places |= places_between(first, pattern[at]);
        }
        pattern.remove_prefix(end + 1);
        return is_negated ? every_place() & ~places : places;
    }

    /// Where the label has a character that the pattern's first element allows.
    Places take_character(std::u32string_view& pattern) const {
        if (pattern.front() == U'[') {
            if (const auto places = take_set(pattern)) return *places;
        }
        const bool is_escaped = pattern.size() > 1 && pattern.front() == U'\\' &&
                                std::u32string_view{U"*?[\\"}.find(pattern[1]) != std::u32string_view::npos;
        if (is_escaped) pattern.remove_prefix(1);
        const char32_t character = pattern.front();
        pattern.remove_prefix(1);
        return character == U'?' && !is_escaped ? every_place() : places_between(character, character);
    }

    std::size_t length_;
    std::map<char32_t, Places> places_of_;
};

/// Unlike find, it takes linear time whatever the two hold.
template <class Char>
bool has_run(std::basic_string_view<Char> whole, const std::basic_string<Char>& run) {
    return run.empty() || boost::algorithm::knuth_morris_pratt_search(whole, run).first != whole.end();
}

bool utf16_has_text(std::span<const std::uint8_t> bytes, const Text& text) {
    Text units(bytes.size() / 2, u'\0');
    for (std::size_t at = 0; at < units.size(); ++at)
        units[at] = boost::endian::load_little_u16(&bytes[2 * at]);
    return has_run<char16_t>(units, text);
}

bool body_has_text(const StoredMessage& stored, const Text& text) {
    const SharedBytes body = stored.body();
    if (stored.header.body_form == BodyForm::raw) {
        if (const auto utf16 = utf16_of_raw_text(stored.unpack())) return utf16_has_text(*utf16, text);
    } else if (is_text_type(stored.header.body_type)) {
        return utf16_has_text(body, text);
    }
    std::string little_endian;
    std::string big_endian;
    for (const char16_t unit : text) {
        little_endian += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
        big_endian += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    return has_run(body.view(), to_utf8(text)) || has_run(body.view(), little_endian) ||
           has_run(body.view(), big_endian);
}

}  // namespace

bool matches_glob(TextView pattern, TextView label) {
    return LabelMatcher{code_points_of(label.substr(0, max_label_length))}.fits(code_points_of(pattern));
}

bool matches(const Choice& choice, const StoredMessage& stored, TimePoint now) {
    if (choice.lookup_id && *choice.lookup_id != stored.lookup_id) return false;
    if (choice.message_class && *choice.message_class != stored.header.message_class) return false;
    if (choice.older_than && age_of(stored.header.arrived_time, now) < *choice.older_than) return false;
    if (choice.id || choice.label) {
        const Message message = stored.unpack();
        if (choice.id && *choice.id != message.id) return false;
        if (choice.label && !matches_glob(*choice.label, message.label)) return false;
    }
    return !choice.contains || body_has_text(stored, *choice.contains);
}

}  // namespace mqport::engine
