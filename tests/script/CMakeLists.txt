if(NOT TARGET mqport_command)
    return()
endif()

set(script_internals mqport_script mqport Boost::headers)

mqport_add_suite(script SOURCES cases_test.cpp limits_test.cpp USES ${script_internals})
target_include_directories(script_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/script)
target_compile_definitions(script_tests PRIVATE MQPORT_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

mqport_add_fuzzer(parser ${script_internals})
target_include_directories(parser_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src/script)
