// What a call passes, and how that is matched to the parameters of a built-in function or a host's member.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/value.hpp"

namespace mqport::script {

/// Arguments as they were written. The last `names.size()` values are named.
struct Actuals {
    std::vector<Value> values{};
    std::vector<std::string> names{};
};

/// `parameters` has their names with spaces between, such as "Text Start Length?". Optional ones come last
/// and end in '?'. "..." takes any number.
struct Signature {
    std::string_view name;
    std::string_view parameters;

    /// Empty past the last.
    [[nodiscard]] std::string_view name_of(std::size_t position) const;
};

/// Where `name` comes among `names`, which have spaces between them. Case does not matter.
std::optional<std::size_t> position_in(std::string_view names, std::string_view name);

/// Arguments in the order of their parameters.
class Arguments {
public:
    /// Raises an error unless `given` fits the signature, which must outlive this.
    Arguments(const Signature& signature, Actuals given);

    [[nodiscard]] bool has(std::size_t i) const { return i < values_.size() && !values_[i].is_missing(); }
    const Value& operator[](std::size_t i) const { return values_.at(i); }
    [[nodiscard]] const std::vector<Value>& all() const { return values_; }

    [[nodiscard]] Text text(std::size_t i) const { return to_text((*this)[i]); }
    [[nodiscard]] std::string utf8(std::size_t i) const { return to_utf8(text(i).view()); }
    [[nodiscard]] bool flag(std::size_t i, bool omitted) const {
        return has(i) ? to_bool((*this)[i]) : omitted;
    }
    [[nodiscard]] LONG whole(std::size_t i, LONG omitted = 0) const {
        return has(i) ? to_long((*this)[i]) : omitted;
    }
    /// A whole number within limits. `omitted` need not be.
    [[nodiscard]] LONG within(std::size_t i, LONG lowest, LONG highest = INT32_MAX, LONG omitted = 0) const;
    [[nodiscard]] const Array& array(std::size_t i) const;

    /// "Invalid procedure call or argument", naming the parameter and what it `wants`.
    [[noreturn]] void refuse(std::size_t i, std::string_view wants) const;

private:
    const Signature& signature_;
    std::vector<Value> values_;
};

/// Short, since tables of lambdas repeat it.
using Args = const Arguments&;

}  // namespace mqport::script
