# The fixture, which other suites use too.
add_library(mqport_lab STATIC value.cpp lab.cpp)
mqport_configure(mqport_lab)
target_compile_options(mqport_lab PRIVATE -O0)
target_include_directories(mqport_lab PRIVATE ..)
target_link_libraries(mqport_lab PUBLIC mqport PRIVATE mqport_test_main)

mqport_add_suite(conformance
    SOURCES
        message_test.cpp sizes_test.cpp timers_test.cpp outcomes_test.cpp reading_test.cpp queues_test.cpp
        management_test.cpp exactly_once_test.cpp automation_test.cpp refusals_test.cpp sandbox_test.cpp
        events_test.cpp query_test.cpp object_body_test.cpp text_test.cpp workers_test.cpp sandbox_object_test.cpp
    USES mqport_lab mqport_comkit_headers)
mqport_run_on_shared_stores(conformance conformance)
