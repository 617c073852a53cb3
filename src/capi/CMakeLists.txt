mqport_add_layer(capi
    SOURCES
        arguments.cpp caller_text.cpp distribution_lists.cpp locate.cpp management.cpp management_properties.cpp
        message_properties.cpp owned_value.cpp property_set.cpp queue_properties.cpp queues.cpp receive.cpp
        reception.cpp refused.cpp security.cpp security_descriptor.cpp send.cpp utf16_functions.cpp
    USES mqport_interop mqport_engine fmt::fmt-header-only Boost::headers)
