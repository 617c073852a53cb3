# Our toolkit for writing COM classes. It calls only the Windows API and knows nothing of queues.
# None of it is installed or exported.
mqport_add_layer(comkit SOURCES dispatch.cpp error_info.cpp USES mqport_shim)
target_link_libraries(mqport_comkit PRIVATE Boost::headers fmt::fmt-header-only)

# The headers alone, for code that writes a class but calls none of the sources above. The shim is such code.
add_library(mqport_comkit_headers INTERFACE)
target_include_directories(mqport_comkit_headers INTERFACE include)
