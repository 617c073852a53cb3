mqport_add_layer(testing
    SOURCES sandbox.cpp thread_states.cpp workers.cpp world.cpp
    USES mqport_interop mqport_platform mqport_store mqport_transfer)
