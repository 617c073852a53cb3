if(NOT TARGET mqport_command)
    return()
endif()
find_package(nlohmann_json 3.9 REQUIRED)

file(GLOB cases CONFIGURE_DEPENDS *_test.cpp)
mqport_add_suite(cli SOURCES shell.cpp ${cases}
    USES mqport mqport_platform mqport_subprocess nlohmann_json::nlohmann_json)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/engine/include)

add_library(pretend_nfs MODULE pretend_nfs.cpp)
mqport_configure(pretend_nfs)
add_dependencies(cli_tests pretend_nfs)
target_compile_definitions(cli_tests PRIVATE
    MQPORT_SAMPLES="${PROJECT_SOURCE_DIR}/samples" PRETEND_NFS="$<TARGET_FILE:pretend_nfs>")

add_executable(remote_client remote_client.c)
mqport_configure(remote_client)
target_link_libraries(remote_client PRIVATE mqport::win32)
add_dependencies(cli_tests remote_client)
target_compile_definitions(cli_tests PRIVATE REMOTE_CLIENT="$<TARGET_FILE:remote_client>")

# The test "cli" is already on SQLite, since a store in memory would end with each command.
list(REMOVE_ITEM mqport_shared_stores sqlite)
mqport_run_on_shared_stores(cli cli ~[storeless])

add_test(NAME cli_completion COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/completion.sh $<TARGET_FILE:mqport_command>)
set_tests_properties(cli_completion PROPERTIES TIMEOUT 120)
if(TARGET mqport_man_pages)
    add_test(NAME cli_man_pages
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man_pages.sh $<TARGET_FILE:mqport_command> ${PROJECT_BINARY_DIR}/man/man1)
    set_tests_properties(cli_man_pages PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77 ENVIRONMENT MQPORT_STORE=:memory:)
endif()
