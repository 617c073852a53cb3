# mqport::win32: headers and compiler flags for unchanged Windows sources. The code they call is in libmqport.

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
mqport_add_layer(win32_runtime SOURCES ${sources} USES mqport_shim)
target_include_directories(mqport_win32_runtime PRIVATE ../src)
target_link_libraries(mqport_win32_runtime PRIVATE Boost::headers)

set(generated_folder ${PROJECT_BINARY_DIR}/win32/include)

function(mqport_forward_header name target)
    file(CONFIGURE OUTPUT ${generated_folder}/${name} CONTENT "#include <${target}>\n")
endfunction()

mqport_forward_header(mqoa.dll mqport/import.hpp)
mqport_forward_header(mqoa.tlb mqport/import.hpp)
mqport_forward_header(initguid.h guiddef.h)
mqport_forward_header(atlbase.h atlcomcli.h)

# Windows ignores the case of a file's name. Where this system does too, a variant would include itself.
if(NOT EXISTS ${generated_folder}/MqOa.DlL)
    foreach(name AtlBase.h AtlComCli.h ComDef.h ComIP.h ComUtil.h GuidDef.h InitGuid.h MQ.h MqOa.dll MQOA.tlb MqOai.h
            OAIdl.h ObjBase.h ObjIdl.h OCIdl.h Ole2.h OleAuto.h PropIdl.h TChar.h Transact.h Unknwn.h WinBase.h
            Windows.h WinError.h WTypes.h)
        string(TOLOWER ${name} lower)
        string(TOUPPER ${name} upper)
        string(REGEX MATCH "^(.)(.*)\\.(.*)$" _ ${lower})
        set(extension ${CMAKE_MATCH_3})
        string(TOUPPER ${CMAKE_MATCH_1} initial)
        foreach(spelling ${name} ${lower} ${upper} ${initial}${CMAKE_MATCH_2})
            cmake_path(GET spelling STEM stem)
            string(TOUPPER ${extension} upper_extension)
            foreach(variant ${stem}.${extension} ${stem}.${upper_extension})
                if(NOT variant STREQUAL lower)
                    mqport_forward_header(${variant} ${lower})
                endif()
            endforeach()
        endforeach()
    endforeach()
endif()

# Flags that g++ and clang both take, so that pkg-config can give them too. docs/porting.md has the reasons.
set(flags -Wno-deprecated -Wno-narrowing -Wno-unknown-pragmas -fno-sanitize=vptr)
list(JOIN flags " " text)
set(mqport_win32_flags "-include mqport/crt.h ${text} -Wno-extra-tokens" PARENT_SCOPE)

add_library(mqport_win32 INTERFACE)
add_library(mqport::win32 ALIAS mqport_win32)
set_target_properties(mqport_win32 PROPERTIES EXPORT_NAME win32)
target_link_libraries(mqport_win32 INTERFACE mqport)
target_include_directories(mqport_win32 INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${generated_folder}>")
target_compile_options(mqport_win32 INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:-include mqport/crt.h ${text}>"
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>:-fdeclspec;-Wno-extra-tokens>")
