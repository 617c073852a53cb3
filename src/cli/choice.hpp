// Choosing messages, which every command that does it does the same way.
#pragma once

#include "admin/admin.hpp"
#include "command.hpp"
#include "engine/choice.hpp"

namespace mqport::cli {

/// --label, --contains, --older-than, --class, --id, --lookup-id and --count.
std::vector<Option> choice_options();
/// Throws UsageError.
engine::Choice read_choice(const Invocation& given);

/// The first match after a lookup id; zero comes before every message. It does not look at the choice's
/// count. Throws Interrupted.
std::optional<admin::Message> peek_chosen(IMSMQQueue4& queue, std::uint64_t after,
                                          const engine::Choice& choice);

/// As tables show it, in the largest unit of --older-than that fits twice: "90s", "15m", "2h", "7d".
std::string age_text(engine::Duration age);

}  // namespace mqport::cli
