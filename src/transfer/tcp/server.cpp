// Accepts connections, makes those that outgoing queues need, and gives each queue to one. One thread.
#include <fmt/core.h>
#include <ranges>

#include "connection.hpp"
#include "lookups.hpp"
//
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "engine/engine.hpp"
#include "transfer/link.hpp"

namespace mqport::transfer {
namespace {

using namespace std::chrono_literals;

// Together, under the usual limit of 1,024 descriptors.
constexpr std::size_t max_accepted = 512, max_dialled = 256;
constexpr std::size_t max_handshakes = 64, max_from_one_address = 32;
// The longest is that of [MS-MQQB] note 45.
constexpr engine::Duration shortest_retry = 50ms, longest_retry = 5s;
constexpr engine::Duration tidying_interval = 5min;

class Server final : Connection::Observer {
public:
    Server(std::shared_ptr<engine::Engine> engine, const ServerOptions& options)
        : engine_{std::move(engine)}, options_{options}, settings_{options} {}

    void run(const std::stop_token& stop) {
        listen();
        const engine::Subscription subscription{*engine_, engine::all_outgoing, [this] { look_soon(); }};
        const std::stop_callback on_stop{stop, [this] { context_.stop(); }};
        accept_next();
        look_soon();
        context_.run();
        close_all("this server is stopping");
    }

private:
    /// A name or address that outgoing queues lead to.
    struct Host {
        Connection* connection = nullptr;
        bool is_being_looked_up = false;
        bool is_wanted = false;
        std::size_t attempts = 0;
        engine::Duration retry_delay = shortest_retry;
        engine::TimePoint retry_at{};
        Reach reach;
        /// So that a computer that stays down is logged once.
        std::string last_failure;
    };

    void listen() {
        try {
            acceptor_.open(Tcp::v4());
            acceptor_.set_option(Tcp::acceptor::reuse_address{true});
            // The store first: its refusal says more than "address in use".
            claim_store(engine::computer_settings(*engine_).addresses);
            acceptor_.bind(settings_.listen());
            acceptor_.listen();
        } catch (const boost::system::system_error& error) {
            throw engine::Error{engine::Errc::service_not_available,
                                fmt::format("Cannot listen on {}: {}. Give --listen another address or port.",
                                            text_of(settings_.listen()), error.code().message())};
        }
        claim_store(settings_.own_addresses());
        options_.on_listening(fmt::format("Computer {} is listening on {}",
                                          engine::quote(engine::computer_settings(*engine_).name),
                                          text_of(acceptor_.local_endpoint())));
    }

    void claim_store(const std::vector<engine::Text>& addresses) {
        const engine::OwnerId owner = engine_->owner();
        engine::become_server(*engine_, addresses);
        serving_as_ = owner;
    }

    // Incoming connections

    void accept_next() {
        is_accepting_ = true;
        acceptor_.async_accept([this](const ErrorCode& error, Tcp::socket socket) {
            is_accepting_ = false;
            // Out of descriptors, perhaps. The next look tries again.
            if (error) return options_.log("Cannot accept a connection: " + error.message());
            accept_next();
            ErrorCode gone;
            const Tcp::endpoint remote = socket.remote_endpoint(gone);
            if (!gone) admit(std::move(socket), remote);
        });
    }

    void admit(Tcp::socket socket, const Tcp::endpoint& remote) {
        std::size_t accepted = 0, from_there = 0;
        std::vector<Connection*> handshakes;
        for (const auto& each : connections_) {
            if (each->role() != Role::acceptor) continue;
            ++accepted;
            from_there += each->remote().address() == remote.address() ? 1 : 0;
            if (!each->is_established()) handshakes.push_back(each.get());
        }
        const char* refusal = !settings_.allows(remote.address())  ? "no --allow covers it"
                              : !is_online_                        ? "this computer has been disconnected"
                              : from_there >= max_from_one_address ? "its address has too many connections"
                              : accepted >= max_accepted           ? "this server has too many connections"
                                                                   : nullptr;
        if (refusal != nullptr) return options_.log(fmt::format("Refused {}: {}", text_of(remote), refusal));
        // The oldest goes, so that silent connections cannot keep others out.
        if (handshakes.size() >= max_handshakes)
            handshakes.front()->close("too many handshakes are unfinished");
        add(std::move(socket), remote, Role::acceptor).accept();
    }

    Connection& add(Tcp::socket socket, const Tcp::endpoint& remote, Role role) {
        return *connections_.emplace_back(std::make_shared<Connection>(
            std::move(socket), remote, role, engine_, static_cast<Observer&>(*this)));
    }

    // Outgoing queues

    /// On any thread.
    void look_soon() {
        if (!is_look_posted_.exchange(true)) asio::post(context_, [this] { look(); });
    }

    void look() {
        is_look_posted_ = false;
        if (!is_accepting_) accept_next();
        next_look_ = steady_now() + engine::longest_sleep;
        try {
            serve_routes();
            last_store_failure_.clear();
        } catch (const engine::Error& error) {
            if (error.code() == engine::Errc::sharing_violation) throw;
            if (std::exchange(last_store_failure_, error.what()) != error.what()) options_.log(error.what());
        }
        timer_.expires_after(next_look_ - steady_now());
        timer_.async_wait([this](const ErrorCode& cancelled) {
            if (!cancelled) look_soon();
        });
    }

