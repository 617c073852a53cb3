add_library(mqport_idl_parser STATIC generator/lexer.cpp generator/model.cpp generator/parser.cpp)
target_include_directories(mqport_idl_parser INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(mqport_idl_generator
    generator/main.cpp generator/write_constants.cpp generator/write_dispatch.cpp generator/write_import.cpp
    generator/write_interfaces.cpp generator/write_python.cpp generator/write_type_library.cpp
    generator/write_versions.cpp)
target_link_libraries(mqport_idl_generator PRIVATE mqport_idl_parser)
foreach(target mqport_idl_parser mqport_idl_generator)
    mqport_configure(${target})
    # Most of the build waits for the generator, and it runs once.
    target_compile_options(${target} PRIVATE -O0)
endforeach()

set(public_folder ${PROJECT_BINARY_DIR}/include)
set(win32_folder ${PROJECT_BINARY_DIR}/win32/include)
set(private_folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated
    ${public_folder}/mqoai.h
    ${public_folder}/mqport/mq_constants.h
    ${public_folder}/mqport/mq_errors.h
    ${win32_folder}/mqport/import.hpp
    ${private_folder}/idl/dispatch_tables.hpp
    ${private_folder}/idl/type_library.hpp
    ${private_folder}/idl/version_classes.inc
    ${private_folder}/idl/version_overloads.inc
    ${private_folder}/dispatch_tables.cpp
    ${private_folder}/result_names.inc)
file(GLOB idl_files CONFIGURE_DEPENDS *.idl)
add_custom_command(OUTPUT ${generated}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${public_folder}/mqport ${win32_folder}/mqport ${private_folder}/idl
    COMMAND mqport_idl_generator ${CMAKE_CURRENT_SOURCE_DIR}/mqoa.idl ${public_folder} ${win32_folder} ${private_folder}
    DEPENDS mqport_idl_generator ${idl_files}
    COMMENT "Generating mqoai.h, the #import wrappers and the dispatch tables"
    VERBATIM)
add_custom_target(mqport_generated DEPENDS ${generated})
add_dependencies(mqport_headers mqport_generated)

mqport_add_layer(idl
    SOURCES hresult.cpp ${private_folder}/dispatch_tables.cpp
    USES mqport_headers mqport_comkit)
target_include_directories(mqport_idl PUBLIC ${private_folder})
