find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
# Debian gives cpp-httplib no CMake package, and its header needs the definitions that it was built with.
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib>=0.11.4)

set(console ${PROJECT_SOURCE_DIR}/src/console)
file(GLOB page CONFIGURE_DEPENDS
    ${console}/page/*.html ${console}/page/*.css ${console}/page/*.js ${console}/page/*.svg)
add_custom_command(OUTPUT page_files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page_files.cpp -P ${console}/embed_page.cmake
    DEPENDS ${page} ${console}/embed_page.cmake
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ${console}/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
# All but main(), since the program that writes the man pages needs the commands too.
add_library(mqport_cli OBJECT ${sources} page_files.cpp)
mqport_configure(mqport_cli)
mqport_optimise_lightly(mqport_cli)
target_compile_definitions(mqport_cli PUBLIC MQPORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(mqport_cli PRIVATE
    mqport mqport_admin_headers mqport_comkit_headers mqport_terminal mqport_script
    Boost::headers fmt::fmt-header-only CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib)

# CLI11 and nlohmann/json are slow to compile. One file includes the first, and one batch the second.
set_source_files_properties(command_line.cpp run_command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# httplib.h and the socket headers stay apart from the Windows names. A change to the page compiles only the page.
set_source_files_properties(${console}/http.cpp ${console}/listen_address.cpp page_files.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Optimising CLI11 takes long, and it reads a dozen words.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(mqport_command main.cpp)
mqport_configure(mqport_command)
target_link_libraries(mqport_command PRIVATE mqport_cli)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
    BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libdir_from_bindir)
set_target_properties(mqport_command PROPERTIES
    OUTPUT_NAME mqport
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libdir_from_bindir})
install(TARGETS mqport_command)
install(FILES mqport.service DESTINATION lib/systemd/system)
install(FILES mqport.sysusers DESTINATION lib/sysusers.d RENAME mqport.conf)
install(FILES completion.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME mqport)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "No man pages: writing them needs CMAKE_CROSSCOMPILING_EMULATOR")
else()
    add_subdirectory(man)
endif()
