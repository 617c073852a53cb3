find_package(SQLite3 3.31 REQUIRED)
mqport_add_layer(store
    SOURCES
        memory_store.cpp open.cpp
        sqlite/connection.cpp sqlite/database.cpp sqlite/doorbell.cpp sqlite/flusher.cpp sqlite/format.cpp
        sqlite/sqlite_store.cpp sqlite/tables.cpp
    USES mqport_engine)
target_include_directories(mqport_store PRIVATE .)
target_link_libraries(mqport_store PRIVATE mqport_platform SQLite::SQLite3 fmt::fmt-header-only)

# libpq 14 brought pipelines. -DCMAKE_DISABLE_FIND_PACKAGE_PostgreSQL=ON builds without it.
find_package(PostgreSQL 14 GLOBAL)
if(PostgreSQL_FOUND)
    target_sources(mqport_store PRIVATE
        postgres/address.cpp postgres/connection.cpp postgres/listener.cpp postgres/pool.cpp
        postgres/postgres_store.cpp postgres/presence.cpp postgres/schema.cpp postgres/unit.cpp)
    target_link_libraries(mqport_store PRIVATE PostgreSQL::PostgreSQL)
else()
    target_sources(mqport_store PRIVATE postgres/missing.cpp)
endif()
