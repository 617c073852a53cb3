mqport_add_layer(com
    SOURCES
        application.cpp arguments.cpp classes.cpp collection.cpp destination.cpp management.cpp
        message_addressing.cpp message_properties.cpp message_security.cpp open_queue.cpp queue.cpp
        queue_info.cpp queue_info_properties.cpp results.cpp transaction.cpp
    USES mqport_idl mqport_interop mqport_engine fmt::fmt-header-only Boost::headers)
set_target_properties(mqport_com PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
