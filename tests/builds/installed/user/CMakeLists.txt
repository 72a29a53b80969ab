cmake_minimum_required(VERSION 3.21)
project(app C)

find_package(shelf REQUIRED)
add_executable(app main.c)
target_link_libraries(app PRIVATE shelf::shelf)
