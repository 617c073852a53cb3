// One direction of an in-process connection: messages go forward, and their order acknowledgments come back.
#pragma once

#include <deque>

#include "transfer/exchange.hpp"

namespace mqport::transfer {

enum class AckPolicy { deliver, withhold, drop };

class Link {
public:
    struct End {
        std::shared_ptr<engine::Engine> engine;
        engine::Text name;
    };
    Link(const End& sender, const End& receiver, engine::TimePoint now);

    void carry(const engine::Route& route) { sending_.carry(route); }
    /// Moves all that can move, and returns whether anything did. If the receiver cannot take a message,
    /// the link lets go of its queues, as a closed connection would.
    bool pump(engine::TimePoint now, AckPolicy policy, bool delay_order_acks);
    [[nodiscard]] engine::TimePoint next_timer() const { return receiving_.next_order_ack(); }

    /// Tells when the oldest withheld acknowledgment was made, relative to those of other links.
    [[nodiscard]] std::optional<std::uint64_t> oldest_withheld() const;
    void release_oldest();
    void drop_withheld() { withheld_.clear(); }

private:
    struct WithheldAck {
        /// Counts those of all links.
        std::uint64_t ordinal = 0;
        OrderAck ack;
    };

    bool pass_order_acks(engine::TimePoint due_by, AckPolicy policy);

    Exchange sending_;
    Exchange receiving_;
    std::deque<WithheldAck> withheld_;
};

/// Delivers what waits in those of the routes whose host has since become one of this computer's names.
void deliver_to_own_names(const std::shared_ptr<engine::Engine>& engine, const engine::Routes& found);

}  // namespace mqport::transfer
