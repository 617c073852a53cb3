// One end of an [MS-MQQB] connection: bytes in, bytes out. It does no I/O and reads no clock.
#pragma once

#include <deque>

#include "transfer/exchange.hpp"
#include "transfer/packets.hpp"

namespace mqport::transfer {

enum class Role { initiator, acceptor };

/// How many messages may be on their way without a SessionAck. A peer's smaller window prevails.
inline constexpr std::uint16_t own_window = 256;

/// For each outgoing queue, the position of the furthest transactional message that a peer has taken.
using Reach = std::map<engine::QueueId, std::uint64_t>;

/// Once a call has thrown, the connection must close. What take_output() then gives is still worth sending.
class MqqbSession {
public:
    /// `address` is the peer's IP address.
    MqqbSession(std::shared_ptr<engine::Engine> engine, Role role, engine::Text address,
                engine::TimePoint now);

    /// Stores the messages that these bytes complete, and acknowledges them.
    void receive(ByteView bytes, engine::TimePoint now);
    /// Adds what can be sent now to the output. Throws ProtocolError if the peer has been silent too long.
    void pump(engine::TimePoint now);
    engine::Bytes take_output() noexcept { return std::exchange(output_, {}); }
    /// Some output has gone, so a slow link is not a dead one.
    void note_progress(engine::TimePoint now) noexcept { last_progress_ = now; }
    /// When pump() is next needed, if nothing else happens.
    [[nodiscard]] engine::TimePoint next_timer() const;

    /// Null until the handshake is over.
    Exchange* exchange() noexcept { return stage_ == Stage::established ? &*exchange_ : nullptr; }
    /// Whether the peer has taken a message that it had not taken on the `earlier` connections, to which
    /// this one is then added. A peer that is full still acknowledges repeats.
    bool has_delivered_beyond(Reach& earlier) const;

private:
    enum class Stage { awaiting_establish, awaiting_parameters, established };

    /// What a SessionAck frees. It frees no transactional message, and an order acknowledgment was never
    /// queued.
    using Freeable = std::optional<engine::Ticket>;

    struct TransactionalInFlight {
        /// The value of `sent_` that counted it.
        std::uint16_t number = 0;
        engine::Ticket ticket;
    };

    void require_stage(Stage expected, const char* packet) const;
    void handle(const EstablishConnection& packet, engine::TimePoint now);
    void handle(const ConnectionParameters& packet, engine::TimePoint now);
    void handle(const SessionAck& ack, engine::TimePoint now);
    void handle(UserMessage& packet, engine::TimePoint now);
    void free_acknowledged(const SessionAck& ack);
    void note_reach();
    void free_stored(const SessionAck& ack, std::vector<engine::Ticket>& freed);
    void store_arrivals(engine::TimePoint now);
    void store_and_acknowledge(std::span<const engine::Transmission> arrivals, engine::TimePoint now);
    void acknowledge(std::span<const engine::Transmission> stored);
    void transmit_order_acks(engine::TimePoint due_by);
    void transmit(const engine::Transmission& transmission, Freeable ticket);
    [[nodiscard]] std::size_t room() const noexcept;
    [[nodiscard]] bool is_owed_acks() const noexcept {
        return !in_flight_.empty() || !awaiting_disk_.empty();
    }
    [[nodiscard]] engine::TimePoint deadline() const;

    const std::shared_ptr<engine::Engine> engine_;
    const Role role_;
    const engine::Text address_;
    const engine::TimePoint started_;
    Stage stage_ = Stage::awaiting_establish;
    std::optional<Exchange> exchange_;
    engine::Duration ack_timeout_;
    engine::TimePoint last_progress_;
    engine::Bytes input_;
    engine::Bytes output_;

    std::uint16_t peer_window_ = 0;
    std::uint16_t sent_ = 0;
    /// It does not wrap, as its low 16 bits on the wire do.
    std::uint64_t recoverable_sent_ = 0;
    std::deque<Freeable> in_flight_;
    /// By recoverable number.
    std::map<std::uint64_t, Freeable> awaiting_disk_;
    std::deque<OrderAck> order_acks_;
    std::deque<TransactionalInFlight> transactional_in_flight_;
    Reach reach_;
    bool has_freed_ = false;

    std::uint16_t received_ = 0;
    std::uint16_t recoverable_received_ = 0;
    /// Read but not yet stored. They go into the store together, for one flush.
    std::vector<engine::Transmission> arrivals_;
};

}  // namespace mqport::transfer
