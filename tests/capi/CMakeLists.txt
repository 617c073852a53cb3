mqport_add_suite(capi
    SOURCES
        props.cpp destination_test.cpp messages_test.cpp reading_test.cpp asynchronous_test.cpp
        queues_test.cpp management_test.cpp allocation_test.cpp subqueues_test.cpp text_test.cpp
    USES mqport_lab mqport_failing_allocation)
mqport_run_on_shared_stores(capi capi ~[allocation])
