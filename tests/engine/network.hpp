// Packets in flight between two computers, on a network that loses, duplicates, delays and reorders them.
#pragma once

#include <boost/variant2/variant.hpp>

#include "fixtures.hpp"
#include "transfer/exchange.hpp"

namespace mqport::test {

struct Packet {
    /// Which of the two computers it goes to.
    std::size_t to = 0;
    /// A message or final acknowledgment, the confirmation of one, or an order acknowledgment.
    boost::variant2::variant<Departure, Ticket, transfer::OrderAck> content;
};

class Network {
public:
    /// How bad it is depends on the dice.
    explicit Network(Dice& dice);

    /// From now on, every packet comes once and in order.
    void heal() { loss_ = order_ack_loss_ = duplication_ = reordering_ = 0; }
    void put(Packet packet);
    std::optional<Packet> take();
    void lose_all() { in_flight_.clear(); }

private:
    Dice& dice_;
    std::uint32_t loss_;
    /// On top of `loss_`. It lets messages be read, resent and expire while still unacknowledged.
    std::uint32_t order_ack_loss_;
    std::uint32_t duplication_;
    std::uint32_t reordering_;
    std::vector<Packet> in_flight_;
};

}  // namespace mqport::test
