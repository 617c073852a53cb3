# The suite links the layers, not the library, to reach the Store interface and SQLite's file system.
find_package(SQLite3 REQUIRED)
add_library(mqport_store_harness STATIC harness.cpp)
mqport_configure(mqport_store_harness)
target_compile_options(mqport_store_harness PRIVATE -O0)
target_include_directories(mqport_store_harness PRIVATE ..)
target_link_libraries(mqport_store_harness PUBLIC mqport_store mqport_platform PRIVATE mqport_test_main)

mqport_add_suite(store
    SOURCES
        contract_test.cpp processes_test.cpp kill_test.cpp faulty_disk.cpp faults_test.cpp
        directory_test.cpp fixture.cpp format_test.cpp waiting_test.cpp log_test.cpp log_faults_test.cpp
        log_processes_test.cpp log_room_test.cpp log_fuzzer.cpp maintenance_test.cpp status_test.cpp
    USES mqport_store_harness SQLite::SQLite3)
target_include_directories(store_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/store ${PROJECT_SOURCE_DIR}/src/engine)
target_link_options(store_tests PRIVATE
    LINKER:--wrap=pread,--wrap=pwrite,--wrap=fsync,--wrap=fdatasync,--wrap=posix_fallocate)
target_compile_definitions(store_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

# Cases tagged [.shared] need a store that outlives a connection, so they run only here.
mqport_run_on_shared_stores(store store "[contract],[shared]")

if(TARGET PostgreSQL::PostgreSQL)
    target_sources(store_tests PRIVATE postgres_server.cpp postgres_test.cpp postgres_crash_test.cpp)
    target_link_libraries(store_tests PRIVATE PostgreSQL::PostgreSQL)
    target_compile_definitions(store_tests PRIVATE SERVER_SCRIPT="${PROJECT_SOURCE_DIR}/tests/postgres/server.sh")
    add_test(NAME postgresql COMMAND store_tests [postgresql])
    set_tests_properties(postgresql PROPERTIES TIMEOUT 600 ENVIRONMENT MQPORT_STORE=:memory:)
endif()

if(MQPORT_BUILD_SAMPLES)
    add_test(NAME sender_and_receiver
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/two_processes.sh $<TARGET_FILE:sender> $<TARGET_FILE:receiver>)
    set_tests_properties(sender_and_receiver PROPERTIES TIMEOUT 120)
endif()

mqport_add_fuzzer(log mqport_store mqport_platform)
target_include_directories(log_fuzzer PRIVATE .. ${PROJECT_SOURCE_DIR}/src/store)
