file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
mqport_add_layer(engine SOURCES ${sources} USES Boost::headers Threads::Threads)
target_include_directories(mqport_engine PRIVATE .)
target_link_libraries(mqport_engine PRIVATE mqport_platform fmt::fmt-header-only)

# The engine is compiled as one file, in which g++ would stop inlining before it reached the hot path.
target_compile_options(mqport_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=80>)
