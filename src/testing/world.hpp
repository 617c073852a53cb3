// A sandbox's computers, clock and network.
#pragma once

#include <condition_variable>
#include <optional>
#include <set>

#include "engine/engine.hpp"
#include "interop/computer.hpp"
#include "transfer/link.hpp"
#include "workers.hpp"

namespace mqport::testing {

class World : public engine::TestHooks,
              public interop::Neighbourhood,
              public std::enable_shared_from_this<World> {
public:
    void add_computer(std::string_view name, std::string_view store);
    std::shared_ptr<engine::Engine> computer(std::string_view name);
    /// Throws if any computer answers to this name already.
    void require_unused(engine::TextView name);
    void stop_computers();
    /// Stops and forgets every computer. Their engines hold this object, so it may live on.
    void end() noexcept;

    /// Returns the computer that this thread acted as before; null stands for the default.
    static std::shared_ptr<engine::Engine> act_as(std::shared_ptr<engine::Engine> computer) noexcept;
    /// As SharedSandbox::act_as_by_default and act_as_on_thread.
    std::string choose_default(std::string_view name);
    std::string choose_for_thread(std::string_view name);

    engine::TimePoint now() noexcept override { return now_; }
    void advance(engine::Duration duration);
    void advance_on_timed_wait(bool enabled) noexcept { advances_on_wait_ = enabled; }
    void await_blocked(std::size_t count, std::optional<std::chrono::milliseconds> patience);
    void hold_clock(std::chrono::milliseconds patience);
    void release_clock();
    void await_idle();

    void set_link(std::string_view one, std::string_view other, bool is_up);
    void set_ack_policy(std::string_view receiver, transfer::AckPolicy policy);
    std::size_t release_acks(std::string_view receiver, std::size_t count);
    void delay_order_acks(bool enabled);

    void fail_next(engine::Call call, std::int32_t result);

private:
    struct Member {
        transfer::Link::End end;
        transfer::AckPolicy ack_policy = transfer::AckPolicy::deliver;
    };
    /// Indices into members_.
    struct Direction {
        std::size_t sender = 0;
        std::size_t receiver = 0;

        friend auto operator<=>(const Direction&, const Direction&) = default;
    };

    void before(engine::Call call) override;
    void after() noexcept override;
    bool skip_ahead(engine::TimePoint limit) override;
    void count_blocked(int change) noexcept override;
    bool look_again() override;
    void note_change() noexcept override { workers_.note_change(); }
    void note_role(engine::ThreadRole role) noexcept override { workers_.note_role(role); }
    void note_nothing_found(const engine::Look& look) override { workers_.note_read_found_nothing(look); }
    std::shared_ptr<engine::Engine> acting() noexcept override;
    std::vector<std::shared_ptr<engine::Engine>> everyone() override;

    void require_clock_holder(const std::string& call) const;
    /// For a read on the test's thread. Returns whether the workers, or anyone, changed anything.
    bool let_workers_finish();
    bool skip_ahead_of_workers(engine::TimePoint limit);

    // These need mutex_.
    void wake_reads();
    [[nodiscard]] std::size_t index_of(std::string_view name) const;
    void settle();
    bool pump(Direction direction, const engine::Routes& sender, const engine::ComputerSettings& receiver);
    void step_towards(engine::TimePoint limit);
    std::size_t release_withheld(std::size_t receiver, std::size_t count);

    std::atomic<engine::TimePoint> now_{std::chrono::sys_days{std::chrono::year{2030} / 1 / 1}};
    std::atomic<bool> advances_on_wait_ = true;
    std::atomic<bool> is_clock_held_ = false;
    std::atomic<bool> has_postgres_ = false;
    Workers workers_;

    std::mutex mutex_;
    std::vector<Member> members_;
    std::size_t default_member_ = 0;
    std::map<Direction, transfer::Link> links_;
    std::set<Direction> cut_;
    bool delays_order_acks_ = false;
    std::multimap<engine::Call, std::int32_t> faults_;
    int blocked_ = 0;
    std::condition_variable blocked_changed_;
};

}  // namespace mqport::testing
