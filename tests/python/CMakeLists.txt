add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
set_tests_properties(python PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
# A sanitized library does not load into a plain interpreter.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT TARGET mqport_command)
    set_tests_properties(python PROPERTIES DISABLED ON)
endif()

add_executable(exchange_peer exchange_peer.cpp)
mqport_configure(exchange_peer)
target_compile_options(exchange_peer PRIVATE -O0)
target_link_libraries(exchange_peer PRIVATE mqport)
