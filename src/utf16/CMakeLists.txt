# libmqrt.dll.so, which is what .NET looks for on [DllImport("mqrt.dll")].
add_library(mqport_utf16 SHARED forwarders.cpp)
mqport_configure(mqport_utf16)
target_include_directories(mqport_utf16 PRIVATE ${PROJECT_SOURCE_DIR}/src/capi/include)
target_link_libraries(mqport_utf16 PRIVATE mqport Boost::headers)

set(export_map ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# It is never unloaded, since that would take libmqport from under its own threads.
target_link_options(mqport_utf16 PRIVATE
    LINKER:--version-script=${export_map} LINKER:--no-undefined-version LINKER:-z,nodelete)
set_target_properties(mqport_utf16 PROPERTIES
    OUTPUT_NAME mqrt.dll
    SOVERSION 0
    CXX_VISIBILITY_PRESET default
    LINK_DEPENDS ${export_map}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH $ORIGIN
    LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:mqport>)
install(TARGETS mqport_utf16)

# For "mqrt" and "Mqrt.dll". .NET tries mqrt.so before libmqrt.so, whose text has four bytes.
foreach(name mqrt.so Mqrt.dll.so)
    file(CREATE_LINK libmqrt.dll.so.0 ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/${name} TYPE LIB)
endforeach()
