// A socket, and the session on it.
#pragma once

#include "settings.hpp"
//
#include <boost/asio/steady_timer.hpp>

#include "transfer/mqqb_session.hpp"

namespace mqport::transfer {

/// On a clock that setting the date does not move.
engine::TimePoint steady_now();

class Connection : public std::enable_shared_from_this<Connection> {
public:
    class Observer {
    public:
        virtual void on_established(Connection& connection) = 0;
        virtual void on_closed(Connection& connection, const std::string& reason) = 0;

    protected:
        ~Observer() = default;
    };

    /// Use make_shared, then call accept or connect.
    Connection(Tcp::socket socket, Tcp::endpoint remote, Role role, std::shared_ptr<engine::Engine> engine,
               Observer& observer);
    void accept();
    void connect(const asio::ip::address& from);

    /// Sends what can be sent. A failure closes the connection.
    void pump();
    void carry(const engine::Route& route);
    void close(const std::string& reason);

    [[nodiscard]] const Tcp::endpoint& remote() const noexcept { return remote_; }
    [[nodiscard]] Role role() const noexcept { return role_; }
    [[nodiscard]] bool is_established() const noexcept { return is_established_; }
    bool has_delivered_beyond(Reach& earlier) const { return session_->has_delivered_beyond(earlier); }

private:
    template <class Step>
    void attempt(Step step);
    void start();
    void await_input();
    void read_available();
    void write();

    Tcp::socket socket_;
    asio::steady_timer timer_;
    const Tcp::endpoint remote_;
    const Role role_;
    Observer& observer_;
    /// Empty once it has closed, which lets go of its outgoing queues.
    std::optional<MqqbSession> session_;
    bool is_connected_ = false;
    bool is_established_ = false;
    bool is_writing_ = false;
    engine::Bytes outgoing_;
    std::size_t written_ = 0;
};

}  // namespace mqport::transfer
