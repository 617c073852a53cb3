add_executable(bench_depth depth.cpp)
mqport_configure(bench_depth)
target_include_directories(bench_depth PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_depth PRIVATE mqport::mqport)
