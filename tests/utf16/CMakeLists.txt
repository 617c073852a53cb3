# Two clients in one process, each linked with its own library.
add_library(utf16_wide_client SHARED wide_client.c)
target_link_libraries(utf16_wide_client PRIVATE mqport)
add_library(utf16_client SHARED client.c)
target_link_libraries(utf16_client PRIVATE mqport_utf16 utf16_wide_client Threads::Threads)
mqport_configure(utf16_wide_client)
mqport_configure(utf16_client)

function(mqport_add_utf16_host name)
    add_executable(${name} host.c)
    mqport_configure(${name})
    target_link_options(${name} PRIVATE LINKER:--no-as-needed)
    target_link_libraries(${name} PRIVATE ${ARGN} ${CMAKE_DL_LIBS})
    add_dependencies(${name} utf16_client)
endfunction()

function(mqport_add_utf16_test name host)
    add_test(NAME ${name} COMMAND ${host} ${ARGN} $<TARGET_FILE:utf16_client>)
    set_tests_properties(${name} PROPERTIES TIMEOUT 60 ENVIRONMENT MQPORT_STORE=:memory:)
endfunction()

mqport_add_utf16_host(utf16_host)
mqport_add_utf16_host(utf16_host_linked_first mqport_utf16 mqport)
# By file, since CMake would put the target after the one that depends on it.
mqport_add_utf16_host(utf16_host_linked_last $<TARGET_FILE:mqport> mqport_utf16)
mqport_add_utf16_test(utf16_loaded_first utf16_host ${PROJECT_BINARY_DIR}/mqrt.so)
mqport_add_utf16_test(utf16_loaded_last utf16_host $<TARGET_FILE:mqport> ${PROJECT_BINARY_DIR}/Mqrt.dll.so)
mqport_add_utf16_test(utf16_linked_first utf16_host_linked_first)
mqport_add_utf16_test(utf16_linked_last utf16_host_linked_last)

add_test(NAME utf16_exports
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh $<TARGET_FILE:mqport> $<TARGET_FILE:mqport_utf16>)
