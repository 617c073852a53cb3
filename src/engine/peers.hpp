// Where other computers are, by GUID. With no directory, that is the only way to reach a PRIVATE= name, and
// it is learnt from the messages that ask for an answer at one.
#pragma once

#include "engine/transport.hpp"
#include "work.hpp"

namespace mqport::engine {

/// Remembers the peer's host, if this message of its own is to be answered at one of its PRIVATE= names.
void note_return_address(Work& work, const Peer& peer, const Message& message);
std::optional<Text> host_of_peer(Work& work, const Guid& peer);

}  // namespace mqport::engine
