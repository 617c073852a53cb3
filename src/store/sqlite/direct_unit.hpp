// A unit that is too large for the log. With the tail folded and the fold lock held, it is a transaction of
// the database, which can be of any size without taking memory. It is always durable.
//
// It moves the bookmark on, to a new chain, so that the database before it and after it cannot be confused.
// No record may follow until it is certain which of the two is on disk; so a commit in doubt needs recovery.
#pragma once

#include "sqlite/connection.hpp"
#include "sqlite/unit_base.hpp"

namespace mqport::store::sqlite {

class DirectUnit final : public UnitBase {
public:
    DirectUnit(LockFile& lock_file, UnitContext& context, Connection& connection)
        : UnitBase{lock_file, context}, state_{lock_file.log_state()}, connection_{connection} {}

    /// Runs `body`, and commits if `admits` agrees. Returns whether it did.
    bool run(engine::FunctionRef<void(Unit&)> body, engine::FunctionRef<bool()> admits);

    std::optional<std::string_view> get(const engine::Key& key) override;
    std::optional<engine::Entry> first_from(const engine::Key& key) override;
    std::optional<engine::Entry> last_until(const engine::Key& key) override;

private:
    void write(const Change& change) override { connection_.tables().write(change.key, change.value); }
    void commit();

    LogState& state_;
    Connection& connection_;
};

}  // namespace mqport::store::sqlite
