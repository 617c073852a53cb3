mqport_add_layer(transfer SOURCES link.cpp session.cpp USES mqport_engine)
