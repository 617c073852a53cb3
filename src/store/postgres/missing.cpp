// In place of the PostgreSQL store, in a build without libpq.
#include "postgres/postgres_store.hpp"

std::unique_ptr<mqport::engine::Store> mqport::store::open_postgres_store(std::string_view /*url*/) {
    throw engine::Error{
        engine::Errc::service_not_available,
        "The store is a PostgreSQL URL, but this mqport was built without libpq. Install libpq 14 "
        "or later (Debian: libpq-dev), and build it again."};
}

bool mqport::store::would_create_postgres_store(std::string_view /*url*/) { return false; }

std::uint64_t mqport::store::size_of_postgres_store(std::string_view url) {
    open_postgres_store(url);  // It throws.
    return 0;
}

mqport::store::PostgresNames mqport::store::names_for_postgres_tools(std::string_view url) {
    open_postgres_store(url);  // It throws.
    return {};
}
