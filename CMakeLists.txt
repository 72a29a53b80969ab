# For a project that takes refgen in with FetchContent or add_subdirectory. It gets
# refgen_add_library, refgen::runtime, and a target for each add-on whose library is installed.
# To work on refgen itself, use ./dev.
cmake_minimum_required(VERSION 3.21...4.0)
project(refgen C)

include(runtime/cmake/refgenSetUp.cmake)
_refgen_set_up("${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/venv")

# A later find_package, in any folder, finds this copy too.
set(refgen_DIR "${CMAKE_CURRENT_SOURCE_DIR}/runtime/cmake"
  CACHE PATH "The folder of refgen's CMake package" FORCE)
include(runtime/cmake/refgenFunctions.cmake)
include(runtime/cmake/refgenAddons.cmake)
_refgen_add_every_target()
