// Asks whether a store exists, without making it.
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
