if(NOT TARGET mqport_command)
    return()
endif()

add_test(NAME console_browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:mqport_command>)
# A browser keeps several processes busy.
set_tests_properties(console_browser PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 PROCESSORS 2)
