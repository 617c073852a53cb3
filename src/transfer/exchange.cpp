#include "transfer/exchange.hpp"

#include <algorithm>
#include <utility>

namespace mqport::transfer {
namespace {

// [MS-MQQB] 3.1.3.2 and note 52.
constexpr std::chrono::milliseconds order_ack_quiet{500};
constexpr std::chrono::seconds longest_order_ack_delay{10};
/// The sender frees all that one acknowledgment covers in one unit, which keeps its other programs waiting.
constexpr std::size_t most_arrivals_per_order_ack = 1024;

}  // namespace

Exchange::Exchange(std::shared_ptr<engine::Engine> engine, engine::Peer peer, engine::TimePoint now)
    : engine_{std::move(engine)}, peer_{std::move(peer)}, last_order_ack_{now} {}

Exchange::~Exchange() { drop_routes(); }

void Exchange::carry(const engine::Route& route) {
    if (carried_.contains(route.queue)) return;
    // Allocated first, so that a route which has been attached is always recorded, and so detached.
    std::set<engine::QueueId> added{route.queue};
    if (engine::attach_route(*engine_, route, peer_)) carried_.merge(added);
}

void Exchange::drop_routes() noexcept {
    for (const engine::QueueId queue : carried_) engine::detach_route(*engine_, queue);
    carried_.clear();
}

std::vector<engine::Departure> Exchange::take_departures(std::size_t limit) {
    for (bool is_new_round = false; !carried_.empty();) {
        if (turns_.empty()) {
            if (std::exchange(is_new_round, true)) break;
            turns_ = carried_.size() == 1 ? std::vector{*carried_.begin()}
                                          : engine::busy_outgoing_queues(*engine_);
            std::ranges::reverse(turns_);
            continue;
        }
        const engine::QueueId queue = turns_.back();
        turns_.pop_back();
        if (!carried_.contains(queue)) continue;
        if (auto departures = engine::take_departures(*engine_, queue, limit); !departures.empty())
            return departures;
    }
    return {};
}

void Exchange::confirm(std::span<const engine::Ticket> tickets) {
    engine::confirm_departures(*engine_, tickets);
}

void Exchange::receive(const OrderAck& ack) { engine::apply_order_ack(*engine_, peer_.id, ack); }

bool Exchange::receive(std::span<const engine::Transmission> arrivals, engine::TimePoint now) {
    bool any_is_new = false;
    for (auto& position : engine::accept_arrivals(*engine_, peer_, arrivals)) {
        any_is_new = any_is_new || !position || position->advanced;
        if (!position) continue;
        order_acks_[std::move(position->stream)] = position->ack;
        if (++arrivals_since_order_ack_ >= most_arrivals_per_order_ack) {
            order_acks_due_ = now;
        } else if (order_acks_due_ == engine::never || now - last_order_ack_ < longest_order_ack_delay) {
            order_acks_due_ = now + order_ack_quiet;
        }
    }
    return any_is_new;
}

std::vector<OrderAck> Exchange::take_order_acks(engine::TimePoint now) {
    std::vector<OrderAck> due;
    if (order_acks_.empty() || now < order_acks_due_) return due;
    for (const auto& [stream, ack] : order_acks_) due.push_back(ack);
    order_acks_.clear();
    arrivals_since_order_ack_ = 0;
    last_order_ack_ = std::exchange(order_acks_due_, engine::never);
    return due;
}

}  // namespace mqport::transfer
