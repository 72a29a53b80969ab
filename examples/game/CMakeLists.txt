cmake_minimum_required(VERSION 3.21)
project(rocks C)

find_program(REFGEN_EXECUTABLE refgen REQUIRED)
execute_process(COMMAND "${REFGEN_EXECUTABLE}" cmake-dir
  OUTPUT_VARIABLE refgen_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(refgen 0.2 REQUIRED COMPONENTS json lua reflect)
find_package(SDL2 REQUIRED)

refgen_add_library(world SCHEMAS engine.yaml rocks.yaml SOURCES actions.c game.c node.c sprite.c)
target_compile_definitions(world PUBLIC REF_CHECK_ACCESS)
target_link_libraries(world PUBLIC SDL2::SDL2 refgen::reflect)

add_executable(rocks main.c session.c)
target_link_libraries(rocks PRIVATE world refgen::json refgen::lua)
