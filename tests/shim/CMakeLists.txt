# Linked to the layer rather than to libmqport, so that the suite can supply its own built-in classes.
mqport_add_suite(shim
    SOURCES activation_test.cpp bstr_test.cpp change_type_test.cpp comdef_test.cpp date_test.cpp
            error_info_test.cpp headers_test.cpp kernel_test.cpp safearray_test.cpp variant_test.cpp
    USES mqport_comkit Boost::headers fmt::fmt-header-only)
target_compile_options(shim_tests PRIVATE -Wpedantic)

add_executable(shim_c_client c_client.c)
mqport_configure(shim_c_client)
set_target_properties(shim_c_client PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(shim_c_client PRIVATE -Wpedantic)
target_link_libraries(shim_c_client PRIVATE mqport)
add_test(NAME shim_c_client COMMAND shim_c_client)
