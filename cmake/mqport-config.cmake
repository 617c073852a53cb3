# find_package(mqport) gives the target mqport::mqport.
include("${CMAKE_CURRENT_LIST_DIR}/mqport-targets.cmake")
