file(GLOB sources CONFIGURE_DEPENDS *.cpp)
mqport_add_layer(admin SOURCES ${sources} USES mqport_idl mqport_interop mqport_engine mqport_store mqport_transfer mqport_tcp)

# What a caller of the exported interface compiles against. It sees the engine's structures, but cannot link
# to its functions.
add_library(mqport_admin_headers INTERFACE)
target_include_directories(mqport_admin_headers INTERFACE include ../engine/include ../transfer/include)
