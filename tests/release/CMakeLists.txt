# What programs built against a release rely on. docs/contributing.md explains the snapshot.

add_executable(release_dispids dispids.cpp)
mqport_configure(release_dispids)
target_compile_options(release_dispids PRIVATE -O0)
target_link_libraries(release_dispids PRIVATE mqport_idl mqport_idl_parser)
add_dependencies(release_dispids idl_declarations)
target_include_directories(release_dispids PRIVATE ${PROJECT_BINARY_DIR}/tests/idl)

set(describe ${CMAKE_CURRENT_SOURCE_DIR}/describe.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}
    $<TARGET_FILE:release_dispids>)
add_custom_target(release_snapshot
    COMMAND ${describe} > ${CMAKE_CURRENT_SOURCE_DIR}/snapshot.txt
    DEPENDS mqport release_dispids
    VERBATIM)

add_test(NAME release_snapshot COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh snapshot ${describe})
add_test(NAME release_exports
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh exports $<TARGET_FILE:mqport>
        $<FILTER:$<TARGET_GENEX_EVAL:mqport,$<TARGET_PROPERTY:mqport,SOURCES>>,INCLUDE,\\.o$>
    COMMAND_EXPAND_LISTS)

# The snapshot is of a 64-bit system, and describe.sh reads what g++ writes.
find_program(MQPORT_GXX g++)
if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR NOT MQPORT_GXX)
    set_tests_properties(release_snapshot PROPERTIES DISABLED ON)
endif()
# A sanitizer adds symbols of its own, and finds nothing in these scripts.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set_tests_properties(release_snapshot release_exports PROPERTIES DISABLED ON)
endif()

# Not position-independent, so that it holds its own copies of the library's vtable and typeinfo.
add_executable(release_namesakes namesakes.cpp)
mqport_configure(release_namesakes)
target_compile_options(release_namesakes PRIVATE -O0 -fno-pie)
target_link_options(release_namesakes PRIVATE -no-pie)
target_link_libraries(release_namesakes PRIVATE mqport)
add_test(NAME release_namesakes COMMAND release_namesakes)
set_tests_properties(release_namesakes PROPERTIES ENVIRONMENT MQPORT_STORE=:memory:)
