mqport_add_layer(com
    SOURCES
        application.cpp arguments.cpp classes.cpp collection.cpp destination.cpp event.cpp event_mailbox.cpp
        interruptible_call.cpp management.cpp
        message_addressing.cpp message_properties.cpp message_security.cpp object_body.cpp open_queue.cpp
        query.cpp queue.cpp queue_info.cpp queue_info_properties.cpp queue_notification.cpp results.cpp
        sandbox.cpp transaction.cpp versions.cpp
    USES mqport_idl mqport_interop mqport_engine mqport_testing fmt::fmt-header-only Boost::headers)
