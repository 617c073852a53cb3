mqport_add_suite(capi
    SOURCES
        props.cpp destination_test.cpp messages_test.cpp reading_test.cpp asynchronous_test.cpp
        queues_test.cpp management_test.cpp allocation_test.cpp subqueues_test.cpp text_test.cpp
    USES mqport_lab mqport_failing_allocation)
mqport_run_on_shared_stores(capi capi ~[allocation])

file(CONFIGURE OUTPUT security_forms.cpp CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/security_forms.c\"\n")
add_executable(security_narrow security_forms.c)
add_executable(security_wide ${CMAKE_CURRENT_BINARY_DIR}/security_forms.cpp)
target_compile_definitions(security_wide PRIVATE UNICODE _UNICODE)
foreach(name security_narrow security_wide)
    mqport_configure(${name})
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE mqport::win32)
    add_test(NAME capi_${name} COMMAND ${name})
    set_tests_properties(capi_${name} PROPERTIES ENVIRONMENT MQPORT_STORE=:memory:)
endforeach()

# The tables of docs/propids.md. The generator links the layer itself, since the library does not export its tables.
add_executable(propid_page propid_page.cpp)
mqport_configure(propid_page)
target_compile_options(propid_page PRIVATE -O0)
target_compile_definitions(propid_page PRIVATE MQPORT_BUILD_FOLDER="${CMAKE_BINARY_DIR}")
target_include_directories(propid_page PRIVATE ${PROJECT_SOURCE_DIR}/src/capi)
target_link_libraries(propid_page PRIVATE mqport_capi mqport_compiler mqport_idl)
set(propid_files ${PROJECT_SOURCE_DIR}/include/mqport/mq_propids.h ${PROJECT_SOURCE_DIR}/docs/propids.md)
add_test(NAME capi_propid_page COMMAND propid_page check ${propid_files})
add_custom_target(update_propid_page COMMAND propid_page write ${propid_files} VERBATIM)
