# Builds the assembly, and packs it with stripped copies of the native libraries. CMakeLists.txt gives the variables.

file(REMOVE_RECURSE ${folder} ${work}/native)
file(MAKE_DIRECTORY ${work}/native)
function(carry library)
    foreach(name IN LISTS ARGN)
        file(COPY_FILE ${library} ${work}/native/${name})
        if(strip)
            execute_process(COMMAND ${strip} --strip-unneeded ${work}/native/${name} COMMAND_ERROR_IS_FATAL ANY)
        endif()
    endforeach()
endfunction()
carry(${engine} libmqport.so.0)
# A package holds no links, so there is a copy for each spelling that a DllImport may have.
carry(${utf16} libmqrt.dll.so mqrt.so Mqrt.dll.so)

# The SDK asks no server for anything, writes only in the build folder, and leaves no process behind.
execute_process(
    COMMAND ${CMAKE_COMMAND} -E env DOTNET_CLI_HOME=${work} DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
        ${dotnet} pack ${CMAKE_CURRENT_LIST_DIR}/Mqport.Messaging.csproj --configuration Release --verbosity quiet
        --disable-build-servers --artifacts-path ${work}/artifacts --output ${folder}
        -p:Version=${version} -p:NativeFolder=${work}/native -p:TreatWarningsAsErrors=${strict}
    RESULT_VARIABLE result OUTPUT_VARIABLE said ERROR_VARIABLE said)

if(result EQUAL 0)
    file(COPY_FILE ${work}/artifacts/bin/Mqport.Messaging/release/Mqport.Messaging.dll ${folder}/Mqport.Messaging.dll)
else()
    message(NOTICE "${said}")
    message(${on_failure} "The .NET package was not built, as ${dotnet} failed. -DMQPORT_BUILD_DOTNET=OFF leaves it out.")
endif()
