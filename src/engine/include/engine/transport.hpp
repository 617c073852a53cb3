// What a session with another computer needs of the engine. None of these calls reaches the test hooks.
#pragma once

#include <span>

#include "engine/management.hpp"

namespace mqport::engine {

/// The other end of a session.
struct Peer {
    Guid id;
    /// Its name, or its IP address.
    Text host;
    bool by_address = false;
};

/// A message between computers. Its two timers hold the seconds that remain.
struct Transmission {
    Message message;
    /// Present for a transactional message.
    std::optional<Sequence> sequence;
    /// Its sender asks for a final acknowledgment, though for no journal copy or dead letter.
    bool wants_final_ack = false;

    friend bool operator==(const Transmission&, const Transmission&) = default;
};

/// Names a transmitted message that is still in its outgoing queue.
struct Ticket {
    QueueId queue = 0;
    std::uint64_t position = 0;
};

struct Departure {
    Transmission transmission;
    Ticket ticket;
};

/// An outgoing queue that holds messages.
struct Route {
    QueueId queue = 0;
    Text host;
    bool is_paused = false;
    /// It holds final acknowledgments, and nothing of a user's.
    bool is_order_queue = false;
};

struct Routes {
    ComputerSettings computer;
    std::vector<Route> routes;
};
Routes routes(Engine& engine);
/// Just their ids.
std::vector<QueueId> busy_outgoing_queues(Engine& engine);

/// Makes this process the store's one server, and these the computer's addresses. Throws sharing_violation
/// while another server lives.
void become_server(Engine& engine, const std::vector<Text>& addresses);

/// A session now carries this outgoing queue, from the first message that it still holds.
/// Returns false if the queue is gone, or its id has passed to a queue for another host.
bool attach_route(Engine& engine, const Route& route, const Peer& peer);
void detach_route(Engine& engine, QueueId queue) noexcept;

/// Up to `limit` messages that this connection has not carried yet. Transactional ones are numbered here.
std::vector<Departure> take_departures(Engine& engine, QueueId queue, std::size_t limit);
/// The peer has these messages. That frees those that are not transactional.
void confirm_departures(Engine& engine, std::span<const Ticket> tickets);

/// [MS-MQQB] 2.2.4: everything in a sequence up to this number has arrived.
struct OrderAck {
    std::uint64_t sequence_id = 0;
    std::uint32_t number = 0;
    /// From an mqport: the message that it has just dropped, unless that was a repeat in the same sequence.
    /// Otherwise its id is 0.
    Sequence dropped = {};
};
void apply_order_ack(Engine& engine, const Guid& peer, const OrderAck& ack);
Message order_ack_message(Engine& engine, const Peer& peer, const OrderAck& ack);
std::optional<OrderAck> read_order_ack(const Message& message);
/// Of the private queue that order and final acknowledgments are addressed to.
inline constexpr TextView order_queue = u"order_queue$";

/// Where a stream into this computer stands.
struct StreamPosition {
    /// Tells the peer's streams apart.
    std::string stream;
    OrderAck ack;
    /// False after a repeat, or a message whose predecessor has not come.
    bool advanced = false;
};
/// Takes in each message, or drops it as a duplicate or as not the peer's own. For one that belongs to a
/// stream, returns what to acknowledge.
/// Throws insufficient_resources, having changed nothing, at this computer's quota or limit of streams.
std::vector<std::optional<StreamPosition>> accept_arrivals(Engine& engine, const Peer& peer,
                                                           std::span<const Transmission> arrivals);
}  // namespace mqport::engine
