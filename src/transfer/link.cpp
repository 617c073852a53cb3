#include "transfer/link.hpp"

#include <atomic>

#include "engine/engine.hpp"

namespace mqport::transfer {
namespace {

constexpr std::size_t link_window = 64;
std::atomic<std::uint64_t> acks_withheld = 0;

}  // namespace

Link::Link(const End& sender, const End& receiver, engine::TimePoint now)
    : sending_{sender.engine, {receiver.engine->computer_id(), receiver.name}, now},
      receiving_{receiver.engine, {sender.engine->computer_id(), sender.name}, now} {}

bool Link::pump(engine::TimePoint now, AckPolicy policy, bool delay_order_acks) {
    bool moved = false;
    try {
        moved = pass_order_acks(now, policy);
        for (auto batch = sending_.take_departures(link_window); !batch.empty();
             batch = sending_.take_departures(link_window)) {
            for (const engine::Departure& departure : batch) {
                const bool is_new = receiving_.receive(departure.transmission, now);
                sending_.confirm({&departure.ticket, 1});
                // A full receiver is sent the same repeats by every pump, so those are not movement.
                moved = moved || is_new;
                if (!delay_order_acks) pass_order_acks(engine::never, policy);
            }
        }
    } catch (const std::exception&) {
        sending_.drop_routes();
    }
    return moved;
}

bool Link::pass_order_acks(engine::TimePoint due_by, AckPolicy policy) {
    const auto acks = receiving_.take_order_acks(due_by);
    for (const OrderAck& ack : acks) {
        if (policy == AckPolicy::deliver) sending_.receive(ack);
        if (policy == AckPolicy::withhold) withheld_.push_back({acks_withheld++, ack});
    }
    return !acks.empty();
}

std::optional<std::uint64_t> Link::oldest_withheld() const {
    return withheld_.empty() ? std::nullopt : std::optional{withheld_.front().ordinal};
}

void Link::release_oldest() {
    sending_.receive(withheld_.front().ack);
    withheld_.pop_front();
}

void deliver_to_own_names(const std::shared_ptr<engine::Engine>& engine, const engine::Routes& found) {
    const Link::End here{engine, found.computer.name};
    Link link{here, here, {}};
    for (const engine::Route& route : found.routes) {
        if (found.computer.answers_to(route.host)) link.carry(route);
    }
    link.pump({}, AckPolicy::deliver, false);
}

}  // namespace mqport::transfer
