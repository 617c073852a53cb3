#include "admin/repair.hpp"

#include "calls.hpp"

namespace mqport::admin {

void repair(const engine::Repair& order, engine::FunctionRef<bool(const engine::RepairTally&)> goes_on) {
    engine::RepairState state;
    continue_repair(order, state, goes_on);
}

void continue_repair(const engine::Repair& order, engine::RepairState& state,
                     engine::FunctionRef<bool(const engine::RepairTally&)> goes_on) {
    on_engine([&](engine::Engine& computer) {
        engine::repair(computer.shared_from_this(), order, state, goes_on);
    });
}

}  // namespace mqport::admin
