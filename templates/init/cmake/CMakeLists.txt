# `cmake --workflow --preset default` builds build/app, then runs it and the clone tests.
cmake_minimum_required(VERSION 3.21)
project(app C)
enable_testing()

find_program(REFGEN_EXECUTABLE refgen REQUIRED)
execute_process(COMMAND "${REFGEN_EXECUTABLE}" cmake-dir
  OUTPUT_VARIABLE refgen_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(refgen REQUIRED)

# List the files that define your hooks and methods after SOURCES. TESTS needs cmocka.
refgen_add_library(scene SCHEMAS scene.yaml geometry.yaml TESTS)

add_executable(app main.c)
target_link_libraries(app PRIVATE scene)
add_test(NAME app COMMAND app)
