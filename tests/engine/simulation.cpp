#include "simulation.hpp"

#include <boost/endian/conversion.hpp>
#include <deque>
#include <sstream>

#include "network.hpp"
#include "stream_model.hpp"

namespace mqport::test {
namespace {

constexpr int faulty_steps = 160;
constexpr std::size_t sender = 0, receiver = 1;
/// The last is not transactional.
constexpr std::array<const char16_t*, 3> queue_names{u"first", u"second", u"plain"};
constexpr std::size_t plain = 2;

/// What the simulation knows of one message, whose tag is its index.
struct Fate {
    std::size_t queue = 0;
    std::uint8_t journal = 0;
    bool short_lived = false;
    StreamModel::Limits limits;
    /// Its place in commit order, from 1; 0 if it was never committed.
    std::uint32_t rank = 0;
    bool transmitted = false;
    /// It passed the acceptance rule, or for a plain message, it reached the receiver at all.
    bool accepted = false;
    bool received = false;
    /// The sender had its final acknowledgment in time.
    bool concluded = false;
};

struct Destination {
    Destination(const std::array<std::shared_ptr<Engine>, 2>& engines, const Text& format_name)
        : name{format_name},
          writer{open_queue(engines[sender], name, Access::send)},
          reader{open_queue(engines[receiver], name, Access::receive)} {}

    Text name;
    Handle writer;
    Handle reader;
    bool paused = false;
    StreamModel model;
    /// Where the receiver should stand.
    Sequence position;
    std::uint32_t rejects = 0;
    std::uint32_t last_rank = 0;
};

class Simulation {
public:
    Simulation(std::uint64_t seed, Coverage& coverage) : dice_{seed}, coverage_{coverage} {
        if (is_healthy_) network_.heal();
        for (std::size_t i = 0; i < queue_names.size(); ++i) {
            // One kilobyte holds five messages.
            const std::uint32_t quota = i == 1 && dice_.percent(25) ? 1 : infinite;
            queues_.emplace_back(engines_,
                                 make_queue(*engines_[receiver], queue_names[i], i != plain, quota));
        }
        connect();
    }

    void run() {
        for (; step_ < faulty_steps; ++step_) {
            take_a_step();
            check_figures();
        }
        heal();
        for (std::size_t queue = 0; queue < queues_.size(); ++queue) account_for(queue);
        check_copies();
    }

private:
    void expect(bool holds, const char* promise) const {
        if (!holds) fail(std::string{"it is not so that "} + promise);
    }
    [[noreturn]] void fail(const std::string& what) const {
        throw std::runtime_error{"At step " + std::to_string(step_) + ", " + what};
    }
    void note(const char* event, bool happened = true) {
        if (happened) ++coverage_[event];
    }
    [[nodiscard]] TimePoint now() const { return clock_->time; }
    [[nodiscard]] bool is_connected() const { return sessions_[sender].has_value(); }

