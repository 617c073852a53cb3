mqport_add_layer(transfer
    SOURCES
        exchange.cpp link.cpp
        mqqb/session.cpp mqqb/packets.cpp mqqb/queue_names.cpp mqqb/user_message.cpp
    USES mqport_engine)
target_link_libraries(mqport_transfer PRIVATE fmt::fmt-header-only)

# Apart, because Asio is slow to compile.
mqport_add_layer(tcp
    SOURCES tcp/connection.cpp tcp/lookups.cpp tcp/server.cpp tcp/settings.cpp
    USES mqport_transfer)
target_link_libraries(mqport_tcp PRIVATE mqport_platform fmt::fmt-header-only)
