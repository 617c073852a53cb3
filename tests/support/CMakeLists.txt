# Replaces operator new in each suite that lists it under USES.
add_library(mqport_failing_allocation OBJECT failing_allocation.cpp)
mqport_configure(mqport_failing_allocation)

# A suite that lists this under USES can run the mqport command.
if(TARGET mqport_command)
    add_library(mqport_subprocess STATIC subprocess.cpp)
    mqport_configure(mqport_subprocess)
    target_include_directories(mqport_subprocess PUBLIC ..)
    target_compile_definitions(mqport_subprocess PRIVATE MQPORT_COMMAND_PATH="$<TARGET_FILE:mqport_command>")
    add_dependencies(mqport_subprocess mqport_command)
endif()
