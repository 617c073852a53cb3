cmake_minimum_required(VERSION 3.25)
project(mqport VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Microsoft Message Queuing's programming model, off Windows")

option(MQPORT_BUILD_TESTS "Build the tests (needs Catch2)" OFF)
option(MQPORT_BUILD_COMMAND "Build the mqport command (needs CLI11, nlohmann/json, cpp-httplib and ICU)" ${PROJECT_IS_TOP_LEVEL})
option(MQPORT_BUILD_SAMPLES "Build the samples" ${PROJECT_IS_TOP_LEVEL})
option(MQPORT_BUILD_BENCHMARKS "Build the benchmarks, which are run by hand" OFF)
option(MQPORT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/targets.cmake)

find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(mqport SHARED)
add_library(mqport::mqport ALIAS mqport)
set_target_properties(mqport PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_compile_features(mqport PUBLIC cxx_std_20)

# The include path of a program that uses mqport.
add_library(mqport_headers INTERFACE)
target_include_directories(mqport_headers INTERFACE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/shim/include ${PROJECT_BINARY_DIR}/include)
target_link_libraries(mqport PUBLIC $<BUILD_INTERFACE:mqport_headers>)

add_subdirectory(shim)
add_subdirectory(shim/win32)
add_subdirectory(src/comkit)
add_subdirectory(idl)
add_subdirectory(src/platform)
add_subdirectory(src/engine)
add_subdirectory(src/store)
add_subdirectory(src/transfer)
add_subdirectory(src/interop)
add_subdirectory(src/com)
add_subdirectory(src/admin)
add_subdirectory(src/capi)
add_subdirectory(src/testing)

include(cmake/install.cmake)
add_subdirectory(src/compiler)

if(MQPORT_BUILD_COMMAND)
    add_subdirectory(src/script)
    add_subdirectory(src/cli)
endif()
if(MQPORT_BUILD_SAMPLES)
    add_subdirectory(samples)
endif()
if(MQPORT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(MQPORT_BUILD_BENCHMARKS)
    add_subdirectory(tests/bench)
endif()
