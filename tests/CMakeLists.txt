find_package(Catch2 REQUIRED)

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
    add_library(mqport_test_main INTERFACE)
    target_link_libraries(mqport_test_main INTERFACE Catch2::Catch2WithMain)
else()
    add_library(mqport_test_main STATIC main.cpp)
    target_compile_options(mqport_test_main PRIVATE -O0)
    target_link_libraries(mqport_test_main PUBLIC Catch2::Catch2)
endif()

# A suite is one program, <name>_tests. Cases that start threads carry the tag [threads].
function(mqport_add_suite name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    add_executable(${name}_tests ${arg_SOURCES})
    mqport_configure(${name}_tests)
    # Whatever MQPORT_UNITY_BUILD says, since Catch2's header takes seconds for each file.
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON)
    # Optimising Catch2's macros takes far longer than running them.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_tests PRIVATE mqport_test_main Threads::Threads ${arg_USES})
    add_test(NAME ${name} COMMAND ${name}_tests)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT MQPORT_STORE=:memory:)
endfunction()

# <name>_fuzzer, which uses the further arguments. It is always declared, so that clang-tidy reads it.
option(MQPORT_FUZZ "Link the fuzz targets to libFuzzer, as tests/fuzz/run does" OFF)
function(mqport_add_fuzzer name)
    add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
    mqport_configure(${name}_fuzzer)
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
    target_link_options(${name}_fuzzer PRIVATE $<$<BOOL:${MQPORT_FUZZ}>:-fsanitize=fuzzer>)
endfunction()

# The kinds of store that outlive a process, as tests/support/fresh_store.hpp names them.
set(mqport_shared_stores sqlite)
if(TARGET PostgreSQL::PostgreSQL)
    list(APPEND mqport_shared_stores postgresql)
    set(mqport_launcher_postgresql ${CMAKE_CURRENT_SOURCE_DIR}/postgres/server.sh around)
endif()

# Runs a suite again on each of those, as the test <name>_<kind>. Further arguments go to the program.
# The sandbox does not hold its clock over PostgreSQL.
function(mqport_run_on_shared_stores name suite)
    foreach(kind IN LISTS mqport_shared_stores)
        add_test(NAME ${name}_${kind} COMMAND ${mqport_launcher_${kind}} $<TARGET_FILE:${suite}_tests> ${ARGN}
            $<$<STREQUAL:${kind},postgresql>:~[held-clock]> COMMAND_EXPAND_LISTS)
        set_tests_properties(${name}_${kind} PROPERTIES
            TIMEOUT 600 ENVIRONMENT "MQPORT_STORE=:memory:;MQPORT_TEST_STORE=${kind}")
    endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
list(REMOVE_ITEM suites ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
