# The tests compile the clients themselves. This target is never built; it shows them to clang-tidy.
add_library(installed_client OBJECT EXCLUDE_FROM_ALL client/client.c client/client.cpp)
mqport_configure(installed_client)
target_link_libraries(installed_client PRIVATE mqport::mqport)

set(environment MQPORT_STORE=:memory: CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND}
    CMAKE_GENERATOR=${CMAKE_GENERATOR} CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
foreach(form prefix deb python fetch)
    add_test(NAME install_${form}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${form} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_LIBDIR})
    set_tests_properties(install_${form} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
    # A sanitized library does not load into a plain client, and absolute folders would escape the test's prefix.
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize"
            OR IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR} OR IS_ABSOLUTE ${CMAKE_INSTALL_INCLUDEDIR})
        set_tests_properties(install_${form} PROPERTIES DISABLED ON)
    endif()
endforeach()

# Both write the build folder's install manifest.
set_tests_properties(install_prefix install_deb PROPERTIES RESOURCE_LOCK install_manifest)
set_tests_properties(install_fetch PROPERTIES PROCESSORS 2 COST 100)

# This one compiles the whole library again, unoptimised, which clang does faster than g++.
find_program(MQPORT_CLANG clang-16)
find_program(MQPORT_CLANGXX clang++-16)
if(MQPORT_CLANG AND MQPORT_CLANGXX)
    set_tests_properties(install_fetch PROPERTIES
        ENVIRONMENT_MODIFICATION "CC=set:${MQPORT_CLANG};CXX=set:${MQPORT_CLANGXX}")
endif()

find_program(MQPORT_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(NOT MQPORT_DPKG_SHLIBDEPS OR NOT PROJECT_IS_TOP_LEVEL)
    set_tests_properties(install_deb PROPERTIES DISABLED ON)
endif()
