add_executable(tour tour.cpp)
mqport_configure(tour)
target_link_libraries(tour PRIVATE mqport::mqport)

if(MQPORT_BUILD_TESTS)
    enable_testing()
    string(JOIN ".*" key_lines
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
    add_test(NAME tour COMMAND tour)
    set_tests_properties(tour PROPERTIES TIMEOUT 60 PASS_REGULAR_EXPRESSION "${key_lines}"
        FAIL_REGULAR_EXPRESSION "failed|Sanitizer|runtime error")
endif()
