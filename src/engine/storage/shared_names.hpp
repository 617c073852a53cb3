// Long lists of queues, stored once.
//
// Every copy of a message names all its destinations, and so does every acknowledgment of a copy. A long list
// is therefore stored by itself, under a hash of its text, and messages hold a reference to it. It goes with
// the last stored record that refers to it.
#pragma once

#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// No format name starts with this noncharacter.
inline constexpr char16_t reference_mark = u'\uFFFF';
inline bool is_reference(TextView names) { return names.starts_with(reference_mark); }

/// Forty queues or so.
inline constexpr std::size_t longest_unshared = 1024;
/// Replaces a longer list with a reference, which is good until the end of the unit.
void share_names(UnitOfWork& work, Text& names);
/// `size` is what the message counts for, with its lists in full.
StoredMessage pack(UnitOfWork& work, const Message& message, const Envelope& envelope, std::size_t size);
/// With its lists in full.
Message unpack(UnitOfWork& work, const StoredMessage& stored);
/// Whether the store has each list that a message, as stored, refers to.
bool has_its_shared_names(Unit& unit, const Message& message);

/// Call it with +1 for each record written that holds the message, and with -1 for each erased.
void count_references(UnitOfWork& work, const StoredMessage& stored, int change);
/// At the end of a unit.
void update_shared_names(UnitOfWork& work);

}  // namespace mqport::engine
