#include "postgres_server.hpp"

#include <unistd.h>

namespace store_tests {
namespace {

/// Returns whether it succeeded. What it prints goes to the file `url` in the directory.
bool control_server(const char* action, const fs::path& directory) {
    const fs::path output = directory / "url";
    std::fflush(stdout);
    return Child{[&](const Line&) {
               if (std::freopen(output.c_str(), "w", stdout) != nullptr)
                   execl(SERVER_SCRIPT, SERVER_SCRIPT, action, directory.c_str(), nullptr);
               _exit(1);
           }}
        .finish();
}

}  // namespace

PostgresServer::~PostgresServer() {
    error_from([this] { control_server("crash", directory_.path()); });
}

void PostgresServer::start() {
    REQUIRE(control_server("start", directory_.path()));
    std::istringstream{read_file(directory_.path() / "url")} >> url_;
}

void PostgresServer::crash() const { REQUIRE(control_server("crash", directory_.path())); }

PostgresServer::Session::Session(const std::string& url) : connection_{PQconnectdb(url.c_str()), &PQfinish} {
    PQsetNoticeProcessor(
        connection_.get(), [](void*, const char*) {}, nullptr);
}

std::string PostgresServer::Session::sql(const std::string& statements) const {
    PGconn* const connection = connection_.get();
    const std::unique_ptr<PGresult, decltype(&PQclear)> result{PQexec(connection, statements.c_str()),
                                                               &PQclear};
    if (*PQerrorMessage(connection) != '\0') throw std::runtime_error{PQerrorMessage(connection)};
    std::string rows;
    for (int row = 0; row < PQntuples(result.get()); ++row)
        rows.append(row > 0 ? "\n" : "").append(PQgetvalue(result.get(), row, 0));
    return rows;
}

void PostgresServer::terminate(const std::string& condition) const {
    REQUIRE(sql("SELECT bool_and(pg_terminate_backend(pid, 60000)) FROM pg_stat_activity WHERE " +
                condition) == "t");
}

}  // namespace store_tests
