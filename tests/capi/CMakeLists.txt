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
