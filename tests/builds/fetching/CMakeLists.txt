cmake_minimum_required(VERSION 3.21)
project(app C)

include(FetchContent)
FetchContent_Declare(refgen GIT_REPOSITORY file:///path/to/refgen GIT_TAG main)
FetchContent_MakeAvailable(refgen)

refgen_add_library(notes SCHEMAS notes.yaml)
add_executable(app main.c)
target_link_libraries(app PRIVATE notes refgen::json)

# As a library of the project's might, which knows nothing of the fetching.
find_package(refgen 0.1 REQUIRED COMPONENTS json)
