// The version of MSMQ that both APIs report.
#pragma once

#include <wtypes.h>

namespace mqport::interop {

// MSMQ 4.0, whose interfaces are the newest: [MC-MQAC] notes 13 to 15.
inline constexpr SHORT msmq_major_version = 4;
inline constexpr SHORT msmq_minor_version = 1;
inline constexpr SHORT msmq_build = 6000;

/// [MC-MQAC] 3.17.4.1.50: every message has this SenderVersion.
inline constexpr LONG sender_version = 0x10;

}  // namespace mqport::interop
