# mqport_adapt(<target> [<option>...]) compiles one target through mqport-c++ and mqport-cc, with the project's own
# compilers, and links it to mqport::win32. The options are the wrappers', such as --explain.
function(mqport_adapt target)
    # Not target_link_libraries, whose two signatures cannot be mixed on one target.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES mqport::win32)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:mqport::win32>)
    target_compile_options(${target} PRIVATE ${ARGN})
    add_dependencies(${target} mqport::c++ mqport::cc)

    set(languages CXX C)
    set(wrappers mqport::c++ mqport::cc)
    foreach(language wrapper IN ZIP_LISTS languages wrappers)
        get_property(launcher TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER)
        set_property(TARGET ${target} PROPERTY ${language}_COMPILER_LAUNCHER $<TARGET_FILE:${wrapper}> --launch ${launcher})
    endforeach()

    # CMake would pass over Sender.Cpp in silence.
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.[Cc]([Pp][Pp]|[Xx][Xx])$")
    if(sources)
        set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
    endif()
endfunction()
