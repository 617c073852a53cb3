// The usual queue table. Each call is one prepared statement with binary values, so one round trip and one
// flushed commit.
#include <libpq-fe.h>

#include "contenders.hpp"

namespace bench {
namespace {

class PostgresConnection final : public Sender, public Receiver {
public:
    PostgresConnection() : connection_{PQconnectdb(server_address("BENCH_POSTGRES").c_str()), PQfinish} {
        require(PQstatus(connection_.get()) == CONNECTION_OK, PQerrorMessage(connection_.get()));
    }

    void execute(const char* statements) { keep(PQexec(connection_.get(), statements)); }
    void prepare(const char* statement) { keep(PQprepare(connection_.get(), name, statement, 0, nullptr)); }

    void send(std::string_view body) override {
        const char* value = body.data();
        const int length = static_cast<int>(body.size());
        keep(PQexecPrepared(connection_.get(), name, 1, &value, &length, &binary, binary));
    }
    /// Only used after a send, so it does not wait.
    std::string_view receive() override {
        keep(PQexecPrepared(connection_.get(), name, 0, nullptr, nullptr, nullptr, binary));
        require(PQntuples(result_.get()) == 1, "no message came from PostgreSQL");
        return {PQgetvalue(result_.get(), 0, 0), static_cast<std::size_t>(PQgetlength(result_.get(), 0, 0))};
    }

private:
    static constexpr const char* name = "statement";
    static constexpr int binary = 1;

    void keep(PGresult* result) {
        result_.reset(result);
        const ExecStatusType status = PQresultStatus(result);
        require(status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK, PQerrorMessage(connection_.get()));
    }

    std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
    std::unique_ptr<PGresult, void (*)(PGresult*)> result_{nullptr, PQclear};
};

class PostgresQueue final : public Queue {
public:
    PostgresQueue() {
        PostgresConnection{}.execute(
            "SET client_min_messages = warning; DROP TABLE IF EXISTS bench;"
            "CREATE TABLE bench (id bigserial PRIMARY KEY, body bytea NOT NULL)");
    }

    std::unique_ptr<Sender> sender() override { return prepared("INSERT INTO bench (body) VALUES ($1)"); }
    std::unique_ptr<Receiver> receiver() override {
        return prepared(
            "DELETE FROM bench WHERE id = (SELECT id FROM bench ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) "
            "RETURNING body");
    }

private:
    static std::unique_ptr<PostgresConnection> prepared(const char* statement) {
        auto connection = std::make_unique<PostgresConnection>();
        connection->prepare(statement);
        return connection;
    }
};

}  // namespace

std::unique_ptr<Queue> postgres_table() { return std::make_unique<PostgresQueue>(); }

}  // namespace bench
