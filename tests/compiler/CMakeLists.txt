mqport_add_suite(compiler SOURCES rewrites_test.cpp files_test.cpp USES mqport_compiler)

# Real compiles, with this build's compilers. A sanitized libmqport needs a sanitized program.
add_test(NAME compiler_commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh $<TARGET_FILE_DIR:mqport_cc>)
set_tests_properties(compiler_commands PROPERTIES TIMEOUT 300
    ENVIRONMENT "MQPORT_CXX=${CMAKE_CXX_COMPILER};MQPORT_CC=${CMAKE_C_COMPILER};MQPORT_STORE=:memory:")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set_tests_properties(compiler_commands PROPERTIES DISABLED ON)
endif()

add_executable(compiler_dialect dialect.txt)
set_source_files_properties(dialect.txt PROPERTIES LANGUAGE CXX)
mqport_adapt(compiler_dialect)
# clang-tidy would read the source as it is.
set_target_properties(compiler_dialect PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(compiler_dialect PRIVATE -O0 -w)
add_test(NAME compiler_dialect COMMAND compiler_dialect)
set_tests_properties(compiler_dialect PROPERTIES ENVIRONMENT MQPORT_STORE=:memory:)
