#include "sqlite/direct_unit.hpp"

#include "flat_key.hpp"
#include "sqlite/at_scope_exit.hpp"
#include "sqlite/bookmark.hpp"

namespace mqport::store::sqlite {
namespace {

std::optional<engine::Entry> entry_in(const std::optional<Tables::Row>& row) {
    if (!row) return std::nullopt;
    return engine::Entry{unflatten(row->key), row->value};
}

}  // namespace

bool DirectUnit::run(engine::FunctionRef<void(Unit&)> body, engine::FunctionRef<bool()> admits) {
    begin();
    const AtScopeExit roll_back{[this] { connection_.end_transaction(); }};
    try {
        connection_.begin_writing();
        body(*this);
        if (!admits()) return false;
        commit();
        return true;
    } catch (const SqliteError& error) {
        if (is_failed_flush(error)) state_.needs_recovery = true;
        throw;
    }
}

void DirectUnit::commit() {
    Bookmark bookmark = read_bookmark(connection_.database());
    bookmark.mark = {bookmark.mark.position + 1, random_number()};
    write_bookmark(connection_.database(), bookmark);
    try {
        connection_.commit();
    } catch (const SqliteError& error) {
        // A failed write leaves the commit incomplete. What fails later leaves it for a recovery to find.
        if (error.code == SQLITE_FULL || error.code == SQLITE_IOERR_WRITE) throw;
        state_.needs_recovery = true;
        throw Doubt{error.what()};
    } catch (const std::bad_alloc& error) {
        state_.needs_recovery = true;
        throw Doubt{error.what()};
    }
    ++state_.generation;
    state_.index_condition = IndexCondition::invalid;
    state_.chain = bookmark.mark.chain;
    state_.end = bookmark.mark.position;
    state_.folded = bookmark.mark.position;
}

std::optional<std::string_view> DirectUnit::get(const engine::Key& key) {
    return connection_.tables().get(flat(key));
}

std::optional<engine::Entry> DirectUnit::first_from(const engine::Key& key) {
    const std::string_view low = flat(key);
    return entry_in(connection_.tables().first_in(low, group_end(low)));
}

std::optional<engine::Entry> DirectUnit::last_until(const engine::Key& key) {
    const std::string_view high = flat(key);
    return entry_in(connection_.tables().last_in(group_start(high), successor(high)));
}

}  // namespace mqport::store::sqlite
