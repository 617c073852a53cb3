// Moving, replaying and removing chosen messages. Like admin.hpp, it throws _com_error.
#pragma once

#include "admin/admin.hpp"
#include "engine/repair.hpp"

namespace mqport::admin {

/// `goes_on` is told the totals after each batch, so its caller has them even if a later batch fails.
MQPORT_API void repair(const engine::Repair& order,
                       engine::FunctionRef<bool(const engine::RepairTally&)> goes_on);
/// The same, from where an earlier call left `state`. Nothing is held between calls.
MQPORT_API void continue_repair(const engine::Repair& order, engine::RepairState& state,
                                engine::FunctionRef<bool(const engine::RepairTally&)> goes_on);

}  // namespace mqport::admin
