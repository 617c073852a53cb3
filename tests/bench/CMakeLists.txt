find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_peers REQUIRED IMPORTED_TARGET hiredis libpq librabbitmq libzmq sqlite3)
pkg_check_modules(bench_sqlite REQUIRED IMPORTED_TARGET sqlite3)
if(NOT MQPORT_BUILD_TESTS)
    add_subdirectory(../support support EXCLUDE_FROM_ALL)
endif()

add_library(bench_common STATIC body.cpp client.cpp measure.cpp two_computers.cpp workers.cpp)
mqport_configure(bench_common)
target_link_libraries(bench_common PUBLIC mqport::mqport mqport_subprocess CLI11::CLI11 fmt::fmt Threads::Threads)

add_executable(bench_compare
    backlog.cpp compare.cpp compare_cases.cpp mqport.cpp plain_file.cpp postgres.cpp rabbitmq.cpp redis.cpp
    sqlite.cpp workloads.cpp zeromq.cpp)
mqport_configure(bench_compare)
target_link_libraries(bench_compare PRIVATE bench_common PkgConfig::bench_peers)

add_executable(bench_growth
    growth.cpp growth_destinations.cpp growth_sizes.cpp growth_stalls.cpp growth_tools.cpp growth_waiting.cpp)
mqport_configure(bench_growth)
target_link_libraries(bench_growth PRIVATE bench_common PkgConfig::bench_sqlite)

add_executable(bench_instructions instructions.cpp)
mqport_configure(bench_instructions)
target_link_libraries(bench_instructions PRIVATE bench_common)

add_executable(bench_from_c dotnet/from_c.c)
mqport_configure(bench_from_c)
target_link_libraries(bench_from_c PRIVATE mqport::mqport)
