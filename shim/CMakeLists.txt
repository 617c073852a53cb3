file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
mqport_add_layer(shim SOURCES ${sources})
target_link_libraries(mqport_shim PRIVATE Boost::headers fmt::fmt-header-only Threads::Threads)
