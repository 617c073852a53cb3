// Asks whether a store exists, and how large it is, without making it.
#include <fmt/format.h>

#include "postgres/connection.hpp"
#include "postgres/postgres_store.hpp"

bool mqport::store::would_create_postgres_store(std::string_view url) {
    postgres::Server server{url};
    try {
        postgres::Connection connection{server};
        const postgres::Result answer =
            connection.execute(fmt::format("SELECT NOT EXISTS (SELECT FROM pg_class WHERE relnamespace = "
                                           "n.oid AND relname = 'mqport_format') "
                                           "AND coalesce(has_schema_privilege(n.oid, 'CREATE'), "
                                           "has_database_privilege(current_database(), 'CREATE')) "
                                           "FROM (SELECT) one LEFT JOIN pg_namespace n ON n.nspname = '{}'",
                                           server.address.schema));
        return answer.bytes() == "t";
    } catch (const postgres::ServerError&) {
        // Opening the store will say what is wrong.
        return false;
    }
}

std::uint64_t mqport::store::size_of_postgres_store(std::string_view url) {
    postgres::Server server{url};
    try {
        postgres::Connection connection{server};
        // The schema may hold other programs' tables too.
        const postgres::Result answer = connection.execute(
            fmt::format("SELECT coalesce(sum(pg_total_relation_size(c.oid)), 0) "
                        "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace "
                        "WHERE n.nspname = '{}' AND c.relname ~ '^(mqport_format|records_[0-9]+)$'",
                        server.address.schema));
        return std::stoull(std::string{answer.bytes()});
    } catch (const postgres::ServerError& error) {
        throw engine::Error{engine::Errc::service_not_available,
                            fmt::format("The store {} cannot be measured: {}. Correct that, then try again.",
                                        server.address.description, error.what())};
    }
}
