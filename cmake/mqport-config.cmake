# find_package(mqport) gives the targets mqport::mqport and mqport::win32.
include("${CMAKE_CURRENT_LIST_DIR}/mqport-targets.cmake")
