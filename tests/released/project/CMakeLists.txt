cmake_minimum_required(VERSION 3.21)
project(app C)
enable_testing()

find_package(refgen 0.1 REQUIRED COMPONENTS json)
refgen_add_library(world SCHEMAS world.yaml lib/base-parts.yaml SOURCES hooks.c IMPORT_DIRS lib TESTS)

add_executable(app main.c)
target_link_libraries(app PRIVATE world refgen::json refgen::runtime)
