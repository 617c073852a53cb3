cmake_minimum_required(VERSION 3.25)
project(client LANGUAGES CXX)

find_package(mqport 0.1 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client PRIVATE mqport::mqport)
