# Two folders that each find refgen for themselves. Only the later one asks for JSON.
cmake_minimum_required(VERSION 3.21)
project(app C)
enable_testing()
set(CMAKE_C_VISIBILITY_PRESET hidden)

add_subdirectory(assets)
add_subdirectory(world)

add_executable(app main.c)
target_link_libraries(app PRIVATE world refgen::json)
