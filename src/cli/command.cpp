#include "command.hpp"

#include <fmt/core.h>

#include <charconv>

#include "text.hpp"

namespace mqport::cli {

std::string Invocation::text(const std::string& name) const {
    const std::vector<std::string> all = texts(name);
    return all.empty() ? std::string{} : all.back();
}

std::vector<std::string> Invocation::texts(const std::string& name) const {
    const auto found = given_.find(name);
    return found == given_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::int64_t> Invocation::number(const std::string& name, std::int64_t lowest,
                                               std::int64_t highest) const {
    if (!has(name)) return std::nullopt;
    const std::string digits = text(name);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size() || value < lowest || value > highest) {
        throw UsageError{fmt::format("{} is \"{}\". Give a whole number from {} to {}.", name,
                                     abridged(digits), lowest, highest)};
    }
    return value;
}

std::optional<std::uint32_t> Invocation::limit(const std::string& name) const {
    const auto value = number(name, -1, UINT32_MAX);
    return value ? std::optional{static_cast<std::uint32_t>(*value)} : std::nullopt;
}

void Invocation::forbid_together(const std::string& one, const std::string& other) const {
    if (has(one) && has(other)) throw UsageError{fmt::format("Give {} or {}, but not both.", one, other)};
}

}  // namespace mqport::cli
