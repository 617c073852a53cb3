mqport_add_layer(engine
    SOURCES
        basics.cpp catalog.cpp confirmations.cpp contents.cpp delivery.cpp discards.cpp
        distribution_lists.cpp engine.cpp handle.cpp
        management.cpp message.cpp names.cpp owners.cpp peers.cpp query.cpp reading.cpp receiving_stream.cpp resolve.cpp
        sending.cpp sending_stream.cpp settings.cpp steps.cpp subscription.cpp timers.cpp transaction.cpp
        pending_read.cpp transport.cpp work.cpp fold_case.cpp
    USES Boost::headers Threads::Threads)
target_link_libraries(mqport_engine PRIVATE mqport_platform fmt::fmt-header-only)
