# A stranger's project. It gets mqport from a git URL or a source folder if it is given one, or else finds it.
cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES C CXX)

if(MQPORT_URL)
    include(FetchContent)
    FetchContent_Declare(mqport GIT_REPOSITORY ${MQPORT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(mqport)
elseif(MQPORT_FOLDER)
    add_subdirectory(${MQPORT_FOLDER} mqport)
else()
    find_package(mqport 0.1 REQUIRED)
    add_executable(adapted adapted.c)
    mqport_adapt(adapted)
endif()

add_executable(client client.cpp)
target_link_libraries(client PRIVATE mqport::mqport)

# check.sh copies this one from samples/.
add_executable(import_client import_client.cpp)
target_link_libraries(import_client PRIVATE mqport::win32)
