// What a message must be before it is sent. Each of these throws, naming the property and the remedy.
#pragma once

#include "engine/handle.hpp"
#include "storage/unit_of_work.hpp"

namespace mqport::engine {

void check_size(std::size_t size, const Message& message);
void check_security(const Message& message, const GivenProperties& given);
void check_replies(const Message& message, const GivenProperties& given);
void check_dead_letter_queue(UnitOfWork& work, const Message& message, bool transactional);
/// For a message to another computer. It also rewrites the names that mean something only on this one.
void prepare_to_leave(UnitOfWork& work, Message& message);

}  // namespace mqport::engine
