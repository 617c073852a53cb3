// The engine's ordered map, by flat keys, laid over the three SQL tables of format.cpp.
#pragma once

#include "engine/store.hpp"
#include "sqlite/database.hpp"

namespace mqport::store::sqlite {

/// The other tables have only small values.
bool may_hold_messages(engine::Table table) noexcept;

/// What it returns is valid until its next call.
class Tables {
public:
    struct Row {
        std::string_view key;
        std::string_view value;
    };

    explicit Tables(const Database& database);

    std::optional<std::string_view> get(std::string_view key);
    /// Of the keys in the group of `low` that are at or after it, and before `high`.
    std::optional<Row> first_in(std::string_view low, std::string_view high);
    std::optional<Row> last_in(std::string_view low, std::string_view high);
    /// With no value, it erases the key.
    void write(std::string_view key, std::optional<std::string_view> value);
    /// Ends the last read. SQLite keeps its read lock for as long as one is unfinished.
    void finish_reading() noexcept;

private:
    struct Statements {
        Statements(const Database& database, const std::string& table, const std::string& before);
        Statement get, first_in, last_in, put, erase;
    };
    Statement& choose(Statement Statements::*which, std::string_view key);
    Statement& keyed(Statement Statements::*which, std::string_view key);
    std::optional<Row> seek(Statement Statements::*which, std::string_view low, std::string_view high);

    Statements messages_;
    Statements records_;
    Statements held_;
    Statement* last_used_ = nullptr;
    std::string found_key_;
};

}  // namespace mqport::store::sqlite
