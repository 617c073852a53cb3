if(NOT TARGET mqport_command)
    return()
endif()

set(script_internals mqport_script mqport Boost::headers)

mqport_add_suite(script SOURCES cases_test.cpp limits_test.cpp USES ${script_internals})
target_include_directories(script_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/script)
target_compile_definitions(script_tests PRIVATE MQPORT_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases")

# Always declared, so that clang-tidy reads it, but built only on request.
option(MQPORT_FUZZ "Build parser_fuzzer (needs clang, and -fsanitize=address in CMAKE_CXX_FLAGS)" OFF)
add_executable(parser_fuzzer EXCLUDE_FROM_ALL parser_fuzzer.cpp)
mqport_configure(parser_fuzzer)
target_include_directories(parser_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src/script)
target_link_libraries(parser_fuzzer PRIVATE ${script_internals})
if(MQPORT_FUZZ)
    target_compile_options(mqport_script PRIVATE -O1 -fsanitize=fuzzer-no-link)
    target_link_options(parser_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
