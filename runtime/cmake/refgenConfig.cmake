# The CMake package of refgen. `refgen cmake-dir` prints the folder to give as refgen_DIR.
#
#   find_package(refgen REQUIRED [COMPONENTS <add-on>...])
#   refgen_add_library(<name> SCHEMAS <file>... [SOURCES <file>...] [IMPORT_DIRS <dir>...] [TESTS])
#
# The runtime is the target refgen::runtime, and an add-on such as json is refgen::json.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(refgen_FOUND FALSE)
  set(refgen_NOT_FOUND_MESSAGE "refgen needs CMake 3.21 or later.")
  return()
endif()

# Prefer the refgen that this file came with: from site-packages/refgen/runtime/cmake, look in that
# installation's scripts, on POSIX and on Windows; from a checkout, in its virtual environment.
find_program(REFGEN_EXECUTABLE refgen
  HINTS
    "${CMAKE_CURRENT_LIST_DIR}/../../../../../../bin"
    "${CMAKE_CURRENT_LIST_DIR}/../../../../../Scripts"
    "${CMAKE_CURRENT_LIST_DIR}/../../.venv/bin"
  NO_CMAKE_FIND_ROOT_PATH
  DOC "The refgen command")
if(NOT REFGEN_EXECUTABLE)
  set(refgen_FOUND FALSE)
  set(refgen_NOT_FOUND_MESSAGE "Put refgen on the PATH, or set REFGEN_EXECUTABLE.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/refgenFunctions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/refgenAddons.cmake")
_refgen_add_targets("${refgen_FIND_COMPONENTS}")

foreach(_refgen_component IN LISTS refgen_FIND_COMPONENTS)
  if(refgen_FIND_REQUIRED_${_refgen_component} AND NOT refgen_${_refgen_component}_FOUND)
    set(refgen_FOUND FALSE)
    set(refgen_NOT_FOUND_MESSAGE "${_refgen_${_refgen_component}_problem}")
  endif()
endforeach()
