#include "network.hpp"

namespace mqport::test {

Network::Network(Dice& dice)
    : dice_{dice},
      loss_{dice.below(40)},
      order_ack_loss_{dice.percent(40) ? 95U : 0U},
      duplication_{dice.below(30)},
      reordering_{dice.below(70)} {}

void Network::put(Packet packet) {
    if (dice_.percent(loss_)) return;
    if (holds_alternative<transfer::OrderAck>(packet.content) && dice_.percent(order_ack_loss_)) return;
    if (dice_.percent(duplication_)) in_flight_.push_back(packet);
    in_flight_.push_back(std::move(packet));
}

std::optional<Packet> Network::take() {
    if (in_flight_.empty()) return std::nullopt;
    const auto next = in_flight_.begin() + (dice_.percent(reordering_) ? dice_.below(in_flight_.size()) : 0);
    Packet packet = std::move(*next);
    in_flight_.erase(next);
    // Sent to the back, a packet can be overtaken for a long time.
    if (in_flight_.size() > 1 && dice_.percent(reordering_ / 2)) {
        std::swap(in_flight_.front(), in_flight_.back());
    }
    return packet;
}

}  // namespace mqport::test
