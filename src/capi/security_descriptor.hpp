// Security descriptors, absolute and self-relative, to and from the parts that the engine keeps.
#pragma once

#include <mq.h>

#include "engine/security.hpp"

namespace mqport::capi {

/// Whichever parts the descriptor has. It may be null.
engine::SecurityChanges security_of_new_queue(const void* descriptor);
/// The parts that `given` names. With a null descriptor they return to their defaults.
engine::SecurityChanges security_changes(const void* descriptor, SECURITY_INFORMATION given);
engine::Bytes self_relative_descriptor(const engine::QueueSecurity& security, SECURITY_INFORMATION wanted);

}  // namespace mqport::capi
