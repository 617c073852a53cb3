// What is known of the store's keys without asking the database. All processes share it, under the unit lock,
// so none has to read what the others wrote, however many there are or however long one has slept.
//
// It holds facts about the present: that a key is absent, or where its value is, and that there is no key
// between one node and the next. Folding changes no key's value, so it leaves them all true.
//
// Invariant: each key that the tail changes has a node, or lies in a gap that is known to be empty. So the
// database is right about every other key, at whichever point of the tail a fold has left it.
//
// Reads add what the database told them. An absent key between two empty gaps needs no node, so a busy queue
// is a run of its live messages with nothing to skip, and its readers never enter SQLite. It follows that a
// fact cannot be forgotten alone: the only way to make room is to rebuild from the tail.
#pragma once

#include "sqlite/log_file.hpp"
#include "sqlite/skip_list.hpp"

namespace mqport::store::sqlite {

struct alignas(8) Fact {
    /// Of the value in the log. The database has it instead if this is 0, or has been folded.
    Position position = 0;
    std::uint32_t size = 0;
    /// Of a value in the log, which is read without the rest of its record.
    std::uint32_t checksum = 0;
    /// Where there is room for a copy of the value.
    std::uint32_t copy = 0;
    std::uint16_t room_for_copy = 0;
    bool has_copy = false;
    bool is_present = false;
    /// There is no key between this and the next node.
    bool precedes_empty_gap = false;
};

class Index {
public:
    using Node = SkipList<Fact>::Node;

    /// `memory` is another connection's too, or else rebuild() must come first.
    explicit Index(std::span<char> memory) : nodes_{memory} {}

    /// Starts again from the records between `from`, where the database is, and `end`. Returns whether they
    /// were all intact. It stops short if it runs out of room.
    bool rebuild(const LogFile& log, Mark from, Position end);

    [[nodiscard]] const SkipList<Fact>& nodes() const noexcept { return nodes_; }
    [[nodiscard]] std::string_view copy_in(const Node& node) const noexcept;
    [[nodiscard]] double fullness() const noexcept;
    /// Whether there is room for one of each note below.
    [[nodiscard]] bool has_room() const noexcept;

    /// `position` is that of the change's value.
    void note_change(const Change& change, Position position);
    /// The key has no node, and the database has it.
    const Node& note_in_database(std::string_view key);
    /// No key lies between these two, and either of them that has no node is absent.
    void note_gap(std::string_view low, std::string_view high);
    /// Keeps a copy if the value is a small record, which is likely to be read again.
    void note_value(const Node& node, std::string_view value);

    /// Each ends a unit.
    void keep() noexcept { nodes_.keep(); }
    void undo() noexcept { nodes_.undo(); }

private:
    /// Makes an absent one if there is none.
    const Node& node_for(std::string_view key);
    void remove_if_needless(const Node& node);

    SkipList<Fact> nodes_;
};

}  // namespace mqport::store::sqlite
