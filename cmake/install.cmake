# What libmqport exports, and what `cmake --install` puts where. The installed tree can be moved.

include(CMakePackageConfigHelpers)

set(export_map ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(mqport PRIVATE LINKER:--version-script=${export_map})
set_property(TARGET mqport APPEND PROPERTY LINK_DEPENDS ${export_map})

# A folder of their own, so that windows.h is seen only by programs that ask for it.
set(header_folder mqport-${PROJECT_VERSION_MAJOR})
install(TARGETS mqport EXPORT mqport INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${header_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_SOURCE_DIR}/shim/include/ ${PROJECT_BINARY_DIR}/include/
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${header_folder}
    # These declare what the library does not export.
    PATTERN activation.hpp EXCLUDE
    PATTERN dispatch.hpp EXCLUDE
    PATTERN error_info.hpp EXCLUDE
    PATTERN event_names.hpp EXCLUDE
    PATTERN handles.hpp EXCLUDE
    PATTERN implements.hpp EXCLUDE
    PATTERN overlapped.hpp EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mqport)
install(EXPORT mqport NAMESPACE mqport:: FILE mqport-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/mqport-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/mqport-config.cmake ${PROJECT_BINARY_DIR}/mqport-config-version.cmake
    DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE includedir_from_libdir)
configure_file(${CMAKE_CURRENT_LIST_DIR}/mqport.pc.in ${PROJECT_BINARY_DIR}/mqport.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mqport.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
