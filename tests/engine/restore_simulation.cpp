// Each computer's history is kept beside its store, and is backed up and restored with it.
#include <set>

#include "engine/maintenance.hpp"
#include "memory_store.hpp"
#include "network.hpp"
#include "simulation.hpp"

namespace mqport::test {
namespace {

class RestoreSimulation {
public:
    RestoreSimulation(std::uint64_t seed, Coverage& coverage) : dice_{seed}, coverage_{coverage} {
        for (Site& site : sites_) start(site, store::make_memory_store());
        for (std::size_t i = 0; i < names_.size(); ++i)
            names_[i] =
                make_queue(*receiver_.engine, u"queue" + from_utf8(std::to_string(i)), i != plain_queue);
        for (Site& site : sites_) back_up(site);
        connect();
    }

    void run() {
        for (; step_ < 150; ++step_) take_a_step();
        for (const Site& site : sites_) {
            const Findings findings = check_records(*site.store, [](std::uint64_t) {});
            if (!findings.problems.empty()) throw std::runtime_error{findings.problems.front()};
        }
        heal_and_check();
    }

private:
    static constexpr std::size_t plain_queue = 2;

    struct History {
        /// The sender's: what it was given, and whether it has transmitted each.
        std::map<std::uint32_t, bool> sent;
        /// The receiver's: what has been read, and the latest from each queue.
        std::set<std::uint32_t> read;
        std::array<std::uint32_t, 3> latest{};
    };
    struct Site {
        Text name;
        std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
        Store* store = nullptr;
        std::shared_ptr<Engine> engine = {};
        std::optional<transfer::Exchange> session = {};
        History history = {};
        std::unique_ptr<Store> backup = {};
        History backed_up = {};
    };

    void expect(bool holds, const char* promise, std::uint32_t tag) const {
        if (holds) return;
        throw std::runtime_error{"At step " + std::to_string(step_) + " of restores, message " +
                                 std::to_string(tag) + " shows it is not so that " + promise};
    }

    void take_a_step() {
        const std::uint32_t roll = dice_.below(100);
        Site& site = sites_[dice_.below(2)];
        if (roll < 35 && deliver_packet()) return;
        if (roll < 55) return void(transmit(1 + dice_.below(4)));
        if (roll < 73) return send();
        if (roll < 80) return advance(Duration{dice_.below(2000)});
        if (roll < 82) return advance(30s);
        if (roll < 85) return settle();
        if (roll < 91) return back_up(site);
        if (roll < 93) return restart(site, *site.store);
        if (roll < 97) return restore(site);
        if (roll < 99) return connect();
        heal_and_check();
    }

    void send() {
        const std::size_t queue = dice_.below(names_.size());
        Message message = tagged(++last_tag_);
        message.recoverable = true;
        open_queue(sender_.engine, names_[queue], Access::send)
            .send(message, {.single_message = queue != plain_queue});
        sender_.history.sent[last_tag_] = false;
        sent_since_restore_.insert(last_tag_);
    }

    void read(std::size_t queue) {
        History& history = receiver_.history;
        for (const std::uint32_t tag : drain(receiver_.engine, names_[queue])) {
            ever_read_.insert(tag);
            const bool is_new = history.read.insert(tag).second;
            if (queue != plain_queue && may_repeat_.contains(tag)) continue;
            expect(is_new, "a message arrives again only where the protocol cannot tell", tag);
            expect(queue == plain_queue || std::exchange(history.latest[queue], tag) < tag,
                   "transactional messages arrive in order", tag);
        }
    }

    void advance(Duration duration) {
        for (Site& site : sites_) site.clock->time += duration;
        pass_order_acks(receiver_.clock->time);
    }

    // The stores

    static void start(Site& site, std::unique_ptr<Store> store) {
        site.store = store.get();
        site.engine = std::make_shared<Engine>(std::move(store), Options{site.name, false, site.clock});
    }

    static void back_up(Site& site) {
        site.backup = store::copy_memory_store(*site.store);
        site.backed_up = site.history;
    }

    /// Programs may send before the server is up again.
    void restart(Site& site, Store& from) {
        auto copy = store::copy_memory_store(from);
        for (Site& each : sites_) each.session.reset();
        network_->lose_all();
        start(site, std::move(copy));
        if (dice_.percent(50)) send();
        connect();
    }

