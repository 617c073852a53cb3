# The test compiles the clients itself. This target is never built; it shows them to clang-tidy.
add_library(installed_client OBJECT EXCLUDE_FROM_ALL client/client.c client/client.cpp)
mqport_configure(installed_client)
target_link_libraries(installed_client PRIVATE mqport::mqport)

add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
set(environment MQPORT_STORE=:memory: CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
set_tests_properties(install PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")

# A sanitized library does not load into a plain client, and absolute folders would escape the test's prefix.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize"
        OR IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR} OR IS_ABSOLUTE ${CMAKE_INSTALL_INCLUDEDIR})
    set_tests_properties(install PROPERTIES DISABLED ON)
endif()
