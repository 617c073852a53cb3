# The manual's examples, run against an install. A sanitized library does not load into a plain client.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT TARGET mqport_command OR CMAKE_CXX_FLAGS MATCHES "-fsanitize"
        OR IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR} OR IS_ABSOLUTE ${CMAKE_INSTALL_INCLUDEDIR})
    return()
endif()

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME manual_clean COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
add_test(NAME manual_install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(manual_clean manual_install PROPERTIES FIXTURES_SETUP manual_prefix)
set_tests_properties(manual_install PROPERTIES
    DEPENDS manual_clean RESOURCE_LOCK install_manifest ENVIRONMENT_MODIFICATION DESTDIR=unset:)

file(GLOB pages CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/samples/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(python_page ${PROJECT_SOURCE_DIR}/docs/python.md)
list(REMOVE_ITEM pages ${python_page})
add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${prefix} ${pages})
add_test(NAME manual_python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python.sh ${prefix} ${python_page})
add_test(NAME manual_self_check COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self_check.sh ${prefix})
set_tests_properties(manual manual_python manual_self_check PROPERTIES
    FIXTURES_REQUIRED manual_prefix TIMEOUT 600 SKIP_RETURN_CODE 77)
set_tests_properties(manual PROPERTIES COST 50)
