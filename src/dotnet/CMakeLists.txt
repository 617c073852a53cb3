# Mqport.Messaging.dll and its package, in BUILD/dotnet. Nothing else needs them.

set(default OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    set(default AUTO)
endif()
set(MQPORT_BUILD_DOTNET ${default} CACHE STRING
    "Build the .NET package: ON, OFF, or AUTO to go on without it if the .NET SDK is missing or fails")
set_property(CACHE MQPORT_BUILD_DOTNET PROPERTY STRINGS AUTO ON OFF)
if(NOT MQPORT_BUILD_DOTNET)
    return()
endif()
string(TOUPPER ${MQPORT_BUILD_DOTNET} choice)
set(on_failure FATAL_ERROR)
if(choice STREQUAL AUTO)
    set(on_failure NOTICE)
endif()

find_program(MQPORT_DOTNET dotnet HINTS ENV DOTNET_ROOT)
set(sdks "")
if(MQPORT_DOTNET)
    execute_process(COMMAND ${MQPORT_DOTNET} --list-sdks OUTPUT_VARIABLE sdks ERROR_QUIET TIMEOUT 10)
endif()
if(NOT sdks MATCHES "(^|\n)([89]|[1-9][0-9]+)\\.")
    string(REPLACE NOTICE STATUS level ${on_failure})
    message(${level} "The .NET package cannot be built: no .NET SDK of version 8 or later was found.")
    return()
endif()

set(folder ${PROJECT_BINARY_DIR}/dotnet)
set(products ${folder}/Mqport.Messaging.${PROJECT_VERSION}.nupkg ${folder}/Mqport.Messaging.dll)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs *.csproj *.props)
# This list changes when a file is removed, which no remaining file's time would show.
file(CONFIGURE OUTPUT sources.txt CONTENT "${sources}" @ONLY)

add_custom_command(OUTPUT ${products}
    COMMAND ${CMAKE_COMMAND} -Ddotnet=${MQPORT_DOTNET} -Dstrip=${CMAKE_STRIP} -Dversion=${PROJECT_VERSION}
        -Dengine=$<TARGET_SONAME_FILE:mqport> -Dutf16=$<TARGET_FILE:mqport_utf16>
        -Dwork=${CMAKE_CURRENT_BINARY_DIR} -Dfolder=${folder} -Don_failure=${on_failure}
        -Dstrict=$<IF:$<BOOL:${MQPORT_WARNINGS_AS_ERRORS}>,true,false> -P ${CMAKE_CURRENT_SOURCE_DIR}/pack.cmake
    DEPENDS mqport mqport_utf16 pack.cmake ${sources} ${CMAKE_CURRENT_BINARY_DIR}/sources.txt
    COMMENT "Building the .NET package"
    VERBATIM)
add_custom_target(mqport_dotnet ALL DEPENDS ${products})
install(FILES ${products} DESTINATION lib/mqport/dotnet OPTIONAL)
