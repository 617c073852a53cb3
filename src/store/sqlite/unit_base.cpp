#include "sqlite/unit_base.hpp"

#include "flat_key.hpp"
#include "sqlite/tables.hpp"

namespace mqport::store::sqlite {

void UnitBase::begin() noexcept {
    is_durable_ = puts_messages_ = erases_messages_ = false;
    context_.announced.clear();
}

std::string_view UnitBase::flat(const engine::Key& key) {
    flatten(key, flat_key_);
    return flat_key_;
}

engine::TimePoint UnitBase::now() {
    return std::chrono::floor<engine::Duration>(std::chrono::system_clock::now());
}

void UnitBase::put(const engine::Key& key, engine::SharedBytes value) {
    using enum engine::Table;
    puts_messages_ |= key.table == messages || key.table == steps;
    write({flat(key), value.view()});
}

void UnitBase::erase(const engine::Key& key) {
    erases_messages_ |= may_hold_messages(key.table);
    write({flat(key), std::nullopt});
}

void UnitBase::become(engine::OwnerId owner) {
    lock_file_.mark(owner);
    context_.owner = owner;
}

bool UnitBase::is_alive(engine::OwnerId owner) {
    return owner == context_.owner || lock_file_.is_marked_by_another(owner);
}

}  // namespace mqport::store::sqlite
