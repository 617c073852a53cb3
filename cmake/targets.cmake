# How every target of the project is compiled.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of a file's compile time goes on headers, so a target's files are compiled as one.
option(MQPORT_UNITY_BUILD "Compile each target's files as one" ON)

function(mqport_configure target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion)
    set_target_properties(${target} PROPERTIES
        COMPILE_WARNING_AS_ERROR ${MQPORT_WARNINGS_AS_ERRORS}
        UNITY_BUILD ${MQPORT_UNITY_BUILD}
        UNITY_BUILD_BATCH_SIZE 0)
    # A C program must bring in the C++ half of the runtime that a sanitized library needs.
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    endif()
endfunction()

# For code whose time goes on calls to the library. Full optimisation would only lengthen the build.
function(mqport_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# One layer of libmqport: the target mqport_<name>. Other layers see only its include/ folder,
# and only if they list it under USES.
function(mqport_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
    set(target mqport_${name})
    add_library(${target} STATIC ${arg_SOURCES})
    mqport_configure(${target})
    set_target_properties(${target} PROPERTIES
        POSITION_INDEPENDENT_CODE ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_link_libraries(${target} PUBLIC ${arg_USES})
    target_sources(mqport PRIVATE $<TARGET_OBJECTS:${target}>)
    target_link_libraries(mqport PRIVATE $<BUILD_INTERFACE:${target}>)
endfunction()
