// What a message must be before it is sent. Each of these throws, naming the property and the remedy.
#pragma once

#include "engine/handle.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

// [MS-MQDMPR] 3.1.1.12.
inline constexpr std::uint32_t default_time_to_reach_queue = 4 * 24 * 60 * 60;

void check_size(std::size_t size, const Message& message);
void check_security(const Message& message, const GivenProperties& given);
void check_replies(const Message& message, const GivenProperties& given);
void check_dead_letter_queue(UnitOfWork& work, const Message& message, bool transactional);
/// Such data is left in a message that was received, and only a connector application may send it.
void drop_connectors_data(Message& message);
/// For a message to another computer. It also rewrites the names that mean something only on this one.
void prepare_to_leave(UnitOfWork& work, Message& message);

}  // namespace mqport::engine