    void take_a_step() {
        const std::uint32_t roll = dice_.below(100);
        if (roll < 38 && deliver_packet()) return;
        if (roll < 10) return send_transaction();
        if (roll < 56) return void(transmit(dice_.percent(75) ? sender : receiver, 1 + dice_.below(4)));
        if (roll < 64) return send_transaction();
        if (roll < 67) return send_plain();
        if (roll < 77) return void(receive(dice_.below(queues_.size())));
        if (is_healthy_) return dice_.percent(70) ? trickle() : pass_time(Duration{dice_.below(20'000)});
        if (roll < 88) return advance(Duration{dice_.below(2000)});
        if (roll < 93) return advance(dice_.percent(80) ? 30s : 300s);
        if (roll < 96 || !is_connected()) return is_connected() ? partition() : connect();
        Destination& queue = queues_[dice_.below(queues_.size())];
        if (queue.paused || roll < 98) return set_paused(queue, !queue.paused);
        resend(*engines_[sender], queue.name);
        note("EodResend");
    }

    // The applications

    Message draft(std::size_t queue) {
        Message message = tagged(static_cast<std::uint32_t>(fates_.size()));
        message.recoverable = true;
        message.priority = static_cast<std::uint8_t>(dice_.below(8));
        message.journal = static_cast<std::uint8_t>(dice_.below(4));
        if (dice_.percent(50)) message.time_to_reach_queue = 1 + dice_.below(dice_.percent(40) ? 40 : 600);
        if (dice_.percent(25)) message.time_to_be_received = 1 + dice_.below(60);
        if (is_healthy_ && dice_.percent(60))
            (dice_.percent(50) ? message.time_to_reach_queue : message.time_to_be_received) =
                1 + dice_.below(3);
        fates_.push_back({queue, message.journal, false, {}});
        return message;
    }

    /// A transaction's messages all take the timers of its first.
    void set_limits(Fate& fate, const Message& first) const {
        const std::chrono::seconds to_reach{
            std::min({first.time_to_reach_queue, first.time_to_be_received, std::uint32_t{345600}})};
        const std::chrono::seconds to_receive{first.time_to_be_received};
        fate.short_lived = to_reach < 1h;
        fate.limits.reach_by = now() + to_reach;
        if (fate.journal == 0) return;
        fate.limits.give_up_at = first.time_to_be_received == infinite
                                     ? never
                                     : now() + to_receive + std::max(to_reach, StreamModel::grace);
    }

    void send_plain() {
        const Message message = draft(plain);
        set_limits(fates_.back(), message);
        fates_.back().rank = ++commits_;
        queues_[plain].writer.send(message);
    }

    /// Some transactions stay open while later ones commit.
    void send_transaction() {
        Open open{std::make_shared<Transaction>(engines_[sender]), {}};
        std::optional<Message> first;
        for (std::uint32_t left = 1 + dice_.below(3); left > 0; --left) {
            const Message message = draft(dice_.below(plain));
            if (!first) first = message;
            set_limits(fates_.back(), *first);
            queues_[fates_.back().queue].writer.send(message, {open.transaction});
            open.tags.push_back(message.app_specific);
        }
        if (dice_.percent(20)) std::swap(open, open_);
        finish(open);
    }

    struct Open {
        std::shared_ptr<Transaction> transaction;
        Tags tags;
    };
    void finish(const Open& open) {
        if (!open.transaction) return;
        if (dice_.percent(15)) {
            note("abort");
            return open.transaction->abort();
        }
        open.transaction->commit();
        for (const std::uint32_t tag : open.tags) {
            fates_[tag].rank = ++commits_;
            queues_[fates_[tag].queue].model.commit();
        }
    }

    bool receive(std::size_t index) {
        Destination& queue = queues_[index];
        ReadRequest request{.remove = true};
        auto& transaction = request.enlistment.transaction;
        if (index != plain && dice_.percent(25))
            transaction = std::make_shared<Transaction>(engines_[receiver]);
        const auto message = queue.reader.read(request);
        if (!message) return false;
        if (transaction && dice_.percent(50)) return true;  // Letting go of it aborts it.
        if (transaction) transaction->commit();

        Fate& fate = fates_.at(message->app_specific);
        expect(fate.queue == index && fate.rank != 0, "only what was committed to a queue arrives there");
        expect(!std::exchange(fate.received, true), "a message arrives at most once");
        expect(index == plain || std::exchange(queue.last_rank, fate.rank) < fate.rank,
               "transactional messages arrive in order");
        expect(fate.accepted, "a message that fails the acceptance rule is dropped");
        return true;
    }

    void set_paused(Destination& queue, bool paused) {
        (paused ? pause_queue : resume_queue)(*engines_[sender], queue.name);
        queue.paused = paused;
        note("pause", paused);
    }

    void advance(Duration duration) {
        clock_->time += duration;
        for (Destination& queue : queues_) queue.model.advance_to(now());
        pass_order_acks(now());
    }

    /// On a healthy link, no packet is under way for long. Order acknowledgments still wait their turn.
    void pass_time(Duration duration) {
        for (const TimePoint end = now() + duration; now() < end;) {
            if (now() - last_flush_ >= 1s || dice_.percent(50)) {
                while (deliver_packet() || transmit(receiver, 64)) continue;
                last_flush_ = now();
            }
            advance(std::min<Duration>(end - now(), 400ms));
        }
    }

    /// Arrivals that never pause put their order acknowledgment off for as long as the protocol allows.
    void trickle() {
        for (std::uint32_t left = dice_.below(8); left > 0; --left) {
            send_transaction();
            transmit(sender, 64);
            pass_time(400ms);
            receive(dice_.below(plain));
        }
    }

    // The network

    void connect() {
        for (const std::size_t end : {sender, receiver}) {
            const Peer peer{engines_[1 - end]->computer_id(), end == sender ? u"receiver" : u"sender"};
            sessions_[end].emplace(engines_[end], peer, now());
        }
    }

    /// Sometimes the old connection's packets turn up on the next one.
    void partition() {
        for (auto& session : sessions_) session.reset();
        if (dice_.percent(50)) network_.lose_all();
        note("partition");
    }

    bool transmit(std::size_t end, std::size_t limit) {
        if (!is_connected()) return false;
        for (const Route& route : routes(*engines_[end]).routes) sessions_[end]->carry(route);
        auto departures = sessions_[end]->take_departures(limit);
        for (Departure& departure : departures) {
            if (end == sender) watch_departure(departure.transmission);
            network_.put({1 - end, std::move(departure)});
        }
        return !departures.empty();
    }

    void watch_departure(const Transmission& sent) {
        Fate& fate = fates_.at(sent.message.app_specific);
        Destination& queue = queues_[fate.queue];
        expect(!queue.paused, "a paused queue transmits nothing");
        expect(now() < fate.limits.reach_by, "an expired message is never transmitted");
        const bool is_repeat = std::exchange(fate.transmitted, true);
        expect(sent.sequence.has_value() == (fate.queue != plain),
               "just transactional messages are numbered");
        if (!sent.sequence) return;
        if (!queue.model.has_begun()) {
            expect(std::exchange(highest_id_, sent.sequence->id) < sent.sequence->id, "each SeqID is higher");
            expect(sent.sequence->id >> 32 == static_cast<std::uint64_t>(now().time_since_epoch() / 1s),
                   "a SeqID is drawn at its first transmission");
            queue.model.set_sequence_id(sent.sequence->id);
            note("new sequence", queue.model.figures().last_ack.has_value());
        }
        const Sequence expected = queue.model.transmit(sent.message.app_specific, fate.limits, now());
        if (*sent.sequence != expected) {
            std::ostringstream out;
            out << "a message was numbered " << *sent.sequence << " rather than " << expected;
            fail(out.str());
        }
        note("retransmission", is_repeat);
    }

    void pass_order_acks(TimePoint due_by) {
        if (!is_connected()) return;
        for (const auto& ack : sessions_[receiver]->take_order_acks(due_by)) network_.put({sender, ack});
    }

    bool deliver_packet() {
        const auto packet = is_connected() ? network_.take() : std::nullopt;
        if (!packet) return false;
        transfer::Exchange& session = *sessions_[packet->to];
        if (const auto* ticket = get_if<Ticket>(&packet->content)) {
            session.confirm({ticket, 1});
        } else if (const auto* ack = get_if<transfer::OrderAck>(&packet->content)) {
            session.receive(*ack);
            for (Destination& queue : queues_) {
                const bool was_in_grace = queue.model.is_in_grace(now());
                queue.model.order_ack(ack->sequence_id, ack->number, now());
                note("order ack after the limit", was_in_grace && !queue.model.is_in_grace(now()));
                queue.model.note_gap(ack->dropped, now());
            }
        } else {
            const auto& [arrival, its_ticket] = get<Departure>(packet->content);
            session.receive(arrival, now());
            packet->to == sender ? watch_final_ack(arrival.message) : watch_arrival(arrival);
            // Confirming a transactional message frees nothing, so a few such confirmations are enough.
            if (!arrival.sequence || dice_.percent(20)) network_.put({1 - packet->to, its_ticket});
            if (!is_healthy_ && dice_.percent(30)) pass_order_acks(never);
        }
        return true;
    }

    // [MS-MQQB] 2.2.5.
    void watch_final_ack(const Message& ack) {
        expect(ack.body.size() == 36, "a final acknowledgment has 36 bytes");
        const std::uint64_t id = boost::endian::load_little_u64(ack.body.data());
        const std::uint32_t number = boost::endian::load_little_u32(&ack.body[8]);
        for (Destination& queue : queues_) {
            const auto oldest = queue.model.figures().first_non_ack;
            note("final ack before order ack", oldest && oldest->id == id && oldest->number <= number);
            if (const auto tag = queue.model.final_ack(id, number, now())) fates_[*tag].concluded = true;
        }
    }

    // [MS-MQQB] 3.1.5.8.6.
    void watch_arrival(const Transmission& arrival) {
        Fate& fate = fates_.at(arrival.message.app_specific);
        if (!arrival.sequence) return note("plain duplicate", std::exchange(fate.accepted, true));
        Destination& queue = queues_[fate.queue];
        const auto [id, number, previous] = *arrival.sequence;
        const bool is_same = id == queue.position.id;
        if (is_same ? number > queue.position.number && previous <= queue.position.number
                    : id > queue.position.id && previous == 0) {
            note("gap", number > (is_same ? queue.position.number : 0) + 1);
            fate.accepted = true;
            queue.position = *arrival.sequence;
            queue.rejects = 0;
        } else {
            note(fate.accepted ? "reject of a duplicate" : "reject out of order");
            ++queue.rejects;
        }
        const auto streams = receive_info(*engines_[receiver], queue.name);
        expect(streams.size() == 1 && streams[0].sequence_id == queue.position.id &&
                   streams[0].number == queue.position.number && streams[0].reject_count == queue.rejects,
               "EodGetReceiveInfo follows the acceptance rule");
    }

    // The guarantees

    void check_figures() {
        for (std::size_t index = 0; index < plain; ++index) {
            Destination& queue = queues_[index];
            const SendInfo actual = send_info(*engines_[sender], queue.name);
            if (!queue.model.has_begun() && actual.next_seq) {
                expect(!actual.last_ack || actual.last_ack->id < actual.next_seq->id,
                       "the next SeqID is higher");
                queue.model.set_sequence_id(actual.next_seq->id);
            }
            const SendInfo expected = queue.model.figures();
            if (actual != expected) {
                fail("the engine has" + figures_text(actual) + "\nand the model" + figures_text(expected));
            }
            note("longer resend interval", actual.resend_interval > 30U);
            note("repeated order ack", actual.last_ack_count > 1U);
            note("wait for a final ack", actual.no_read_count > 0U);
        }
    }

    void settle() {
        for (bool moved = true; moved; ++step_) {
            expect(step_ < 100 * faulty_steps, "a sound network falls quiet");
            moved = deliver_packet();
            if (!moved) {
                pass_order_acks(never);
                moved = deliver_packet() || transmit(sender, 64) || transmit(receiver, 64);
            }
            check_figures();
        }
    }

    void heal() {
        finish(open_);
        check_figures();
        network_.heal();
        for (Destination& queue : queues_) set_paused(queue, false);
        // Either the resend timer or a new connection must be enough, by itself, to repair a stream.
        if (is_healthy_) {
            pass_time(20s);
        } else if (is_connected() && dice_.percent(50)) {
            advance(6h);
        } else {
            connect();
        }
        settle();
        // What never arrived holds back those behind it until the sender gives it up.
        while (queues_[0].model.is_in_grace(now()) || queues_[1].model.is_in_grace(now())) {
            advance(1s);
            settle();
        }
        for (const Fate& fate : fates_) {
            expect(fate.queue == plain || fate.rank == 0 || fate.accepted || fate.limits.reach_by <= now(),
                   "every unexpired transactional message arrives once the link heals");
        }
        // Other messages rely on TCP: only a new connection repeats them.
        connect();
        settle();
        for (std::size_t index = 0; index < queues_.size(); ++index) {
            while (receive(index)) continue;
        }
        settle();
        advance(1h);
        check_figures();
        for (const QueueStatus& status : all_queue_statuses(*engines_[sender])) {
            expect(!status.is_outgoing || status.message_count + status.bytes == 0, "outgoing queues empty");
        }
    }

    void account_for(std::size_t index) {
        std::uint64_t never_sent = 0, never_arrived = 0, short_lived = 0, never_read = 0, lasting_unread = 0;
        for (const Fate& fate : fates_) {
            if (fate.queue != index || fate.rank == 0) continue;
            expect(fate.accepted || fate.short_lived, "only expiry keeps a message from arriving");
            never_sent += fate.transmitted ? 0 : 1;
            never_arrived += fate.accepted ? 0 : 1;
            short_lived += fate.short_lived ? 1 : 0;
            never_read += fate.accepted && !fate.received ? 1 : 0;
            lasting_unread += !fate.short_lived && !fate.received ? 1 : 0;
        }
        const Text& name = queues_[index].name;
        const auto in_transit = discarded(*engines_[sender], name, MessageClass::reach_queue_timeout);
        const auto expired = discarded(*engines_[receiver], name, MessageClass::receive_timeout);
        const auto refused = discarded(*engines_[receiver], name, MessageClass::queue_exceeds_quota);
        // A sender that hears nothing in time also counts a message that did arrive.
        expect(never_arrived <= in_transit && in_transit <= short_lived, "the sender counts what it gave up");
        expect(index == plain || in_transit == never_sent + queues_[index].model.given_up(),
               "the sender counts just the transactional messages that expired unacknowledged");
        expect(never_read == expired + refused, "the receiver counts what it discarded");
        expect(lasting_unread <= refused, "a message with no short timer is read unless it was refused");
        expect(send_info(*engines_[sender], name).no_read_count.value_or(0) == 0, "every final ack comes");
        note("expiry in transit", in_transit > 0);
        note("expiry in the queue", expired > 0);
        note("expiry after a final ack", queues_[index].model.expired_after_final_ack() > 0);
        note("refusal", refused > 0);
    }

    void check_copies() {
        const Tags journaled = drain(engines_[sender], journal_name);
        const Tags dead_transactional = drain(engines_[sender], dead_xact_name);
        const Tags dead_at_sender = drain(engines_[sender], dead_letter_name);
        const Tags dead_at_receiver = drain(engines_[receiver], dead_letter_name);
        for (std::uint32_t tag = 0; tag < fates_.size(); ++tag) {
            const Fate& fate = fates_[tag];
            const auto count_in = [tag](const Tags& tags) { return std::ranges::count(tags, tag); };
            const bool is_plain = fate.queue == plain;
            const auto copies = count_in(journaled);
            const auto letters = is_plain ? count_in(dead_at_sender) + count_in(dead_at_receiver)
                                          : count_in(dead_transactional);
            const bool wants_copy = fate.rank != 0 && (fate.journal & journal::copy) != 0;
            const bool wants_letter = fate.rank != 0 && (fate.journal & journal::dead_letter) != 0;
            const bool earns_copy = wants_copy && (is_plain ? fate.accepted : fate.received);
            expect(copies <= (earns_copy ? 1 : 0), "only a delivered message is journaled, once, if it asks");
            expect(wants_letter || letters == 0, "a dead letter must be asked for");
            expect(!wants_letter || fate.received || letters > 0, "a lost message is dead-lettered");
            expect(is_plain || copies + letters <= 1, "a transactional message has one outcome");
            if (fate.received && (fate.concluded || !fate.short_lived)) {
                expect(letters == 0 && (copies == 1) == wants_copy, "a message that was read is journaled");
            }
            expect(!is_healthy_ || !fate.received || letters == 0,
                   "on a healthy link no message is both received and dead-lettered");
            note("dead letter", letters > 0);
            note("journal copy", copies > 0);
        }
    }

    Dice dice_;
    Coverage& coverage_;
    /// Its only faults are the delays that the protocol allows, and its messages have short limits.
    const bool is_healthy_ = dice_.percent(20);
    TimePoint last_flush_;
    int step_ = 0;
    std::shared_ptr<ManualClock> clock_ = std::make_shared<ManualClock>();
    std::array<std::shared_ptr<Engine>, 2> engines_{start_engine(u"sender", clock_),
                                                    start_engine(u"receiver", clock_)};
    std::array<std::optional<transfer::Exchange>, 2> sessions_;
    Network network_{dice_};
    std::deque<Destination> queues_;
    std::vector<Fate> fates_;
    std::uint32_t commits_ = 0;
    Open open_;
    std::uint64_t highest_id_ = 0;
};

}  // namespace

void simulate(std::uint64_t seed, Coverage& coverage) { Simulation{seed, coverage}.run(); }

}  // namespace mqport::test
