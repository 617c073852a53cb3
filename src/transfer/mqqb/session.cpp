#include "transfer/mqqb_session.hpp"

#include "engine/engine.hpp"
#include "wire.hpp"

namespace mqport::transfer {
namespace {

using namespace std::chrono_literals;
using engine::Duration;
using engine::TimePoint;

// [MS-MQQB] notes 43, 44 and 51, and 3.1.5.3.2.
constexpr Duration handshake_time = 60s, idle_time = 300s;
constexpr Duration shortest_ack_timeout = 20s, longest_ack_timeout = 120s,
                   shortest_recoverable_timeout = 500ms;

/// No more messages are added to an output of this size.
constexpr std::size_t output_high_water = std::size_t{1} << 20;
/// More than any batch of messages, so only a peer that sends and never reads gets here.
constexpr std::size_t max_output = std::size_t{16} << 20;
/// Well inside the 16 bits that number them.
constexpr std::size_t max_awaiting_disk = 4096;
constexpr std::size_t max_waiting_order_acks = 20'000;
constexpr int bitmap_bits = 32;

std::uint32_t milliseconds_of(Duration duration) { return static_cast<std::uint32_t>(duration.count()); }

}  // namespace

MqqbSession::MqqbSession(std::shared_ptr<engine::Engine> engine, Role role, engine::Text address,
                         TimePoint now)
    : engine_{std::move(engine)},
      role_{role},
      address_{std::move(address)},
      started_{now},
      ack_timeout_{shortest_ack_timeout},
      last_progress_{now} {
    if (role == Role::initiator)
        encode(EstablishConnection{engine_->computer_id(), {}, milliseconds_of(now.time_since_epoch())},
               output_);
}

// Receiving

void MqqbSession::receive(ByteView bytes, TimePoint now) {
    last_progress_ = now;
    input_.insert(input_.end(), bytes.begin(), bytes.end());
    ByteView rest = input_;
    try {
        while (const auto length = packet_length(rest)) {
            if (stage_ != Stage::established && *length > establish_connection_size)
                malformed("it has {} bytes, and the handshake is not over", *length);
            if (*length > rest.size()) break;
            Packet packet = decode(rest.first(*length));
            rest = rest.subspan(*length);
            visit([&](auto& each) { this->handle(each, now); }, packet);
        }
    } catch (const ProtocolError&) {
        store_arrivals(now);
        throw;
    }
    input_.erase(input_.begin(), input_.end() - std::ssize(rest));
    if (input_.empty() && input_.capacity() > output_high_water) input_ = {};
    store_arrivals(now);
    if (output_.size() > max_output) throw ProtocolError{"it sends, but does not read"};
}

void MqqbSession::require_stage(Stage expected, const char* packet) const {
    if (stage_ != expected) throw ProtocolError{fmt::format("{} came out of turn", packet)};
}

// [MS-MQQB] 3.1.5.3.
void MqqbSession::handle(const EstablishConnection& packet, TimePoint now) {
    require_stage(Stage::awaiting_establish, "EstablishConnection");
    const engine::Guid& own = engine_->computer_id();
    if (role_ == Role::acceptor) {
        const bool is_for_another = !packet.server.is_null() && packet.server != own;
        encode(EstablishConnection{packet.client, own, packet.timestamp, packet.sent_no_ping, is_for_another},
               output_);
        if (is_for_another)
            throw ProtocolError{"it asked for the computer " + engine::to_utf8(packet.server.text())};
    } else {
        if (packet.refused) throw ProtocolError{"it refused the connection"};
        if (packet.client != own) throw ProtocolError{"its handshake answers another computer"};
        const Duration recoverable =
            std::clamp(8 * (now - started_), shortest_recoverable_timeout, longest_ack_timeout);
        encode(ConnectionParameters{milliseconds_of(recoverable), milliseconds_of(ack_timeout_), own_window},
               output_);
    }
    const engine::Guid& peer = role_ == Role::acceptor ? packet.client : packet.server;
    if (peer == own) {
        throw ProtocolError{
            "it has this computer's own GUID. If it is this computer, add its name as an alias; if it is a "
            "copy of this store, give it a store of its own"};
    }
    exchange_.emplace(engine_, engine::Peer{peer, address_, true}, now);
    stage_ = Stage::awaiting_parameters;
}

// [MS-MQQB] 3.1.5.4.
void MqqbSession::handle(const ConnectionParameters& packet, TimePoint /*now*/) {
    require_stage(Stage::awaiting_parameters, "ConnectionParameters");
    if (packet.refused) throw ProtocolError{"it refused the connection"};
    if (role_ == Role::acceptor) {
        ack_timeout_ = std::clamp(Duration{packet.ack_timeout}, shortest_ack_timeout, longest_ack_timeout);
        encode(ConnectionParameters{packet.recoverable_ack_timeout, packet.ack_timeout, own_window}, output_);
    }
    peer_window_ = packet.window;
    stage_ = Stage::established;
}

void MqqbSession::handle(UserMessage& packet, TimePoint now) {
    require_stage(Stage::established, "A message");
    const engine::Message& message = packet.transmission.message;
    // The engine refuses and counts whatever is not the peer's own.
    const bool is_its_own = engine::computer_of(message.id) == exchange_->peer().id;
    if (const auto order_ack = is_its_own ? engine::read_order_ack(message) : std::nullopt) {
        store_arrivals(now);
        exchange_->receive(*order_ack);
        acknowledge({&packet.transmission, 1});
    } else {
        arrivals_.push_back(std::move(packet.transmission));
    }
    // The specification does not say whether its counts include this message, so they are not checked.
    if (packet.appended_ack) free_acknowledged(*packet.appended_ack);
}

// [MS-MQQB] 3.1.5.5.
void MqqbSession::handle(const SessionAck& ack, TimePoint /*now*/) {
    require_stage(Stage::established, "A SessionAck");
    free_acknowledged(ack);
    const auto recoverable =
        std::ranges::count(arrivals_, true, [](auto& each) { return each.message.recoverable; });
    if (ack.sent != static_cast<std::uint16_t>(received_ + arrivals_.size()) ||
        ack.recoverable_sent != static_cast<std::uint16_t>(recoverable_received_ + recoverable)) {
        throw ProtocolError{"its count of the messages that it sent differs from what arrived"};
    }
}

void MqqbSession::free_acknowledged(const SessionAck& ack) {
    const std::size_t still_in_flight = static_cast<std::uint16_t>(sent_ - ack.received);
    if (still_in_flight > in_flight_.size())
        throw ProtocolError{"it acknowledged messages that were not sent"};
    peer_window_ = ack.window;
    std::vector<engine::Ticket> freed;
    for (; in_flight_.size() > still_in_flight; in_flight_.pop_front()) {
        if (in_flight_.front()) freed.push_back(*in_flight_.front());
    }
    free_stored(ack, freed);
    if (!freed.empty()) exchange_->confirm(freed);
    has_freed_ = has_freed_ || !freed.empty();
    note_reach();
}

void MqqbSession::note_reach() {
    for (; !transactional_in_flight_.empty(); transactional_in_flight_.pop_front()) {
        const auto& [number, ticket] = transactional_in_flight_.front();
        if (static_cast<std::uint16_t>(sent_ - number) < in_flight_.size()) break;
        reach_[ticket.queue] = std::max(reach_[ticket.queue], ticket.position);
    }
}

bool MqqbSession::has_delivered_beyond(Reach& earlier) const {
    bool has_delivered = has_freed_;
    for (const auto& [queue, position] : reach_) {
        if (position <= earlier[queue]) continue;
        earlier[queue] = position;
        has_delivered = true;
    }
    return has_delivered;
}

// [MS-MQQB] 3.1.5.5.3.
void MqqbSession::free_stored(const SessionAck& ack, std::vector<engine::Ticket>& freed) {
    const auto behind = static_cast<std::int16_t>(recoverable_sent_ - ack.first_stored);
    const bool says_nothing = ack.first_stored == 0 && ack.stored == 0;
    if (says_nothing || behind < 0 || std::cmp_greater(behind, recoverable_sent_)) return;
    const std::uint64_t base = recoverable_sent_ - behind;
    for (auto next = awaiting_disk_.begin();
         next != awaiting_disk_.end() && next->first < base + bitmap_bits;) {
        const auto& [number, ticket] = *next;
        const bool is_stored = number <= base || (ack.stored >> (number - base) & 1) != 0;
        if (is_stored && ticket) freed.push_back(*ticket);
        next = is_stored ? awaiting_disk_.erase(next) : std::next(next);
    }
}

void MqqbSession::store_arrivals(TimePoint now) {
    const std::vector<engine::Transmission> arrivals = std::exchange(arrivals_, {});
    if (!arrivals.empty()) store_and_acknowledge(arrivals, now);
}

void MqqbSession::store_and_acknowledge(std::span<const engine::Transmission> arrivals, TimePoint now) {
    try {
        exchange_->receive(arrivals, now);
    } catch (const engine::Error& error) {
        if (error.code() != engine::Errc::insufficient_resources) throw;
        if (arrivals.size() == 1) {
            // The connection closes now. Unless it hears what did get in, the sender may take that for lost.
            transmit_order_acks(engine::never);
            throw;
        }
        // Those that fit must get in, or the same batch would be refused for ever.
        store_and_acknowledge(arrivals.first(arrivals.size() / 2), now);
        return store_and_acknowledge(arrivals.subspan(arrivals.size() / 2), now);
    }
    acknowledge(arrivals);
}

/// At once, which is within every timer of [MS-MQQB] 3.1.2.
void MqqbSession::acknowledge(std::span<const engine::Transmission> stored) {
    SessionAck ack{.sent = sent_,
                   .recoverable_sent = static_cast<std::uint16_t>(recoverable_sent_),
                   .window = own_window};
    int bits = 0;
    for (const engine::Transmission& each : stored) {
        ack.received = ++received_;
        if (each.message.recoverable) {
            ++recoverable_received_;
            if (bits == 0) ack.first_stored = recoverable_received_;
            ack.stored |= std::uint32_t{1} << bits++;
        }
        if (bits < bitmap_bits && &each != &stored.back()) continue;
        encode(ack, output_);
        ack.first_stored = 0;
        ack.stored = bits = 0;
    }
}

// Sending

void MqqbSession::pump(TimePoint now) {
    if (now >= deadline()) {
        throw ProtocolError{stage_ != Stage::established ? "it did not finish the handshake"
                            : is_owed_acks()             ? "it stopped acknowledging"
                                                         : "it was idle"};
    }
    if (stage_ != Stage::established) return;
    const bool was_owed_acks = is_owed_acks();
    transmit_order_acks(now);
    while (room() > 0) {
        const auto departures = exchange_->take_departures(room());
        if (departures.empty()) break;
        for (const auto& [transmission, ticket] : departures) {
            transmit(transmission, transmission.sequence ? std::nullopt : std::optional{ticket});
            if (transmission.sequence) transactional_in_flight_.push_back({sent_, ticket});
        }
    }
    if (!was_owed_acks && is_owed_acks()) last_progress_ = now;
}

void MqqbSession::transmit_order_acks(TimePoint due_by) {
    for (const OrderAck& ack : exchange_->take_order_acks(due_by)) order_acks_.push_back(ack);
    if (order_acks_.size() > max_waiting_order_acks) throw ProtocolError{"it takes no order acknowledgments"};
    for (; !order_acks_.empty() && room() > 0; order_acks_.pop_front())
        transmit({engine::order_ack_message(*engine_, exchange_->peer(), order_acks_.front()), {}}, {});
}

void MqqbSession::transmit(const engine::Transmission& transmission, Freeable ticket) {
    ++sent_;
    if (transmission.message.recoverable)
        awaiting_disk_.emplace(++recoverable_sent_, std::exchange(ticket, {}));
    in_flight_.push_back(ticket);
    encode(transmission, output_);
}

std::size_t MqqbSession::room() const noexcept {
    const std::size_t window = std::min(own_window, peer_window_);
    const bool is_full = output_.size() >= output_high_water || awaiting_disk_.size() >= max_awaiting_disk;
    return is_full ? 0 : window - std::min(window, in_flight_.size());
}

TimePoint MqqbSession::deadline() const {
    if (stage_ != Stage::established) return started_ + handshake_time;
    return last_progress_ + (is_owed_acks() ? 2 * ack_timeout_ : idle_time);
}

TimePoint MqqbSession::next_timer() const {
    return std::min(deadline(), exchange_ ? exchange_->next_order_ack() : engine::never);
}

}  // namespace mqport::transfer
