if(NOT TARGET mqport_command)
    return()
endif()
find_package(nlohmann_json 3.9 REQUIRED)

mqport_add_suite(network
    SOURCES
        sockets.cpp station.cpp scripted_peer.cpp packets_test.cpp session_test.cpp peer_test.cpp
        dialling_test.cpp restore_test.cpp server_test.cpp survival_test.cpp session_fuzzer.cpp
    USES mqport_store_harness mqport_tcp mqport_subprocess nlohmann_json::nlohmann_json)
target_link_options(network_tests PRIVATE LINKER:--wrap=getaddrinfo)
target_compile_definitions(network_tests PRIVATE REFERENCE_DIR="${MQPORT_REFERENCE_DIR}"
    SEND_AND_WATCH="${CMAKE_CURRENT_SOURCE_DIR}/send_and_watch.vbs")

# Cases tagged [.served] start servers, on each kind of store that outlives a process.
mqport_run_on_shared_stores(network network "[served]")
add_test(NAME network_reference COMMAND network_tests [reference])
set_tests_properties(network_reference PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: no reference")
add_test(NAME two_computers COMMAND ${PROJECT_SOURCE_DIR}/samples/two_computers.sh $<TARGET_FILE:mqport_command>)
set_tests_properties(two_computers PROPERTIES TIMEOUT 120
    PASS_REGULAR_EXPRESSION "No mqport serve is running.*beta received: two teas.*EodFirstNonAck")

mqport_add_fuzzer(session mqport_transfer mqport_store)
