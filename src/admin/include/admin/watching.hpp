// What a monitor asks for, beyond the state of queues. As in admin.hpp, each throws _com_error.
#pragma once

#include "admin/admin.hpp"
#include "engine/discard_log.hpp"

namespace mqport::admin {

struct ExplainedDiscard : engine::LoggedDiscard {
    /// A clause.
    const char* description = "";
    /// A sentence.
    const char* remedy = "";
};

/// Oldest first. With a name, only those of that queue, which need not exist.
MQPORT_API std::vector<ExplainedDiscard> latest_discards(TextView format_name = {});

/// Of the store that MQPORT_STORE names, in bytes. Empty for a store in memory.
MQPORT_API std::optional<std::uint64_t> store_size();

}  // namespace mqport::admin
