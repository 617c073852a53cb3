find_package(nlohmann_json REQUIRED)
set(MQPORT_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared/reference CACHE PATH
    "Tables of the Windows interfaces and constants to compare with; those tests skip without it")

add_executable(idl_list_declarations list_declarations.cpp)
mqport_configure(idl_list_declarations)
target_compile_options(idl_list_declarations PRIVATE -O0)
target_link_libraries(idl_list_declarations PRIVATE mqport_idl_parser)

file(GLOB idl_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/idl/*.idl)
add_custom_command(OUTPUT declarations.inc
    COMMAND idl_list_declarations ${PROJECT_SOURCE_DIR}/idl/mqoa.idl declarations.inc
    DEPENDS idl_list_declarations ${idl_files}
    VERBATIM)
add_custom_target(idl_declarations DEPENDS declarations.inc)

mqport_add_suite(idl
    SOURCES c_layout.c catch_test.cpp header_test.cpp implements_test.cpp invoke_test.cpp layout_test.cpp
        parser_test.cpp
    USES mqport_idl mqport_idl_parser nlohmann_json::nlohmann_json)
add_dependencies(idl_tests idl_declarations)
target_include_directories(idl_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(idl_tests PRIVATE
    IDL_FILE="${PROJECT_SOURCE_DIR}/idl/mqoa.idl" REFERENCE_DIR="${MQPORT_REFERENCE_DIR}")

# A test of its own, so that ctest's summary shows when it was skipped.
add_test(NAME idl_reference COMMAND idl_tests [reference])
set_tests_properties(idl_reference PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: no reference")
