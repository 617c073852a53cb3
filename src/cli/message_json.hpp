// A message as one JSON object: what --json and export print, and import reads.
#pragma once

#include "admin/admin.hpp"
#include "output.hpp"

namespace mqport::cli {

Json json_of(const admin::Message& message);
/// Keys ignore case. One that is absent or null leaves its default. Of what only the queue manager sets, it
/// keeps just whether the message was transactional. Throws BadRecord.
admin::Message parse_message(std::string_view line);

}  // namespace mqport::cli
