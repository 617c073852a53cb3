mqport_add_suite(robustness
    SOURCES
        vtable_calls.cpp
        allocation_test.cpp arguments_test.cpp cancellation_test.cpp exit_test.cpp
    USES mqport_lab mqport_idl_parser mqport_failing_allocation)
add_dependencies(robustness_tests idl_declarations)
target_include_directories(robustness_tests PRIVATE ${PROJECT_BINARY_DIR}/tests/idl)
target_compile_definitions(robustness_tests PRIVATE IDL_FILE="${PROJECT_SOURCE_DIR}/idl/mqoa.idl")
mqport_run_on_shared_stores(cancellation robustness [cancellation])
list(REMOVE_ITEM mqport_shared_stores postgresql)
mqport_run_on_shared_stores(robustness robustness [allocation])

# Each of these ends its process.
foreach(moment waiting handling in_handler)
    add_test(NAME exit_${moment} COMMAND robustness_tests [exit_${moment}])
    set_tests_properties(exit_${moment} PROPERTIES TIMEOUT 300 ENVIRONMENT MQPORT_STORE=:memory:)
endforeach()
