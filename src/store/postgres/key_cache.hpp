// What one unit already knows of the store, by flat key: the ranges that it has read or written, and what is
// in them.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace mqport::store::postgres {

class KeyCache {
public:
    using Row = std::pair<const std::string, std::string>;

    /// There is nothing in [from, until) but what has been, or is now, set.
    void cover(std::string from, std::string until) {
        auto next = ranges_.upper_bound(from);
        if (next != ranges_.begin() && std::prev(next)->second >= from) from = (--next)->first;
        for (; next != ranges_.end() && next->first <= until; next = ranges_.erase(next))
            until = std::max(until, next->second);
        bytes_ += from.size() + until.size();
        ranges_.emplace(std::move(from), std::move(until));
    }
    void set(const std::string& key, std::string_view value) {
        bytes_ += key.size() + value.size();
        rows_.insert_or_assign(key, value);
    }
    void remove(const std::string& key) { rows_.erase(key); }

    /// The range that has `key` in it, if there is one.
    [[nodiscard]] const Row* range_of(const std::string& key) const {
        const auto after = ranges_.upper_bound(key);
        return after != ranges_.begin() && std::prev(after)->second > key ? &*std::prev(after) : nullptr;
    }
    [[nodiscard]] const Row* first_from(const std::string& key) const {
        const auto found = rows_.lower_bound(key);
        return found != rows_.end() ? &*found : nullptr;
    }
    [[nodiscard]] const Row* last_until(const std::string& key) const {
        const auto after = rows_.upper_bound(key);
        return after != rows_.begin() ? &*std::prev(after) : nullptr;
    }

    /// All that it has been given, whether or not it still holds it.
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

private:
    std::map<std::string, std::string> ranges_;
    std::map<std::string, std::string> rows_;
    std::size_t bytes_ = 0;
};

}  // namespace mqport::store::postgres
