// Owning wrappers for libpq.
#pragma once

#include <libpq-fe.h>

#include <array>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <stdexcept>
#include <vector>

#include "platform/fork.hpp"
#include "postgres/address.hpp"

namespace mqport::store::postgres {

/// The store turns it into an engine::Error that names the server.
class ServerError : public std::runtime_error {
public:
    ServerError(std::string_view sqlstate, const std::string& cause)
        : std::runtime_error{cause}, state{sqlstate} {}
    /// Empty unless the server itself sent the error.
    std::string state;
};

class Result {
public:
    explicit Result(PGresult* result) noexcept : handle_{result, &PQclear} {}

    [[nodiscard]] bool succeeded() const noexcept;
    [[nodiscard]] std::string_view state() const noexcept;
    [[nodiscard]] int rows() const noexcept { return PQntuples(handle_.get()); }
    [[nodiscard]] bool is_null(int row, int column) const noexcept {
        return PQgetisnull(handle_.get(), row, column) != 0;
    }
    [[nodiscard]] std::string_view bytes(int row = 0, int column = 0) const noexcept;
    /// Of a statement that a pipeline ran, which gives its values in binary.
    [[nodiscard]] bool flag() const noexcept { return bytes() == "\1"; }
    [[nodiscard]] std::int64_t number() const;
    [[nodiscard]] const PGresult* get() const noexcept { return handle_.get(); }

private:
    std::unique_ptr<PGresult, decltype(&PQclear)> handle_;
};

/// A prepared statement and its values, in binary.
struct Request {
    const char* statement;
    int count = 0;
    std::array<std::string, 3> values = {};
};
std::string bigint(std::uint64_t number);

/// Where a store's connections go. A forked child closes its copies, or they would keep a dead parent alive.
class Server final : private platform::ForkAware {
public:
    explicit Server(std::string_view url) : address{url} {}
    const Address address;

private:
    friend class Connection;
    void before_fork() noexcept override { mutex_.lock(); }
    void after_fork_in_parent() noexcept override;
    void after_fork_in_child() noexcept override;
    /// Gives a connection, good or bad, that is in `open_` and of which no child has a copy.
    PGconn* connect();

    std::mutex mutex_;
    std::set<PGconn*> open_;
    std::uint64_t forks_ = 0;
    platform::ForkRegistration fork_registration_{*this};
};

class Connection {
public:
    explicit Connection(Server& server);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// `sql` may be several statements. Values come back as text.
    Result execute(const std::string& sql);
    /// One round trip. It throws only before it has sent anything, so check each result.
    std::vector<Result> exchange(std::span<const Request> requests);
    void check(const Result& result) const;
    /// Returns whether the connection is ready for another transaction.
    bool roll_back() noexcept;

    [[nodiscard]] bool is_lost() const noexcept { return is_confused_ || PQstatus(handle_) != CONNECTION_OK; }
    /// Whether a commit of the last exchange gave up waiting for a synchronous standby.
    [[nodiscard]] bool has_left_standby_behind() const noexcept { return has_left_standby_behind_; }
    [[nodiscard]] PGconn* get() const noexcept { return handle_; }

private:
    explicit Connection(Server& server, PGconn* handle) noexcept : server_{server}, handle_{handle} {}
    static void take_notice(void* connection, const PGresult* notice) noexcept;

    Server& server_;
    PGconn* handle_;
    bool is_confused_ = false;
    bool has_left_standby_behind_ = false;
};

}  // namespace mqport::store::postgres
