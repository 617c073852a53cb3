# The Python package. BUILD/python holds a complete copy, for PYTHONPATH or pip. Nothing here needs Python.

set(tree ${PROJECT_BINARY_DIR}/python)
set(for_pip pyproject.toml build_backend.py)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS mqport/*.py mqport/*.pyi)
file(GLOB idl_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/idl/*.idl)
# This list changes when a module is removed, which no remaining file's time would show.
file(CONFIGURE OUTPUT modules.txt CONTENT "${modules}" @ONLY)

add_custom_command(OUTPUT ${tree}/mqport/_model.py
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${tree}/mqport
    COMMAND ${CMAKE_COMMAND} -E copy_directory mqport ${tree}/mqport
    COMMAND ${CMAKE_COMMAND} -E copy _mqport_pytest.py ${for_pip} ${tree}
    COMMAND ${CMAKE_COMMAND} -E echo $<TARGET_FILE_DIR:mqport> > ${tree}/mqport/library-folder.txt
    COMMAND mqport_idl_generator ${PROJECT_SOURCE_DIR}/idl/mqoa.idl --python ${tree}/mqport
    DEPENDS mqport_idl_generator ${idl_files} ${modules} ${CMAKE_CURRENT_BINARY_DIR}/modules.txt
        _mqport_pytest.py ${for_pip}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the Python package"
    VERBATIM)
add_custom_target(mqport_python_files DEPENDS ${tree}/mqport/_model.py)
add_custom_target(mqport_python ALL)
add_dependencies(mqport_python mqport_python_files mqport)

# pytest finds the fixture through this. The name has no version, so that a later install replaces it.
configure_file(packaging/METADATA.in ${tree}/mqport.dist-info/METADATA @ONLY)
configure_file(packaging/entry_points.txt ${tree}/mqport.dist-info/entry_points.txt COPYONLY)

# Debian's folder for every version of Python 3.
set(site lib/python3/dist-packages)
install(DIRECTORY ${tree}/mqport ${tree}/mqport.dist-info DESTINATION ${site}
    PATTERN __pycache__ EXCLUDE
    PATTERN library-folder.txt EXCLUDE)
install(FILES _mqport_pytest.py DESTINATION ${site})

# Relative, so the tree can be moved.
set(library_folder ${CMAKE_INSTALL_LIBDIR})
if(NOT IS_ABSOLUTE ${library_folder})
    file(RELATIVE_PATH library_folder /${site}/mqport /${library_folder})
endif()
file(CONFIGURE OUTPUT library-folder.txt CONTENT "${library_folder}\n" @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/library-folder.txt DESTINATION ${site}/mqport)

# What `pip install` is given.
set(pip_folder share/mqport/python)
install(FILES ${for_pip} DESTINATION ${pip_folder})
foreach(name mqport mqport.dist-info _mqport_pytest.py)
    file(RELATIVE_PATH original /${pip_folder} /${site}/${name})
    file(CREATE_LINK ${original} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${pip_folder})
endforeach()

install(CODE "
    include([[${CMAKE_CURRENT_SOURCE_DIR}/packaging/show_to_python.cmake]])
    mqport_show_to_python(${site} [[${CMAKE_CURRENT_BINARY_DIR}]])")
