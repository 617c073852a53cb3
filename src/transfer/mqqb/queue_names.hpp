// Format names as a packet carries them.
#pragma once

#include "engine/names.hpp"
#include "wire.hpp"

namespace mqport::transfer {

/// The three names of a UserHeader: [MS-MQMQ] 2.2.19.2. `flags` is that header's.
void read_queue_names(Reader& in, std::uint32_t flags, const engine::Guid& destination,
                      engine::Message& message);
/// The one kind of destination whose computer goes in the header, as its QueueManagerAddress.
std::optional<engine::PrivateName> private_destination(const engine::Message& message);
/// Returns their part of the flags.
std::uint32_t write_queue_names(Writer& out, const engine::Message& message);

/// The MultiQueueFormatHeader: [MS-MQMQ] 2.2.20.1.
void read_name_lists(Reader& in, engine::Message& message);
void write_name_lists(Writer& out, const engine::Message& message);

}  // namespace mqport::transfer
