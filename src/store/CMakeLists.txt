mqport_add_layer(store SOURCES memory_store.cpp open.cpp USES mqport_engine)
