foreach(source tour.cpp request_response.c sender.cpp receiver.cpp)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    mqport_configure(${name})
    target_link_libraries(${name} PRIVATE mqport::mqport)
endforeach()

# These are Windows sources, unchanged.
foreach(source import_client.cpp event_sink.cpp completion_port.c poison_messages.cpp)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    mqport_configure(${name})
    target_link_libraries(${name} PRIVATE mqport::win32)
endforeach()
# g++ always warns of an attribute after #import.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_target_properties(import_client PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
endif()

if(NOT MQPORT_BUILD_TESTS)
    return()
endif()
enable_testing()

# Runs a sample, which must print these lines in this order.
function(expect_lines name)
    string(JOIN ".*" lines ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 60 ENVIRONMENT MQPORT_STORE=:memory:
        PASS_REGULAR_EXPRESSION "${lines}" FAIL_REGULAR_EXPRESSION "failed|Sanitizer|runtime error")
endfunction()

expect_lines(tour
    "received \"order 1\": two teas"
    "after 0 s: 30 s left" "after 10 s: 20 s left" "after 20 s: 10 s left" "after 30 s: gone"
    "dead letter: +\"quote\", class 0xC002"
    "acknowledgment: \"quote\", class 0xC002, MaxTimeToReceive INFINITE"
    "Destination: +[^\n]*billing,[^\n]*shipping\n +DestinationQueueInfo: [^\n,]*billing\n"
    "ResponseDestination: +[^\n]*billing,[^\n]*shipping\n"
    "Destination: +[^\n]*billing,[^\n]*shipping\n +DestinationQueueInfo: [^\n,]*shipping\n"
    "11 elements"
    "0 acknowledged: SeqID 0x[0-9A-F]+, SeqNo 1, PrevNo 0"
    "1 acknowledged: SeqID 0x[0-9A-F]+, SeqNo 2, PrevNo 1"
    "2 acknowledged: SeqID 0x[0-9A-F]+, SeqNo 3, PrevNo 2"
    "3 acknowledged: Null")
expect_lines(request_response
    "still queued: the body needs 18 bytes"
    "request \"price of two teas.\", sent to DIRECT=OS:[^\n]*sample_requests\n"
    "response \"two teas cost 5.40\", which carries")
expect_lines(import_client
    "twice gives 0xC00E0005: [^\n]*sample_orders"
    "order 3, priority 3: 3 teas" "order 2, priority 2: 2 teas" "order 1, priority 1: 1 teas")
expect_lines(poison_messages "job 4: done after [4-6] failures" "job 100: poison, after [57] moves")
expect_lines(event_sink "arrived: alarm 1" "arrived: alarm 2")
expect_lines(completion_port "received job [1-4]" "4 jobs came through [^\n]+private[$].sample_jobs")
