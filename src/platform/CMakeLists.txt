mqport_add_layer(platform SOURCES system.cpp USES Threads::Threads)
