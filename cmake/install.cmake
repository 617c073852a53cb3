# What libmqport exports, and what `cmake --install` puts where. The installed tree can be moved.

include(CMakePackageConfigHelpers)

set(export_map ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(mqport PRIVATE LINKER:--version-script=${export_map} LINKER:--no-undefined-version)
# The library uses its own definitions, whatever names a program defines. So it must export no variable that changes,
# since a program may hold a copy of one. A copy of a vtable or a typeinfo is harmless: types are compared by name.
target_link_options(mqport PRIVATE LINKER:-Bsymbolic)
set_property(TARGET mqport APPEND PROPERTY LINK_DEPENDS ${export_map})

# A folder of their own, so that windows.h is seen only by programs that ask for it.
set(header_folder mqport-${PROJECT_VERSION_MAJOR})
install(TARGETS mqport EXPORT mqport INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${header_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_SOURCE_DIR}/shim/include/ ${PROJECT_BINARY_DIR}/include/
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${header_folder}
    # These declare what the library does not export.
    PATTERN handles.hpp EXCLUDE
    PATTERN overlapped.hpp EXCLUDE)

# What mqport::win32 adds is in another, so that mqport::mqport cannot see it.
set(win32_header_folder ${header_folder}-win32)
install(TARGETS mqport_win32 EXPORT mqport INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${win32_header_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/shim/win32/include/ ${PROJECT_BINARY_DIR}/win32/include/
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${win32_header_folder})

# -lmqoa and -lmqrt, the names that a Windows build links.
foreach(name mqoa mqrt)
    set(alias ${PROJECT_BINARY_DIR}/${CMAKE_SHARED_LIBRARY_PREFIX}${name}${CMAKE_SHARED_LIBRARY_SUFFIX})
    file(CREATE_LINK ${CMAKE_SHARED_LIBRARY_PREFIX}mqport${CMAKE_SHARED_LIBRARY_SUFFIX} ${alias} SYMBOLIC)
    install(FILES ${alias} TYPE LIB)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mqport)
install(EXPORT mqport NAMESPACE mqport:: FILE mqport-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/mqport-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/mqport-config.cmake ${PROJECT_BINARY_DIR}/mqport-config-version.cmake
    DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE includedir_from_libdir)
foreach(name mqport mqport-win32)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${name}.pc.in ${PROJECT_BINARY_DIR}/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# A project that includes this one keeps its documentation and CPack to itself.
if(PROJECT_IS_TOP_LEVEL)
    # As they lie in the checkout, so that their links hold.
    install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/samples TYPE DOC USE_SOURCE_PERMISSIONS
        REGEX "/samples/(run|CMakeLists\\.txt)$" EXCLUDE)

    # `cpack` in the build folder makes a .deb.
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The mqport developers")
    set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, the mqport command, the Python package and the manual.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # Lets dpkg-shlibdeps find this package for programs that use it, and runs ldconfig.
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3 (>= 3.9)")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/src/python/packaging/prerm)
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
    include(CPack)
endif()
