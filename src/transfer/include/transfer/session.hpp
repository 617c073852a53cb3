// One computer's end of one connection to another. It does no I/O and reads no clock.
#pragma once

#include <map>
#include <memory>

#include "engine/transport.hpp"

namespace mqport::transfer {

/// [MS-MQQB] 2.2.4: everything in a sequence up to this number has arrived.
struct OrderAck {
    std::uint64_t sequence_id = 0;
    std::uint32_t number = 0;
};

class Session {
public:
    Session(std::shared_ptr<engine::Engine> engine, engine::Peer peer, engine::TimePoint now);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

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

    /// When it returns, the message may be confirmed to the peer. False if its stream dropped it.
    bool receive(const engine::Transmission& arrival, engine::TimePoint now);
    /// Those that are due by `now`. Pass engine::never for all that are owed.
    std::vector<OrderAck> take_order_acks(engine::TimePoint now);
    [[nodiscard]] engine::TimePoint next_order_ack() const { return order_acks_due_; }

private:
    std::shared_ptr<engine::Engine> engine_;
    engine::Peer peer_;
    std::vector<engine::QueueId> carried_;
    std::size_t next_turn_ = 0;

    std::map<std::string, OrderAck> order_acks_;
    engine::TimePoint order_acks_due_ = engine::never;
    engine::TimePoint last_order_ack_;
};

}  // namespace mqport::transfer