    void serve_routes() {
        if (steady_now() >= next_tidying_) {
            next_tidying_ = steady_now() + tidying_interval;
            engine::tidy(*engine_);
        }
        engine::Routes found = engine::routes(*engine_);
        if (engine_->owner() != serving_as_) {
            close_all("the store was out of reach");
            claim_store(settings_.own_addresses());
        }
        is_online_ = found.computer.connected;
        if (!is_online_) return close_all("this computer has been disconnected");

        for (auto& [name, host] : hosts_) host.is_wanted = false;
        std::erase_if(found.routes, [&](const engine::Route& route) {
            return route.is_paused || carriers_.contains(route.queue);
        });
        deliver_to_own_names(engine_, found);
        for (const engine::Route& route : found.routes) {
            if (found.computer.answers_to(route.host)) continue;
            if (Connection* connection = connection_for(route)) {
                carriers_[route.queue] = connection;
                connection->carry(route);
            }
        }
        std::erase_if(hosts_, [](const auto& entry) {
            const Host& host = entry.second;
            return !host.is_wanted && host.connection == nullptr && !host.is_being_looked_up;
        });
        for (const auto& connection : std::vector{connections_}) connection->pump();
    }

    /// Null while there is none yet. Users' messages go only where this server has dialled, since whoever
    /// connects from an address need not be who listens there.
    Connection* connection_for(const engine::Route& route) {
        if (route.is_order_queue) {
            const std::string address = engine::to_utf8(route.host);
            for (const auto& each : std::views::reverse(connections_)) {
                if (each->is_established() && each->remote().address().to_string() == address)
                    return each.get();
            }
        }
        const engine::Text name = engine::fold_case(route.host);
        Host& host = hosts_[name];
        host.is_wanted = true;
        if (host.connection != nullptr) return host.connection->is_established() ? host.connection : nullptr;
        if (steady_now() < host.retry_at) {
            next_look_ = std::min(next_look_, host.retry_at);
        } else if (!host.is_being_looked_up && dialled_ < max_dialled) {
            find_and_dial(route.host, host);
        }
        return nullptr;
    }

    void find_and_dial(const engine::Text& name, Host& host) {
        if (const auto endpoint = settings_.endpoint_of(name)) {
            ++dialled_;
            return dial(host, *endpoint);
        }
        if (!lookups_.has_room()) return;
        host.is_being_looked_up = true;
        ++dialled_;
        const auto on_found = [this, name, &host](const ErrorCode& error, const Lookups::Found& found) {
            host.is_being_looked_up = false;
            look_soon();  // Another host may be waiting for its turn.
            if (error) {
                return note_failure(
                    host, fmt::format("Cannot look up {}: {}. Check the name, or give it with --peer",
                                      engine::quote(name), error.message()));
            }
            dial(host, *std::next(found.begin(), static_cast<std::ptrdiff_t>(host.attempts % found.size())));
        };
        lookups_.start(engine::to_utf8(name), on_found);
    }

    void dial(Host& host, const Tcp::endpoint& endpoint) {
        host.connection = &add(Tcp::socket{context_}, endpoint, Role::initiator);
        host.connection->connect(settings_.listen().address());
    }

    void note_failure(Host& host, const std::string& sentence) {
        --dialled_;
        ++host.attempts;
        host.connection = nullptr;
        host.retry_at = steady_now() + host.retry_delay;
        host.retry_delay = std::min(2 * host.retry_delay, longest_retry);
        if (std::exchange(host.last_failure, sentence) != sentence) options_.log(sentence);
        look_soon();
    }

    // Both

    void on_established(Connection& connection) override {
        options_.log(fmt::format("{} {}", connection.role() == Role::initiator ? "Connected to" : "Accepted",
                                 text_of(connection.remote())));
        look_soon();
    }

    void on_closed(Connection& connection, const std::string& reason) override {
        const bool failed_to_connect = connection.role() == Role::initiator && !connection.is_established();
        std::string sentence = fmt::format("{} {}: {}", failed_to_connect ? "Cannot connect to" : "Closed",
                                           text_of(connection.remote()), reason);
        const auto host =
            std::ranges::find(hosts_, &connection, [](auto& entry) { return entry.second.connection; });
        if (host == hosts_.end()) {
            options_.log(sentence);
            look_soon();
        } else {
            if (connection.has_delivered_beyond(host->second.reach))
                host->second.retry_delay = shortest_retry;
            if (connection.is_established()) {
                host->second.last_failure.clear();
                if (host->second.retry_delay > shortest_retry)
                    sentence += fmt::format(". Trying again in {} ms", host->second.retry_delay.count());
            }
            note_failure(host->second, sentence);
        }
        std::erase_if(carriers_, [&](const auto& entry) { return entry.second == &connection; });
        std::erase_if(connections_, [&](const auto& each) { return each.get() == &connection; });
    }

    void close_all(const std::string& reason) {
        while (!connections_.empty()) connections_.back()->close(reason);
    }

    const std::shared_ptr<engine::Engine> engine_;
    const ServerOptions& options_;
    const ServerSettings settings_;
    asio::io_context context_;
    Tcp::acceptor acceptor_{context_};
    Lookups lookups_{context_};
    asio::steady_timer timer_{context_};

    std::atomic<bool> is_look_posted_ = false;
    bool is_accepting_ = false;
    bool is_online_ = true;
    engine::OwnerId serving_as_ = 0;
    engine::TimePoint next_look_;
    engine::TimePoint next_tidying_ = steady_now() + tidying_interval;
    std::string last_store_failure_;

    /// Oldest first.
    std::vector<std::shared_ptr<Connection>> connections_;
    std::map<engine::Text, Host> hosts_;
    std::size_t dialled_ = 0;
    std::map<engine::QueueId, Connection*> carriers_;
};

}  // namespace

void serve(const std::shared_ptr<engine::Engine>& engine, const ServerOptions& options,
           const std::stop_token& stop) {
    Server{engine, options}.run(stop);
}

}  // namespace mqport::transfer
