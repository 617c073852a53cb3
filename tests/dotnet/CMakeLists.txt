add_executable(order_client package/order_client.cpp)
mqport_configure(order_client)
target_compile_options(order_client PRIVATE -O0)
target_link_libraries(order_client PRIVATE mqport)

add_test(NAME dotnet COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
add_test(NAME dotnet_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/check.sh ${PROJECT_BINARY_DIR})
add_test(NAME dotnet_optional COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/optional.sh)
set(environment MQPORT_DOTNET_OUTPUT=set:${CMAKE_CURRENT_BINARY_DIR}/artifacts CMAKE=set:${CMAKE_COMMAND})
if(MQPORT_DOTNET)
    cmake_path(GET MQPORT_DOTNET PARENT_PATH sdk_folder)
    list(APPEND environment PATH=path_list_append:${sdk_folder})
endif()
set_tests_properties(dotnet dotnet_package dotnet_optional PROPERTIES
    TIMEOUT 400 SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION "${environment}")
# A sanitized library does not load into a plain runtime.
if(NOT MQPORT_BUILD_DOTNET OR CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR NOT TARGET mqport_command)
    set_tests_properties(dotnet dotnet_package dotnet_optional PROPERTIES DISABLED ON)
endif()
