// One computer's end of an exchange of messages with another, whatever protocol carries it. It does no I/O
// and reads no clock.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "engine/transport.hpp"

namespace mqport::transfer {

using engine::OrderAck;

class Exchange {
public:
    Exchange(std::shared_ptr<engine::Engine> engine, engine::Peer peer, engine::TimePoint now);
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    ~Exchange();

    [[nodiscard]] const engine::Peer& peer() const noexcept { return peer_; }

    // Sending

    /// Transmits this outgoing queue from now on. Asking again does nothing.
    void carry(const engine::Route& route);
    /// Lets go of every queue, so that whatever is unconfirmed is transmitted again.
    void drop_routes() noexcept;
    /// Up to `limit` messages. The queues take turns.
    std::vector<engine::Departure> take_departures(std::size_t limit);
    void confirm(std::span<const engine::Ticket> tickets);
    void receive(const OrderAck& ack);

    // Receiving

    /// When it returns, the messages may be confirmed to the peer. False if their streams dropped them all.
    bool receive(std::span<const engine::Transmission> arrivals, engine::TimePoint now);
    bool receive(const engine::Transmission& arrival, engine::TimePoint now) {
        return receive({&arrival, 1}, now);
    }
    /// Those that are due by `now`. Pass engine::never for all that are owed.
    std::vector<OrderAck> take_order_acks(engine::TimePoint now);
    [[nodiscard]] engine::TimePoint next_order_ack() const { return order_acks_due_; }

private:
    std::shared_ptr<engine::Engine> engine_;
    engine::Peer peer_;
    std::set<engine::QueueId> carried_;
    /// The queues that held messages when this round began and have not had their turn, last first.
    std::vector<engine::QueueId> turns_;

    std::map<std::string, OrderAck> order_acks_;
    engine::TimePoint order_acks_due_ = engine::never;
    engine::TimePoint last_order_ack_;
    std::size_t arrivals_since_order_ack_ = 0;
};

}  // namespace mqport::transfer
