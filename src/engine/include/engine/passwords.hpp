// Keeps the password of a URL or a connection string out of error messages. It is inline so that the command,
// which cannot link to the engine, uses the same rule.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace mqport::engine {

struct PasswordPlace {
    std::size_t begin;
    std::size_t end;
};

inline constexpr std::string_view password_mask = "***";

/// In `user:password@host`, which is what follows a URL's slashes. The URL may be malformed or cut short.
inline std::optional<PasswordPlace> password_after_user(std::string_view text, std::size_t user) {
    constexpr std::size_t npos = std::string_view::npos;
    constexpr std::size_t longest_url = 2048;
    const std::string_view near = text.substr(0, user + longest_url);
    const std::size_t colon = near.find_first_of(":/[\" ", user);
    if (colon == npos || near[colon] != ':') return std::nullopt;

    const std::size_t at = near.find('@', colon);
    const bool word_has_at = at < near.find(' ', colon);
    const std::string_view after_digits =
        near.substr(std::min(near.find_first_not_of("0123456789", colon + 1), near.size()));
    const bool is_port = after_digits.empty() || after_digits.find_first_of("/\\?,\" ") == 0;
    if (is_port && !word_has_at) return std::nullopt;
    // A password may have an @ of its own.
    if (at != npos) return PasswordPlace{colon + 1, near.rfind('@', near.find(' ', at))};
    // Without an @ or a scheme, it is more likely a file's path.
    if (!text.substr(0, user).ends_with("://")) return std::nullopt;
    return PasswordPlace{colon + 1, text.size()};
}

/// In `password = value`. Quoting differs between kinds of string, so the value is all the rest of the text.
inline std::optional<PasswordPlace> password_after_key(std::string_view text, std::size_t key) {
    constexpr std::string_view word = "password";
    const auto same_letter = [](char given, char lower) { return (given | 0x20) == lower; };
    if (!std::ranges::equal(text.substr(key, word.size()), word, same_letter)) return std::nullopt;
    const std::size_t sign = text.find_first_not_of(" \t", key + word.size());
    if (sign == std::string_view::npos || text[sign] != '=') return std::nullopt;
    return PasswordPlace{sign + 1, text.size()};
}

/// The first password at or after `from` that has not been hidden already.
inline std::optional<PasswordPlace> find_password(std::string_view text, std::size_t from = 0) {
    for (std::size_t i = from; i < text.size(); ++i) {
        // A URL may have lost its colon or one of its slashes.
        const std::string_view pair = text.substr(i, 2);
        const auto found =
            pair == ":/" || pair == "//" ? password_after_user(text, i + 2) : password_after_key(text, i);
        if (!found || found->begin == found->end) continue;
        const std::string_view rest = text.substr(found->begin);
        const bool is_hidden = rest.starts_with(password_mask) &&
                               rest.substr(password_mask.size(), 1).find_first_of("@\".") == 0;
        if (!is_hidden) return found;
    }
    return std::nullopt;
}

/// Apply it before shortening or quoting a value, while it is still plain where the value ends.
inline std::string without_passwords(std::string_view text) {
    std::string shown;
    std::size_t done = 0;
    while (const auto password = find_password(text, done)) {
        shown.append(text.substr(done, password->begin - done)).append(password_mask);
        done = password->end;
    }
    return shown.append(text.substr(done));
}

}  // namespace mqport::engine
