// The list of other computers' stores, which settings() returns. admin.hpp has the conventions.
#pragma once

#include "admin/admin.hpp"

namespace mqport::admin {

/// `store` is as in MQPORT_STORE. It is not opened, and need not exist yet.
MQPORT_API void set_other_computer(TextView name, const std::string& store);
MQPORT_API void remove_other_computer(TextView name);
MQPORT_API bool is_on_another_computer(TextView format_name);

}  // namespace mqport::admin
