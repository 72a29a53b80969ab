# The targets of the add-ons. refgen prints their table as these variables:
#
#   addons        their names
#   NAME_library  the title, the Debian package and the header of a library that it needs, if any
#   NAME_names    what that library, and its header's folder, may be called
#   NAME_version  a pattern that the header must match, whose last group ends the library's name
#   NAME_needs    the other add-ons that it calls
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
  foreach(other IN LISTS ${name}_needs)
    _refgen_add_addon(${other})
    list(APPEND links refgen::${other})
  endforeach()
  if(${name}_library)
    _refgen_find_library(${name})
  endif()
  if(problem)
    set(problem "${problem}" PARENT_SCOPE)
    return()
  endif()

  get_target_property(folder refgen_runtime _refgen_folder)
  set_source_files_properties("${folder}/ref_${name}.c" PROPERTIES GENERATED TRUE)
  _refgen_part(${name} "${folder}/ref_${name}.c")
  target_include_directories(refgen_${name} SYSTEM ${scope} ${headers})
  target_link_libraries(refgen_${name} ${scope} ${links})
endfunction()

# Adds the library that NAME needs to `links` and `headers`, or sets `problem`.
function(_refgen_find_library name)
  list(POP_FRONT ${name}_library title package header)
  string(REGEX MATCH "^[^ ]+" word "${title}")
  string(TOUPPER "REFGEN_${word}" cached)
  set(names ${${name}_names})
  _refgen_find_header(${cached}_INCLUDE_DIR ${header} "${names}" "${${name}_version}")
  if(${cached}_INCLUDE_DIR)
    list(FILTER names INCLUDE REGEX "([^0-9]|${release})$") # not another release's library
    set(folder "${${cached}_INCLUDE_DIR}")
    find_library(${cached}_LIBRARY NAMES ${names} NAMES_PER_DIR
      HINTS "${folder}/../lib" "${folder}/../../lib")
  endif()
  if(NOT ${cached}_INCLUDE_DIR OR NOT ${cached}_LIBRARY)
    set(problem "The component ${name} needs ${title} (on Debian, ${package})." PARENT_SCOPE)
  endif()
  set(links ${links} "${${cached}_LIBRARY}" PARENT_SCOPE)
  set(headers "$<BUILD_INTERFACE:${${cached}_INCLUDE_DIR}>" PARENT_SCOPE)
endfunction()

# Like find_path, but passes over a header that `version` does not match. Sets `release`.
function(_refgen_find_header variable header folders version)
  set(release "[0-9]" PARENT_SCOPE)
  while(TRUE)
    find_path(${variable} ${header} PATH_SUFFIXES ${folders})
    set(folder "${${variable}}")
    if(NOT folder OR NOT version)
      return()
    endif()
    set(lines "")
    if(EXISTS "${folder}/${header}")
      file(STRINGS "${folder}/${header}" lines REGEX "${version}")
    endif()
    if(lines MATCHES "${version}")
      set(release "${CMAKE_MATCH_${CMAKE_MATCH_COUNT}}" PARENT_SCOPE)
      return()
    endif()
    message(STATUS "refgen cannot use the version of ${folder}/${header}")
    unset(${variable} CACHE)
    if(folder IN_LIST CMAKE_IGNORE_PATH) # so it was no search that found it
      set(${variable} ${variable}-NOTFOUND PARENT_SCOPE)
      return()
    endif()
    list(APPEND CMAKE_IGNORE_PATH "${folder}")
  endwhile()
endfunction()
