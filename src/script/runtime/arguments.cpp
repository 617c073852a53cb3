#include "runtime/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/error.hpp"

namespace mqport::script {

std::string_view Signature::name_of(std::size_t position) const {
    std::string_view rest = parameters;
    for (; position > 0 && !rest.empty(); --position)
        rest.remove_prefix(std::min(rest.find(' '), rest.size() - 1) + 1);
    return rest.substr(0, rest.find_first_of(" ?"));
}

std::optional<std::size_t> position_in(std::string_view names, std::string_view name) {
    const Signature list{{}, names};
    for (std::size_t i = 0; !list.name_of(i).empty(); ++i) {
        if (is_same_name(list.name_of(i), name)) return i;
    }
    return std::nullopt;
}

Arguments::Arguments(const Signature& signature, Actuals given)
    : signature_{signature}, values_{std::move(given.values)} {
    const auto& [name, parameters] = signature;
    if (parameters == "..." && given.names.empty()) return;
    const std::size_t most = parameters.empty() ? 0 : std::ranges::count(parameters, ' ') + 1;
    const std::size_t least = most - std::ranges::count(parameters, '?');
    if (values_.size() < least || values_.size() > most) {
        fail(Fault::argument_count,
             fmt::format("{} takes {}{} argument(s), not {}.", name, least,
                         least == most ? "" : fmt::format(" to {}", most), values_.size()));
    }
    const auto first_named = values_.end() - std::ssize(given.names);
    const std::vector<Value> named{first_named, values_.end()};
    values_.erase(first_named, values_.end());
    for (std::size_t i = 0; i < named.size(); ++i) {
        const auto position = position_in(parameters, given.names[i]);
        if (!position || has(*position))
            fail(Fault::named_argument, fmt::format("{} has no free parameter '{}'.", name, given.names[i]));
        values_.resize(std::max(values_.size(), *position + 1), Value::missing());
        values_[*position] = named[i];
    }
    // IsMissing exists to be given what was left out.
    for (std::size_t i = 0; i < least && name != "IsMissing"; ++i) {
        if (!has(i)) fail(Fault::not_optional, fmt::format("{} needs its {}.", name, signature.name_of(i)));
    }
}

LONG Arguments::within(std::size_t i, LONG lowest, LONG highest, LONG omitted) const {
    if (!has(i)) return omitted;
    const LONG number = to_long(values_[i]);
    if (number >= lowest && number <= highest) return number;
    refuse(i, highest == INT32_MAX ? fmt::format("{} or more", lowest)
                                   : fmt::format("{} to {}", lowest, highest));
}

const Array& Arguments::array(std::size_t i) const {
    if (const Array* found = (*this)[i].array()) return *found;
    fail(Fault::type_mismatch,
         fmt::format("{} needs an array, not {}.", signature_.name, describe(values_[i])));
}

void Arguments::refuse(std::size_t i, std::string_view wants) const {
    fail(Fault::invalid_argument, fmt::format("the {} of {} is {}, but must be {}.", signature_.name_of(i),
                                              signature_.name, describe((*this)[i]), wants));
}

}  // namespace mqport::script
