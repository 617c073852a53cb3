// The engine's ordered map, laid over the three SQL tables of format.cpp.
#pragma once

#include "engine/store.hpp"
#include "sqlite/database.hpp"

namespace mqport::store::sqlite {

class Tables {
public:
    explicit Tables(const Database& database);

    std::optional<std::string_view> get(const engine::Key& key);
    std::optional<engine::Entry> first_from(const engine::Key& key);
    std::optional<engine::Entry> last_until(const engine::Key& key);
    void put(const engine::Key& key, std::string_view value);
    void erase(const engine::Key& key);
    /// Ends the last read. SQLite keeps its read lock for as long as one is unfinished.
    void finish_reading() noexcept;

private:
    struct Statements {
        Statements(const Database& database, const std::string& table);
        Statement get, first_from, last_until, put, erase;
    };
    Statement& keyed(Statement Statements::*which, const engine::Key& key);
    std::optional<engine::Entry> seek(Statement Statements::*which, const engine::Key& key);

    Statements messages_;
    Statements records_;
    Statements held_;
    Statement* last_used_ = nullptr;
    std::string flat_key_;
    std::string flat_end_;
};

}  // namespace mqport::store::sqlite
