// A PostgreSQL server of a test's own, and a way to look at it from the side.
#pragma once

#include <libpq-fe.h>

#include "harness.hpp"

namespace store_tests {

class PostgresServer {
public:
    /// A connection that lasts, for a test that must hold a lock.
    class Session {
    public:
        explicit Session(const std::string& url);
        /// Returns the last statement's first column, a line a row.
        std::string sql(const std::string& statements) const;

    private:
        std::unique_ptr<PGconn, decltype(&PQfinish)> connection_;
    };

    PostgresServer() { start(); }
    PostgresServer(const PostgresServer&) = delete;
    PostgresServer& operator=(const PostgresServer&) = delete;
    ~PostgresServer();

    void start();
    /// Ends every process with no checkpoint, so that `start` has to recover from the log.
    void crash() const;

    [[nodiscard]] const std::string& url() const noexcept { return url_; }
    /// Runs statements on a connection of their own.
    std::string sql(const std::string& statements) const { return Session{url_}.sql(statements); }
    /// Ends the connections that pg_stat_activity shows to meet `condition`, and waits until they are gone.
    void terminate(const std::string& condition) const;

private:
    support::TemporaryDirectory directory_;
    std::string url_;
};

}  // namespace store_tests
