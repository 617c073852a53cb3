find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mqport_command ${sources})
mqport_configure(mqport_command)
target_compile_definitions(mqport_command PRIVATE MQPORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(mqport_command PRIVATE
    mqport mqport_admin_headers mqport_comkit_headers mqport_console mqport_script
    Boost::headers fmt::fmt-header-only CLI11::CLI11 nlohmann_json::nlohmann_json)

# CLI11 and nlohmann/json are slow to compile. One file includes the first, and one batch the second.
set_source_files_properties(command_line.cpp run_command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Optimising CLI11 takes long, and it reads a dozen words.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libdir_from_bindir)
set_target_properties(mqport_command PROPERTIES
    OUTPUT_NAME mqport
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libdir_from_bindir})
install(TARGETS mqport_command)
install(FILES mqport.service DESTINATION lib/systemd/system)
install(FILES mqport.sysusers DESTINATION lib/sysusers.d RENAME mqport.conf)
