# find_package(mqport) gives the targets mqport::mqport and mqport::win32, and the function mqport_adapt.
include("${CMAKE_CURRENT_LIST_DIR}/mqport-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/mqport-adapt.cmake")
