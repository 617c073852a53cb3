#include "postgres/schema.hpp"

#include <fmt/format.h>

namespace mqport::store::postgres {
namespace {

// Step n takes a schema from version n to n + 1, and a released step never changes. Each later one must
// rename the table of records, which stops the running programs of older releases.
constexpr std::array migrations{
    R"(CREATE TABLE "{0}".mqport_format (version integer NOT NULL);
       INSERT INTO "{0}".mqport_format VALUES (0);
       CREATE TABLE "{0}".records_1 (key bytea PRIMARY KEY, value bytea NOT NULL)
           WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_threshold = 1000);)",
    // Logical replication refuses to update a table with no key, so an operator may have added one already.
    R"(ALTER TABLE "{0}".records_1 RENAME TO records_2;
       ALTER TABLE "{0}".mqport_format DROP CONSTRAINT IF EXISTS mqport_format_pkey, ADD PRIMARY KEY (version);)",
};
constexpr int present_version = migrations.size();
constexpr const char* setup_lock = "1297174612, 0";  // "MQPT"

/// Advisory locks belong to the whole database, so each store's are numbered under its own table's OID.
struct Found {
    int version = 0;
    std::int32_t oid = 0;
};

Found find_schema(Connection& connection, const std::string& schema) {
    const Result table = connection.execute(
        fmt::format("SELECT c.oid::int4 FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
                    "WHERE n.nspname = '{}' AND c.relname = 'mqport_format'",
                    schema));
    if (table.rows() == 0) return {};
    const Result format =
        connection.execute(fmt::format(R"(SELECT version FROM "{}".mqport_format)", schema));
    if (format.rows() != 1) throw ServerError{"XX001", "its table mqport_format does not have one row"};
    const int version = std::stoi(std::string{format.bytes()});
    if (version < 1 || version > present_version) {
        throw ServerError{{},
                          fmt::format("it has format version {}, and this mqport reads up to {}", version,
                                      present_version)};
    }
    return {version, std::stoi(std::string{table.bytes()})};
}

/// If it fails, closing the connection undoes it.
Found migrate(Connection& connection, const std::string& schema) {
    connection.execute(fmt::format("SELECT pg_advisory_lock({})", setup_lock));
    std::string steps;
    // Even IF NOT EXISTS needs the right to create a schema.
    if (connection.execute(fmt::format("SELECT FROM pg_namespace WHERE nspname = '{}'", schema)).rows() == 0)
        steps = fmt::format(R"(CREATE SCHEMA "{}";)", schema);
    for (int step = find_schema(connection, schema).version; step < present_version; ++step)
        steps += fmt::format(fmt::runtime(migrations.at(step)), schema);
    // Statements that are sent together are one transaction.
    connection.execute(steps +
                       fmt::format(R"(UPDATE "{}".mqport_format SET version = {})", schema, present_version));
    connection.execute(fmt::format("SELECT pg_advisory_unlock({})", setup_lock));
    return find_schema(connection, schema);
}

}  // namespace

void prepare_schema(Connection& connection, const std::string& schema) {
    Found found = find_schema(connection, schema);
    if (found.version < present_version) found = migrate(connection, schema);

    const std::pair<const char*, const char*> statements[]{
        {sql::begin, "BEGIN"},
        {sql::commit, "COMMIT"},
        {sql::skip_flush, "SET LOCAL synchronous_commit = off"},
        {sql::force_flush, R"(UPDATE "{schema}".mqport_format SET version = version)"},
        {sql::now, "SELECT floor(date_part('epoch', clock_timestamp()) * 1000)::int8"},
        {sql::notify, "SELECT pg_notify($1, '')"},
        {sql::scan,
         "SELECT key, CASE WHEN $3::int8 = 1 OR octet_length(value) <= 16384 THEN value END FROM {records} "
         "WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3"},
        {sql::last,
         "SELECT key, value FROM {records} WHERE key >= $1 AND key <= $2 ORDER BY key DESC LIMIT 1"},
        {sql::put, "INSERT INTO {records} VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = $2"},
        {sql::erase, "DELETE FROM {records} WHERE key = $1"},
        {sql::lock, "SELECT pg_advisory_xact_lock({oid}, $1::int8::int4)"},
        {sql::try_lock, "SELECT pg_try_advisory_xact_lock({oid}, $1::int8::int4)"},
        {sql::stand_for, "SELECT pg_advisory_lock_shared({owner})"},
        // Those who ask take turns, or one would mistake another's attempt for a sign of life.
        {sql::has_no_other_connection,
         "SELECT CASE WHEN pg_advisory_lock({turn}) IS NULL THEN NULL "
         "WHEN NOT pg_try_advisory_lock({owner}) THEN NOT pg_advisory_unlock({turn}) "
         "WHEN pg_advisory_unlock({owner}) THEN pg_advisory_unlock({turn}) END"},
        {sql::end_other_connections,
         "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks JOIN pg_stat_activity USING (pid) "
         "WHERE locktype = 'advisory' AND (classid::int8 << 32 | objid::int8) = {owner} AND objsubid = 1 "
         "AND mode = 'ShareLock' AND datname = current_database() AND usename = current_user "
         "AND pid <> pg_backend_pid()"},
    };
    const std::string records = fmt::format(R"("{}".records_{})", schema, present_version);
    const std::string owner = fmt::format("(({})::int8 << 32) + $1::int8", found.oid);
    const std::string turn = fmt::format("{}, (-1 - $1::int8 % 64)::int4", found.oid);
    for (const auto& [name, text] : statements) {
        const std::string filled =
            fmt::format(fmt::runtime(text), fmt::arg("schema", schema), fmt::arg("records", records),
                        fmt::arg("oid", found.oid), fmt::arg("owner", owner), fmt::arg("turn", turn));
        connection.check(Result{PQprepare(connection.get(), name, filled.c_str(), 0, nullptr)});
    }
}

std::string channel_of(const std::string& schema, std::uint32_t queue) {
    return fmt::format("{}:{}", schema, queue);
}

}  // namespace mqport::store::postgres
