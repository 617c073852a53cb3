find_package(SQLite3 3.31 REQUIRED)
# Only its header is used. XXH3, which the log is checksummed with, has been fixed since 0.8.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
mqport_add_layer(store
    SOURCES
        memory_store.cpp open.cpp
        sqlite/bookmark.cpp sqlite/connection.cpp sqlite/database.cpp sqlite/direct_unit.cpp
        sqlite/directory.cpp sqlite/doorbell.cpp sqlite/errors.cpp sqlite/flusher.cpp sqlite/fold_thread.cpp
        sqlite/folding.cpp sqlite/format.cpp sqlite/index.cpp sqlite/lock_file.cpp sqlite/log_file.cpp
        sqlite/log_reader.cpp sqlite/log_record.cpp sqlite/logged_store.cpp sqlite/logged_unit.cpp
        sqlite/maintenance.cpp sqlite/recovery.cpp sqlite/reserve.cpp sqlite/shared_lock.cpp
        sqlite/sqlite_store.cpp sqlite/tables.cpp sqlite/unit_base.cpp sqlite/waiting_line.cpp
        sqlite/wal.cpp
    USES mqport_engine)
target_include_directories(mqport_store PRIVATE .)
target_include_directories(mqport_store SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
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
