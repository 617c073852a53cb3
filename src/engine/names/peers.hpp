// Where other computers are, by GUID. With no directory, that is the only way to reach a PRIVATE= name, and
// it is learnt from the messages that ask for an answer at one.
#pragma once

#include "engine/transport.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

/// Remembers the peer's host, if this message of its own is to be answered at one of its PRIVATE= names.
void note_return_address(UnitOfWork& work, const Peer& peer, const Message& message);
std::optional<Text> host_of_peer(UnitOfWork& work, const Guid& peer);

}  // namespace mqport::engine
