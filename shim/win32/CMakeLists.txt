# mqport::win32: headers and compiler flags for unchanged Windows sources. The code they call is in libmqport.

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
mqport_add_layer(win32_runtime SOURCES ${sources} USES mqport_shim)
target_include_directories(mqport_win32_runtime PRIVATE ../src)
target_link_libraries(mqport_win32_runtime PRIVATE mqport_platform Boost::headers)

set(generated_folder ${PROJECT_BINARY_DIR}/win32/include)

file(GLOB headers CONFIGURE_DEPENDS include/*.h ../include/*.h)
list(TRANSFORM headers REPLACE ".*/" "")
# An earlier configuration may have written one that is now a file, and would install it over that.
list(TRANSFORM headers PREPEND ${generated_folder}/ OUTPUT_VARIABLE outdated)
file(REMOVE ${outdated})
list(APPEND headers mq.h mqoai.h)

# Writes each of the headers in ARGN that is not a file of ours already.
function(mqport_write_headers content)
    foreach(name ${ARGN})
        if(NOT name IN_LIST headers)
            file(CONFIGURE OUTPUT ${generated_folder}/${name} CONTENT "${content}\n" @ONLY)
            list(APPEND headers ${name})
        endif()
    endforeach()
    set(headers ${headers} PARENT_SCOPE)
endfunction()

# A header of the same name later on the path, such as unixODBC's sql.h, is used instead.
function(mqport_refuse_headers subject)
    list(TRANSFORM ARGN APPEND .h)
    mqport_write_headers("#pragma GCC system_header
#if __has_include_next(<@name@>)
#include_next <@name@>
#else
#error \"@name@: mqport has no ${subject}\"
#endif" ${ARGN})
    set(headers ${headers} PARENT_SCOPE)
endfunction()

mqport_write_headers("#include <mqport/import.hpp>" mqoa.dll mqoa.tlb)
mqport_write_headers("#include <guiddef.h>" initguid.h)
mqport_write_headers("#include <transact.h>" txcoord.h txdtc.h)
mqport_write_headers("#include <atlbase.h>" atlcore.h)
mqport_write_headers("#include <atldef.h>" atlexcept.h atltrace.h)
mqport_write_headers("#include <atlstr.h>" atlsimpstr.h cstringt.h)
mqport_write_headers("#include <windows.h>" winuser.h)
foreach(bytes 1 2 4 8)
    mqport_write_headers("#pragma GCC system_header\n#pragma pack(push, ${bytes})" pshpack${bytes}.h)
endforeach()
mqport_write_headers("#pragma GCC system_header\n#pragma pack(pop)" poppack.h)

mqport_refuse_headers("MFC. CString is in atlstr.h"
    afx afxcmn afxcoll afxcontrolbars afxcview afxdao afxdb afxdialogex afxdisp afxdlgs afxdtctl afxext afxhtml
    afxinet afxmt afxodlgs afxole afxpriv afxres afxrich afxsock afxstr afxtempl afxwin afxwinappex)
mqport_refuse_headers("windows, controls or GDI"
    atlapp atlctl atlhost atlimage atlwin commctrl commdlg gdiplus prsht richedit uxtheme windowsx wingdi)
mqport_refuse_headers("such part of ATL. See docs/atl.md"
    atldbcli atlpath atlrx atlsecurity atlutil)
mqport_refuse_headers("registry. Keep settings in an .ini file or the environment" statreg winreg)
mqport_refuse_headers("ODBC. Install unixODBC's headers" odbcinst odbcss sql sqlext sqltypes sqlucode)

# Windows ignores the case of a file's name. Where this system does too, a variant would include itself.
if(NOT EXISTS ${generated_folder}/MqOa.DlL)
    set(mixed AccCtrl AclAPI AclApi AfxWin AtlBase ATLBase AtlColl AtlCom ATLCom AtlComCli ATLComCli ATLComTime AtlConv
        ATLConv AtlDef AtlExcept AtlFile AtlSafe ATLSafe AtlStr ATLStr AtlSync AtlTime AtlTrace ComDef ComIP CommCtrl
        ComUtil ConIO CrtDbg GuidDef InitGuid MMSystem MqOa MqOai MQOai OAIdl ObjBase ObjIdl OCIdl OleAuto OleCtl
        PopPack PropIdl PshPack1 PshPack2 PshPack4 PshPack8
        SDKDDKVer SdkDdkVer ShellAPI ShellApi ShlObj ShlWAPI StrSafe TChar TxCoord TxDtc WinBase WinCon
        WinDef WindowsX WinError WinGDI WinNls WinNT WinReg WinSDKVer WinSock WinSock2 WinSvc WinUser WTypes
        XOleHlp)
    foreach(lower ${headers})
        string(REGEX MATCH "^(.)(.*)\\.(.*)$" _ ${lower})
        set(stem ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
        set(extension ${CMAKE_MATCH_3})
        string(TOUPPER ${CMAKE_MATCH_1} initial)
        string(TOUPPER ${stem} upper)
        string(TOUPPER ${extension} upper_extension)
        set(spellings ${stem} ${upper} ${initial}${CMAKE_MATCH_2})
        foreach(spelling ${mixed})
            string(TOLOWER ${spelling} lowered)
            if(lowered STREQUAL stem)
                list(APPEND spellings ${spelling})
            endif()
        endforeach()
        foreach(spelling ${spellings})
            mqport_write_headers("#include <${lower}>" ${spelling}.${extension} ${spelling}.${upper_extension})
        endforeach()
    endforeach()
    foreach(stem Stat Timeb Types)
        string(TOLOWER ${stem} lower)
        string(TOUPPER ${stem} upper)
        foreach(folder sys Sys SYS)
            set(spellings ${lower}.h ${stem}.h ${upper}.h ${upper}.H)
            list(TRANSFORM spellings PREPEND ${folder}/)
            list(REMOVE_ITEM spellings sys/${lower}.h)
            mqport_write_headers("#include <sys/${lower}.h>" ${spellings})
        endforeach()
    endforeach()
endif()

mqport_write_headers("#include <mqport/stdext.hpp>" hash_map hash_set)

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
