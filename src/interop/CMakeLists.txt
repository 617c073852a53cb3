file(GLOB sources CONFIGURE_DEPENDS *.cpp)
mqport_add_layer(interop SOURCES ${sources} USES mqport_engine mqport_comkit mqport_headers fmt::fmt-header-only)
target_link_libraries(mqport_interop PRIVATE mqport_win32_runtime mqport_platform mqport_store)
