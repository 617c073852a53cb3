#include "connection.hpp"

namespace mqport::transfer {
namespace {

/// What is read at one go is stored with one flush.
constexpr std::size_t read_size = std::size_t{512} << 10;

void check_socket_call(const ErrorCode& error) {
    if (error) throw ProtocolError{error == asio::error::eof ? "it closed the connection" : error.message()};
}

}  // namespace

engine::TimePoint steady_now() {
    return engine::TimePoint{
        std::chrono::floor<engine::Duration>(std::chrono::steady_clock::now().time_since_epoch())};
}

Connection::Connection(Tcp::socket socket, Tcp::endpoint remote, Role role,
                       std::shared_ptr<engine::Engine> engine, Observer& observer)
    : socket_{std::move(socket)},
      timer_{socket_.get_executor()},
      remote_{std::move(remote)},
      role_{role},
      observer_{observer},
      session_{std::in_place, std::move(engine), role, engine::from_utf8(remote_.address().to_string()),
               steady_now()} {}

template <class Step>
void Connection::attempt(Step step) {
    if (!session_) return;
    const auto alive = shared_from_this();
    try {
        step();
    } catch (const std::exception& error) {
        close(error.what());
    }
}

void Connection::accept() {
    attempt([this] { start(); });
}

void Connection::connect(const asio::ip::address& from) {
    attempt([&] {
        if (from.is_loopback() && !remote_.address().is_loopback())
            throw ProtocolError{
                "this server listens on loopback. Give --listen an address that can reach it"};
        socket_.open(Tcp::v4());
        socket_.bind({from, 0});
        socket_.async_connect(remote_, [self = shared_from_this()](const ErrorCode& error) {
            self->attempt([&] {
                check_socket_call(error);
                self->start();
            });
        });
        pump();
    });
}

void Connection::start() {
    socket_.set_option(Tcp::no_delay{true});
    socket_.non_blocking(true);
    is_connected_ = true;
    await_input();
    pump();
}

// Waiting and reading are apart, so that an idle connection needs no buffer.
void Connection::await_input() {
    socket_.async_wait(Tcp::socket::wait_read, [self = shared_from_this()](const ErrorCode& error) {
        self->attempt([&] {
            check_socket_call(error);
            self->read_available();
        });
    });
}

void Connection::read_available() {
    thread_local engine::Bytes buffer(read_size);
    ErrorCode error;
    const std::size_t size = socket_.read_some(asio::buffer(buffer), error);
    if (error == asio::error::would_block) return await_input();
    check_socket_call(error);
    session_->receive({buffer.data(), size}, steady_now());
    await_input();
    if (!is_established_ && session_->exchange() != nullptr) {
        is_established_ = true;
        observer_.on_established(*this);
    }
    pump();
}

void Connection::pump() {
    attempt([this] {
        // Acknowledgments go first, since finding more to send can take a flush.
        write();
        session_->pump(steady_now());
        write();
        timer_.expires_after(session_->next_timer() - steady_now());
        timer_.async_wait([self = shared_from_this()](const ErrorCode& cancelled) {
            if (!cancelled) self->pump();
        });
    });
}

void Connection::write() {
    if (!is_connected_ || is_writing_) return;
    if (written_ == outgoing_.size()) {
        outgoing_ = session_->take_output();
        written_ = 0;
    }
    if (outgoing_.empty()) return;
    is_writing_ = true;
    const auto on_written = [self = shared_from_this()](const ErrorCode& error, std::size_t size) {
        self->attempt([&] {
            check_socket_call(error);
            self->is_writing_ = false;
            self->written_ += size;
            self->session_->note_progress(steady_now());
            self->pump();
        });
    };
    socket_.async_write_some(asio::buffer(outgoing_) + written_, on_written);
}

void Connection::carry(const engine::Route& route) {
    attempt([&] { session_->exchange()->carry(route); });
}

void Connection::close(const std::string& reason) {
    if (!session_) return;
    const auto alive = shared_from_this();
    ErrorCode ignored;
    // The last acknowledgments, or a refusal, if they can go at once.
    if (is_connected_ && !is_writing_ && written_ == outgoing_.size())
        socket_.write_some(asio::buffer(session_->take_output()), ignored);
    socket_.close(ignored);
    timer_.cancel();
    observer_.on_closed(*this, reason);
    session_.reset();
}

}  // namespace mqport::transfer
