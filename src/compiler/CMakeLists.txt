# mqport-c++ and mqport-cc. They use only the standard library and POSIX, so every build of mqport has them.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(mqport_compiler STATIC ${sources})
mqport_configure(mqport_compiler)
target_include_directories(mqport_compiler INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# Optimising takes longer than it could ever save beside a compiler.
target_compile_options(mqport_compiler PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Og>)

# Both lists give the library's folder and then the headers'. The installed one is relative, so the tree can be moved.
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
target_compile_definitions(mqport_compiler PRIVATE
    MQPORT_INSTALLED_FOLDERS="${libraries}:${headers}/${win32_header_folder}:${headers}/${header_folder}"
    MQPORT_WIN32_FLAGS="${mqport_win32_flags}")

foreach(name c++ cc)
    set(target mqport_${name})
    add_executable(${target} main.cpp)
    add_executable(mqport::${name} ALIAS ${target})
    mqport_configure(${target})
    target_compile_definitions(${target} PRIVATE MQPORT_IS_CPP_DRIVER=$<STREQUAL:${name},c++>)
    target_link_libraries(${target} PRIVATE mqport_compiler)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME mqport-${name} EXPORT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    install(TARGETS ${target} EXPORT mqport)
endforeach()

file(GENERATE OUTPUT $<TARGET_FILE_DIR:mqport_cc>/mqport-compiler-folders.txt CONTENT
    "$<TARGET_FILE_DIR:mqport>\n$<JOIN:$<TARGET_PROPERTY:mqport_win32,INTERFACE_INCLUDE_DIRECTORIES>,\n>\n")

include(adapt.cmake)
install(FILES adapt.cmake DESTINATION ${package_folder} RENAME mqport-adapt.cmake)
