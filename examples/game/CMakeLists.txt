cmake_minimum_required(VERSION 3.21)
project(rocks C)

find_program(REFGEN_EXECUTABLE refgen REQUIRED)
execute_process(COMMAND "${REFGEN_EXECUTABLE}" cmake-dir
  OUTPUT_VARIABLE refgen_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(refgen 0.3 REQUIRED COMPONENTS json lua reflect)
find_package(SDL2 REQUIRED)

refgen_add_library(engine SCHEMAS engine.yaml SOURCES actions.c node.c)
target_link_libraries(engine PUBLIC refgen::reflect)

refgen_add_library(canvas SCHEMAS canvas.yaml SOURCES canvas.c)
target_link_libraries(canvas PUBLIC engine SDL2::SDL2)

refgen_add_library(world SCHEMAS rocks.yaml SOURCES game.c)
target_link_libraries(world PUBLIC engine)

add_library(session STATIC session.c)
target_link_libraries(session PUBLIC world refgen::json refgen::lua SDL2::SDL2)

add_executable(rocks main.c)
target_link_libraries(rocks PRIVATE canvas session)
