mqport_add_layer(platform SOURCES files.cpp fork.cpp shared_file.cpp system.cpp USES Threads::Threads)
