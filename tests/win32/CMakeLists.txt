function(add_forms name)
    add_executable(${name} main.c raw_forms.cpp import_forms.cpp atl_forms.cpp)
    mqport_configure(${name})
    # The files include different things. They also convert numbers as freely as Windows code does.
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF C_STANDARD 99 C_EXTENSIONS OFF)
    target_compile_options(${name} PRIVATE -O0 -Wno-conversion)
    target_link_libraries(${name} PRIVATE mqport::win32)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:${name}>)
endfunction()

add_forms(win32_forms)

# clang has properties of its own, so the sanitizers would otherwise never see the proxies.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    add_forms(win32_proxy_forms)
    target_compile_definitions(win32_proxy_forms PRIVATE MQPORT_PROPERTY_PROXIES)
endif()

function(add_refusals table)
    add_test(NAME win32_${table} COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refused.sh ${CMAKE_CURRENT_SOURCE_DIR}/${table}.txt
            ${CMAKE_CXX_COMPILER} -include mqport/crt.h
            "-I$<JOIN:$<TARGET_PROPERTY:win32_forms,INCLUDE_DIRECTORIES>,;-I>" ${ARGN})
endfunction()

# The warnings are those that docs/porting.md recommends.
set(warnings -Wall -Wextra -Wsign-conversion -Werror)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_refusals(refused -ferror-limit=0)
    add_refusals(hazards ${warnings} -Wcast-align)
else()
    add_refusals(refused)
    add_refusals(hazards ${warnings} -Wcast-align=strict)
endif()
