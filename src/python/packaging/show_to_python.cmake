# Run by `cmake --install`, since only then is the prefix known.

cmake_policy(VERSION 3.25)

# If the system's Python searches a folder of this prefix, such as /usr/local/lib/python3.11/dist-packages,
# puts a .pth file there that leads to `site`.
function(mqport_show_to_python site scratch)
    cmake_path(SET prefix NORMALIZE "${CMAKE_INSTALL_PREFIX}/")
    find_program(python python3 HINTS /usr/bin NO_CACHE)
    set(searched "")
    if(python)
        execute_process(OUTPUT_VARIABLE searched OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND ${python} -I -c
            "import site; print(*site.getsitepackages(), site.getusersitepackages(), sep=';')")
    endif()
    if("${prefix}${site}" IN_LIST searched)
        return()
    endif()

    foreach(folder IN LISTS searched)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${prefix}" OUTPUT_VARIABLE within_prefix)
        if(within_prefix MATCHES "^lib[^/]*/")
            file(RELATIVE_PATH way "${folder}" "${prefix}${site}")
            file(WRITE "${scratch}/mqport.pth" "${way}\n")
            file(INSTALL "${scratch}/mqport.pth" DESTINATION "${folder}")
            file(REMOVE "${scratch}/mqport.pth") # It may be root's, and the next install another user's.
            return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
        endif()
    endforeach()
    message(STATUS "To import mqport in Python, add to PYTHONPATH: ${prefix}${site}")
endfunction()
