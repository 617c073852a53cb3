// The usual unit. It reads through the index, and asks the database only what that does not know. Each change
// goes into its record and, undoably, into the index, which is how it sees its own writes. Committing is one
// write to the log, and then moving the log's end.
#pragma once

#include "sqlite/connection.hpp"
#include "sqlite/index.hpp"
#include "sqlite/unit_base.hpp"

namespace mqport::store::sqlite {

/// Thrown out of a unit that has outgrown a record or the index.
struct TooLargeForLog {};

/// One object serves a connection's units in turn, so that they need not allocate.
class LoggedUnit final : public UnitBase {
public:
    LoggedUnit(LockFile& lock_file, UnitContext& context, const LogFile& log, Index& index,
               Connection& connection)
        : UnitBase{lock_file, context},
          state_{lock_file.log_state()},
          log_{log},
          index_{index},
          connection_{connection} {}

    /// Runs `body`, and commits if `admits` agrees, given the size of the record or 0. Returns whether it
    /// did.
    bool run(engine::FunctionRef<void(Unit&)> body, engine::FunctionRef<bool(std::size_t)> admits);
    /// How many erasures of what may be in the database these units have made since the last fold. Each takes
    /// little of the log, and up to a page of the next fold's work.
    [[nodiscard]] std::size_t costly_erasures() const noexcept { return costly_erasures_; }

    std::optional<std::string_view> get(const engine::Key& key) override;
    std::optional<engine::Entry> first_from(const engine::Key& key) override;
    std::optional<engine::Entry> last_until(const engine::Key& key) override;

private:
    using Node = Index::Node;

    void write(const Change& change) override;
    void commit();

    std::string_view value_of(const Node& node);
    engine::Entry entry_of(const Node& node);
    engine::SharedBytes read_from_log(const Fact& fact);
    // Each tells the index what the database has just said, if there is room.
    void learn(const Tables::Row& row);
    void learn_gap(std::string_view low, std::string_view high);

    LogState& state_;
    const LogFile& log_;
    Index& index_;
    Connection& connection_;
    RecordWriter record_;
    /// As at the start. A fold that ends later may not be in the unit's snapshot of the database.
    Position folded_ = 0;
    std::size_t costly_erasures_ = 0;
    /// The value last returned, if it came from the log.
    engine::SharedBytes value_;
};

}  // namespace mqport::store::sqlite
