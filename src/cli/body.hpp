// A message's body, as plain output and as JSON.
#pragma once

#include "admin/admin.hpp"
#include "output.hpp"

namespace mqport::cli {

/// Empty unless its type says that it is a text or a number.
std::optional<std::string> body_as_text(const admin::Message& message);
/// A text or a number as a UTF-8 line; anything else as its exact bytes.
std::string plain_body(const admin::Message& message);
/// For a table: its first characters, or hex if they are not text.
std::string start_of_body(const admin::Message& message);

/// The body as a JSON string, number, Boolean or null, if that would give the same bytes back.
std::optional<Json> natural_body(const admin::Message& message);
/// The reverse. Without a type, the value decides. Returns false if the value does not suit the type.
bool set_natural_body(admin::Message& message, const Json& value, std::optional<std::uint32_t> type);

}  // namespace mqport::cli
