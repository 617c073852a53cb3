#include "postgres/connection.hpp"

#include <algorithm>
#include <boost/endian/conversion.hpp>

#include "platform/sockets.hpp"

namespace mqport::store::postgres {
namespace {

// Both ends give up on a silent connection after 20 s. The URL can override this end's.
constexpr std::array<std::pair<const char*, const char*>, 6> connection_defaults{{
    {"fallback_application_name", "mqport"},
    {"connect_timeout", "10"},
    {"keepalives_idle", "10"},
    {"keepalives_interval", "2"},
    {"keepalives_count", "5"},
    {"tcp_user_timeout", "20000"},
}};
constexpr const char* session_settings =
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 5;"
    "SET tcp_user_timeout = 20000;"
    // Most clients that are stopped inside a unit then give up their queue's lock.
    "SET idle_in_transaction_session_timeout = 20000;"
    "SET idle_session_timeout = 0; SET statement_timeout = 0; SET lock_timeout = 0;"
    "SET default_transaction_isolation = 'read committed';"
    // Every statement goes by the primary key, however small the table was when it was planned.
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET enable_bitmapscan = off;"
    "SET jit = off;"
    // take_notice needs the warnings.
    "SET client_min_messages = warning;"
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'";
constexpr int oldest_server = 14'0000;
constexpr int most_spoiled_by_forks = 3;

std::string first_line(const char* text) {
    const std::string_view all = text;
    return std::string{all.substr(0, all.find('\n'))};
}

}  // namespace

bool Result::succeeded() const noexcept {
    const ExecStatusType status = PQresultStatus(handle_.get());
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK;
}

std::string_view Result::state() const noexcept {
    const char* code = PQresultErrorField(handle_.get(), PG_DIAG_SQLSTATE);
    return code != nullptr ? code : "";
}

std::string_view Result::bytes(int row, int column) const noexcept {
    return {PQgetvalue(handle_.get(), row, column),
            static_cast<std::size_t>(PQgetlength(handle_.get(), row, column))};
}

std::int64_t Result::number() const {
    return boost::endian::load_big_s64(reinterpret_cast<const unsigned char*>(bytes().data()));
}

std::string bigint(std::uint64_t number) {
    std::string bytes(sizeof number, '\0');
    boost::endian::store_big_u64(reinterpret_cast<unsigned char*>(bytes.data()), number);
    return bytes;
}

void Server::after_fork_in_child() noexcept {
    for (const PGconn* each : open_) platform::abandon_socket(PQsocket(each));
    mutex_.unlock();
}

void Server::after_fork_in_parent() noexcept {
    ++forks_;
    mutex_.unlock();
}

// A child that is forked while libpq connects gets a socket that it cannot find. So that connection is ended,
// which makes the child's copy harmless, and another is made.
PGconn* Server::connect() {
    std::vector<const char*> keywords, values;
    for (const auto& [keyword, value] : connection_defaults) {
        keywords.push_back(keyword);
        values.push_back(value);
    }
    keywords.insert(keywords.end(), {"dbname", nullptr});
    values.insert(values.end(), {address.url.c_str(), nullptr});
    for (int spoiled = 0;; ++spoiled) {
        std::unique_lock lock{mutex_};
        const std::uint64_t forks_before = forks_;
        // A program that never stops forking must connect too, and by now the server is known to answer.
        if (spoiled < most_spoiled_by_forks) lock.unlock();
        std::unique_ptr<PGconn, decltype(&PQfinish)> made{
            PQconnectdbParams(keywords.data(), values.data(), 1), &PQfinish};
        if (!made) throw std::bad_alloc{};
        if (!lock) lock.lock();
        if (forks_ != forks_before && PQstatus(made.get()) == CONNECTION_OK) continue;
        open_.insert(made.get());
        return made.release();
    }
}

// It delegates so that the destructor runs if it throws.
Connection::Connection(Server& server) : Connection{server, server.connect()} {
    if (is_lost()) throw ServerError{{}, first_line(PQerrorMessage(handle_))};
    if (PQserverVersion(handle_) < oldest_server)
        throw ServerError{{}, "its PostgreSQL is older than version 14"};
    // This also keeps notices from the program's standard error.
    PQsetNoticeReceiver(handle_, take_notice, this);
    execute(session_settings);
    // So that a client which dies while it waits for a lock is noticed. Servers on some systems refuse it.
    PQclear(PQexec(handle_, "SET client_connection_check_interval = 1000"));
}

Connection::~Connection() {
    const std::lock_guard lock{server_.mutex_};
    server_.open_.erase(handle_);
    PQfinish(handle_);
}

// When its wait for a standby is cancelled, COMMIT succeeds with a warning (PostgreSQL's syncrep.c). That has
// no SQLSTATE of its own and its text is translated, so it is known by where it comes from.
void Connection::take_notice(void* connection, const PGresult* notice) noexcept {
    const char* source = PQresultErrorField(notice, PG_DIAG_SOURCE_FUNCTION);
    if (source != nullptr && std::string_view{source} == "SyncRepWaitForLSN")
        static_cast<Connection*>(connection)->has_left_standby_behind_ = true;
}

Result Connection::execute(const std::string& sql) {
    Result result{PQexec(handle_, sql.c_str())};
    check(result);
    return result;
}

// The connection blocks, which is safe while the answers to all but the last few requests are small enough to
// wait in a socket's buffer. Callers put their reads last, and keep to a few hundred requests.
std::vector<Result> Connection::exchange(std::span<const Request> requests) {
    std::vector<Result> results;
    results.reserve(requests.size());
    has_left_standby_behind_ = false;
    bool is_sent = PQenterPipelineMode(handle_) != 0;
    for (const Request& request : requests) {
        constexpr std::array binary{1, 1, 1};
        std::array<const char*, 3> data{};
        std::array<int, 3> sizes{};
        std::ranges::transform(request.values, data.begin(), &std::string::c_str);
        std::ranges::transform(request.values, sizes.begin(),
                               [](auto& each) { return static_cast<int>(each.size()); });
        is_sent = is_sent && PQsendQueryPrepared(handle_, request.statement, request.count, data.data(),
                                                 sizes.data(), binary.data(), 1) != 0;
    }
    is_sent = is_sent && PQpipelineSync(handle_) != 0;
    while (results.size() < requests.size()) {
        const bool can_answer = is_sent && !is_lost();
        results.emplace_back(can_answer ? PQgetResult(handle_) : nullptr);
        // A null ends each request's results.
        if (can_answer) PQclear(PQgetResult(handle_));
    }
    is_confused_ = !is_sent || is_lost() ||
                   PQresultStatus(Result{PQgetResult(handle_)}.get()) != PGRES_PIPELINE_SYNC ||
                   PQexitPipelineMode(handle_) == 0;
    return results;
}

void Connection::check(const Result& result) const {
    if (result.succeeded()) return;
    const char* cause = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
    throw ServerError{result.state(), first_line(cause != nullptr ? cause : PQerrorMessage(handle_))};
}

bool Connection::roll_back() noexcept {
    if (!is_lost() && PQtransactionStatus(handle_) != PQTRANS_IDLE) PQclear(PQexec(handle_, "ROLLBACK"));
    return !is_lost() && PQtransactionStatus(handle_) == PQTRANS_IDLE;
}

}  // namespace mqport::store::postgres