    void restore(Site& site) {
        advance(1s);
        site.history = site.backed_up;
        sent_since_restore_.clear();
        if (&site == &sender_) {
            if (dice_.percent(10)) set_clock_back();
            for (const auto& [tag, was_transmitted] : site.history.sent) {
                if (!was_transmitted || is_clock_behind_) may_repeat_.insert(tag);
            }
        }
        restart(site, *site.backup);
        ++coverage_[to_utf8(site.name) + " restored"];
    }

    void set_clock_back() {
        if (std::exchange(is_clock_behind_, true)) return;
        sender_.clock->time -= 24h;
        ++coverage_["clock set back"];
    }

    // The network

    void connect() {
        for (Site& site : sites_) {
            const Site& other = &site == &sender_ ? receiver_ : sender_;
            site.session.emplace(site.engine, Peer{other.engine->computer_id(), other.name},
                                 site.clock->time);
        }
    }

    bool transmit(std::size_t limit) {
        for (const Route& route : routes(*sender_.engine).routes) sender_.session->carry(route);
        auto departures = sender_.session->take_departures(limit);
        for (Departure& departure : departures) {
            sender_.history.sent.at(departure.transmission.message.app_specific) = true;
            network_->put({1, std::move(departure)});
        }
        return !departures.empty();
    }

    void pass_order_acks(TimePoint due_by) {
        for (const auto& ack : receiver_.session->take_order_acks(due_by)) network_->put({0, ack});
    }

    void watch_order_ack(const transfer::OrderAck& ack) {
        for (const QueueStatus& queue : all_queue_statuses(*sender_.engine)) {
            if (!queue.is_outgoing || queue.message_count == 0) continue;
            const auto last = send_info(*sender_.engine, queue.format_name).last_non_ack;
            if (last && last->id == ack.dropped.id && last->id < ack.sequence_id)
                ++coverage_["receiver further on"];
            if (last && last->id == ack.sequence_id && last->number < ack.number)
                ++coverage_["ack past what was sent"];
        }
    }

    bool deliver_packet() {
        const auto packet = network_->take();
        if (!packet) return false;
        if (const auto* ticket = get_if<Ticket>(&packet->content)) {
            sender_.session->confirm({ticket, 1});
        } else if (const auto* ack = get_if<transfer::OrderAck>(&packet->content)) {
            watch_order_ack(*ack);
            sender_.session->receive(*ack);
        } else {
            const auto& [arrival, its_ticket] = get<Departure>(packet->content);
            receiver_.session->receive(arrival, receiver_.clock->time);
            read(std::ranges::find(names_, arrival.message.destination_queue) - names_.begin());
            if (!arrival.sequence) network_->put({0, its_ticket});
        }
        return true;
    }

    void settle() {
        for (int round = 0; deliver_packet() || transmit(64); ++round) {
            expect(round < 10'000, "the network falls quiet", 0);
            if (!deliver_packet() || dice_.percent(50)) pass_order_acks(never);
        }
        pass_order_acks(never);
    }

    void heal_and_check() {
        network_->heal();
        while (deliver_packet()) continue;
        connect();
        for (bool moved = true; moved; moved = deliver_packet() || transmit(64)) pass_order_acks(never);
        for (const auto& [tag, was_transmitted] : sender_.history.sent)
            expect(ever_read_.contains(tag), "all that the sender's store was given has arrived", tag);
        for (const std::uint32_t tag : sent_since_restore_)
            expect(receiver_.history.read.contains(tag), "what is sent after a restore arrives", tag);
        for (const QueueStatus& queue : all_queue_statuses(*sender_.engine))
            expect(queue.message_count == 0, "outgoing queues empty", 0);
        network_.emplace(dice_);
    }

    Dice dice_;
    Coverage& coverage_;
    int step_ = 0;
    std::array<Site, 2> sites_{{{u"sender"}, {u"receiver"}}};
    Site& sender_ = sites_[0];
    Site& receiver_ = sites_[1];
    std::optional<Network> network_{dice_};
    std::array<Text, 3> names_;
    std::uint32_t last_tag_ = 0;
    bool is_clock_behind_ = false;
    std::set<std::uint32_t> ever_read_;
    std::set<std::uint32_t> sent_since_restore_;
    std::set<std::uint32_t> may_repeat_;
};

}  // namespace

void simulate_restores(std::uint64_t seed, Coverage& coverage) { RestoreSimulation{seed, coverage}.run(); }

}  // namespace mqport::test
