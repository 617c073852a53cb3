add_executable(write_man_pages write_pages.cpp)
mqport_configure(write_man_pages)
target_compile_options(write_man_pages PRIVATE -O0)
target_compile_definitions(write_man_pages PRIVATE MQPORT_DOC_FOLDER="${CMAKE_INSTALL_DOCDIR}")
target_link_libraries(write_man_pages PRIVATE mqport_cli mqport)

set(pages ${PROJECT_BINARY_DIR}/man/man1)
# SOURCE_DATE_EPOCH overrides it, for a reproducible build.
string(TIMESTAMP today %Y-%m-%d UTC)
find_program(MQPORT_GZIP gzip)
if(MQPORT_GZIP)
    set(compress COMMAND ${MQPORT_GZIP} -9nr ${pages})
endif()
add_custom_command(OUTPUT written
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${pages}
    COMMAND write_man_pages ${pages} ${today}
    ${compress}
    COMMAND ${CMAKE_COMMAND} -E touch written
    DEPENDS write_man_pages
    COMMENT "Writing the man pages"
    VERBATIM)
add_custom_target(mqport_man_pages ALL DEPENDS written)
# Optional, so that an install works after building only the command.
install(DIRECTORY ${pages} TYPE MAN OPTIONAL)
