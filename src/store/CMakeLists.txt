find_package(SQLite3 3.31 REQUIRED)
mqport_add_layer(store
    SOURCES
        memory_store.cpp open.cpp
        sqlite/connection.cpp sqlite/database.cpp sqlite/doorbell.cpp sqlite/flusher.cpp sqlite/format.cpp
        sqlite/sqlite_store.cpp sqlite/tables.cpp
    USES mqport_engine)
target_include_directories(mqport_store PRIVATE .)
target_link_libraries(mqport_store PRIVATE mqport_platform SQLite::SQLite3 fmt::fmt-header-only)
