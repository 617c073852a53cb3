file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
mqport_add_layer(shim SOURCES ${sources} USES mqport_comkit_headers)
target_link_libraries(mqport_shim PRIVATE mqport_platform Boost::headers fmt::fmt-header-only Threads::Threads)

# A thread's error information is released by library code when the thread ends, which may be after dlclose.
if(NOT APPLE)
    target_link_options(mqport PRIVATE LINKER:-z,nodelete)
endif()
