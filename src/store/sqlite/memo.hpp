// The answers that nearly every unit asks for, kept from one to the next while no other connection writes.
#pragma once

#include <map>

#include "engine/store.hpp"

namespace mqport::store::sqlite {

class Memo {
public:
    using Value = std::optional<std::string_view>;

    /// Each calls `read` unless it knows the answer.
    Value get(const engine::Key& key, engine::FunctionRef<Value()> read) {
        if (key.table != engine::Table::computer && key.table != engine::Table::queues) return read();
        auto known = records_.find(key);
        if (known == records_.end()) {
            if (records_.size() == max_records) records_.clear();
            known = records_.emplace(key, read()).first;
        }
        return known->second;
    }
    std::optional<engine::Entry> first_from(const engine::Key& key,
                                            engine::FunctionRef<std::optional<engine::Entry>()> read) {
        if (key != engine::Key{engine::Table::deadlines}) return read();
        if (!knows_first_deadline_) {
            const auto entry = read();
            first_deadline_ =
                entry ? std::optional{std::pair{entry->key, std::string{entry->value}}} : std::nullopt;
            knows_first_deadline_ = true;
        }
        if (!first_deadline_) return std::nullopt;
        return engine::Entry{first_deadline_->first, first_deadline_->second};
    }

    /// An empty value is an erasure.
    void note_write(const engine::Key& key, std::optional<std::string> value) noexcept {
        if (key.table == engine::Table::deadlines) knows_first_deadline_ = false;
        if (const auto known = records_.find(key); known != records_.end()) known->second = std::move(value);
    }
    void forget() noexcept {
        records_.clear();
        knows_first_deadline_ = false;
    }

private:
    static constexpr std::size_t max_records = 256;

    std::map<engine::Key, std::optional<std::string>> records_;
    bool knows_first_deadline_ = false;
    std::optional<std::pair<engine::Key, std::string>> first_deadline_;
};

}  // namespace mqport::store::sqlite
