mqport_add_layer(platform
    SOURCES file.cpp files.cpp fork.cpp shared_file.cpp sockets.cpp system.cpp
    USES Threads::Threads)

# For the command only: a library leaves signals and the standard streams to its host.
add_library(mqport_terminal STATIC EXCLUDE_FROM_ALL console.cpp stack.cpp)
mqport_configure(mqport_terminal)
target_include_directories(mqport_terminal PUBLIC include)
target_link_libraries(mqport_terminal PUBLIC Threads::Threads)
