mqport_add_suite(conformance
    SOURCES
        value.cpp lab.cpp message_test.cpp timers_test.cpp outcomes_test.cpp reading_test.cpp
        queues_test.cpp management_test.cpp exactly_once_test.cpp automation_test.cpp refusals_test.cpp
        sandbox_test.cpp events_test.cpp query_test.cpp object_body_test.cpp
    USES mqport)
set_target_properties(conformance_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 6)
mqport_run_on_shared_stores(conformance conformance)
