// What a unit is, whichever way its changes go: to the log (logged_unit.hpp), or to the database
// (direct_unit.hpp). Units hold the unit lock from start to end, so they run one at a time.
#pragma once

#include "engine/store.hpp"
#include "sqlite/lock_file.hpp"

namespace mqport::store::sqlite {

/// What a connection's units share, one after another.
struct UnitContext {
    engine::OwnerId owner = 0;
    std::uint64_t generation = 0;
    std::vector<engine::QueueId> announced;
};

class UnitBase : public engine::Unit {
public:
    UnitBase(const UnitBase&) = delete;
    UnitBase& operator=(const UnitBase&) = delete;

    [[nodiscard]] bool is_durable() const noexcept { return is_durable_; }
    /// Whether it brings messages in, and does not just move or remove those that are there. Such a unit is
    /// not allowed the room that is kept for draining the store.
    [[nodiscard]] bool adds_messages() const noexcept { return puts_messages_ && !erases_messages_; }

    engine::TimePoint now() final;
    std::optional<std::uint64_t> generation() final { return context_.generation; }
    void lock_queue(engine::QueueId /*queue*/) final {}
    void put(const engine::Key& key, engine::SharedBytes value) final;
    void erase(const engine::Key& key) final;
    void make_durable() final { is_durable_ = true; }
    void announce(engine::QueueId queue) final { context_.announced.push_back(queue); }
    void become(engine::OwnerId owner) final;
    engine::OwnerId owner() final { return context_.owner; }
    bool is_alive(engine::OwnerId owner) final;

protected:
    UnitBase(LockFile& lock_file, UnitContext& context) : lock_file_{lock_file}, context_{context} {}
    ~UnitBase() = default;

    /// Comes before anything else.
    void begin() noexcept;
    /// Valid until the next.
    std::string_view flat(const engine::Key& key);
    virtual void write(const Change& change) = 0;

private:
    LockFile& lock_file_;
    UnitContext& context_;
    std::string flat_key_;
    bool is_durable_ = false;
    bool puts_messages_ = false;
    bool erases_messages_ = false;
};

}  // namespace mqport::store::sqlite
