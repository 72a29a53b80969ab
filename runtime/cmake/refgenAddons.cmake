# The targets of the add-ons. refgen prints their table as these variables:
#
#   addons        their names
#   NAME_library  the title, the Debian package and the header of a library that it needs, if any
#   NAME_names    what that library, and its header's folder, may be called
cmake_policy(VERSION 3.21...4.0)

macro(_refgen_read_table)
  execute_process(COMMAND "${REFGEN_EXECUTABLE}" cmake-dir --addons
    OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  cmake_language(EVAL CODE "${table}")
endmacro()

# Adds the runtime, and each add-on that can be had. One is compiled only if something links it.
function(_refgen_add_every_target)
  _refgen_read_table()
  _refgen_add_runtime("${addons}")
  foreach(name IN LISTS addons)
    set(problem "")
    _refgen_add_addon(${name})
    if(problem)
      message(STATUS "There is no refgen::${name}. ${problem}")
    else()
      set_target_properties(refgen_${name} PROPERTIES EXCLUDE_FROM_ALL TRUE)
    endif()
  endforeach()
endfunction()

# Adds the runtime and these add-ons. Sets refgen_NAME_FOUND and _refgen_NAME_problem for each.
function(_refgen_add_targets components)
  _refgen_read_table()
  _refgen_add_runtime("${addons}")

  foreach(name IN LISTS components)
    set(problem "")
    if(name IN_LIST addons)
      _refgen_add_addon(${name})
    else()
      list(JOIN addons ", " choices)
      set(problem "There is no component ${name}. The components are: ${choices}.")
    endif()
    if(problem)
      set(refgen_${name}_FOUND FALSE PARENT_SCOPE)
    else()
      set(refgen_${name}_FOUND TRUE PARENT_SCOPE)
    endif()
    set(_refgen_${name}_problem "${problem}" PARENT_SCOPE)
  endforeach()
endfunction()

# Adds refgen::NAME, or sets `problem`.
function(_refgen_add_addon name)
  if(TARGET refgen_${name})
    return()
  endif()
  set(links refgen::runtime)
  set(headers "")
  if(${name}_library)
    _refgen_find_library(${name})
  endif()
  if(problem)
    set(problem "${problem}" PARENT_SCOPE)
    return()
  endif()

  get_target_property(folder refgen_runtime _refgen_folder)
  set_source_files_properties("${folder}/ref_${name}.c" PROPERTIES GENERATED TRUE)
  _refgen_library(refgen_${name} "${folder}/ref_${name}.c")
  add_library(refgen::${name} ALIAS refgen_${name})
  target_include_directories(refgen_${name} SYSTEM PUBLIC ${headers})
  target_link_libraries(refgen_${name} PUBLIC ${links})
endfunction()

# Adds the library that NAME needs to `links` and `headers`, or sets `problem`.
function(_refgen_find_library name)
  list(POP_FRONT ${name}_library title package header)
  string(REGEX MATCH "^[^ ]+" word "${title}")
  string(TOUPPER "REFGEN_${word}" cached)
  find_path(${cached}_INCLUDE_DIR ${header} PATH_SUFFIXES ${${name}_names})
  find_library(${cached}_LIBRARY NAMES ${${name}_names})
  if(NOT ${cached}_INCLUDE_DIR OR NOT ${cached}_LIBRARY)
    set(problem "The component ${name} needs ${title} (on Debian, ${package})." PARENT_SCOPE)
  endif()
  set(links ${links} "${${cached}_LIBRARY}" PARENT_SCOPE)
  set(headers "$<BUILD_INTERFACE:${${cached}_INCLUDE_DIR}>" PARENT_SCOPE)
endfunction()
