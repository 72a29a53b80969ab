# refgen_add_library, and the targets of the runtime. Functions keep the policies set here.
cmake_policy(VERSION 3.21...4.0)

function(refgen_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "TESTS" "" "SCHEMAS;SOURCES;IMPORT_DIRS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SCHEMAS)
    message(FATAL_ERROR "usage: refgen_add_library(<name> SCHEMAS <file>... "
      "[SOURCES <file>...] [IMPORT_DIRS <dir>...] [TESTS])")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/refgen/${name}")
  foreach(list IN ITEMS schemas sources tests options)
    set(${list} "") # or it would start with the caller's variable of that name
  endforeach()
  foreach(schema IN LISTS arg_SCHEMAS)
    cmake_path(ABSOLUTE_PATH schema NORMALIZE)
    cmake_path(GET schema STEM LAST_ONLY stem)
    list(APPEND schemas "${schema}")
    list(APPEND sources "${folder}/${stem}.h" "${folder}/${stem}.c")
    if(arg_TESTS)
      list(APPEND tests "${folder}/tests/${stem}_test.c")
    endif()
  endforeach()
  foreach(dir IN LISTS arg_IMPORT_DIRS)
    cmake_path(ABSOLUTE_PATH dir NORMALIZE)
    list(APPEND options -I "${dir}")
  endforeach()
  if(arg_TESTS)
    list(APPEND options --tests)
  endif()

  _refgen_run(${name}
    ARGUMENTS generate ${schemas} -o "${folder}" ${options}
    INPUTS ${schemas}
    OUTPUTS ${sources} ${tests})
  get_target_property(kind refgen_runtime TYPE)
  if(kind STREQUAL "INTERFACE_LIBRARY")
    _refgen_only_dll(${name} ${sources} ${arg_SOURCES})
    if(tests) # their tables point into the library too
      message(WARNING "With clang-cl the tests of ${name} need BUILD_SHARED_LIBS off.")
      set(tests "")
    endif()
  else()
    _refgen_library(${name} ${sources} ${arg_SOURCES})
  endif()
  add_dependencies(${name} ${name}_generate)
  # The header of an extern is most often beside the CMakeLists.txt.
  target_include_directories(${name} PUBLIC
    "$<BUILD_INTERFACE:${folder}>" "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
  target_link_libraries(${name} PUBLIC refgen::runtime)
  # So install(TARGETS) takes the generated headers along.
  list(FILTER sources INCLUDE REGEX "\\.h$")
  set_target_properties(${name} PROPERTIES PUBLIC_HEADER "${sources}")

  foreach(source IN LISTS tests)
    _refgen_add_test(${name} "${source}")
  endforeach()
endfunction()

function(_refgen_add_test library source)
  find_path(REFGEN_CMOCKA_INCLUDE_DIR cmocka.h)
  find_library(REFGEN_CMOCKA_LIBRARY cmocka)
  if(NOT REFGEN_CMOCKA_INCLUDE_DIR OR NOT REFGEN_CMOCKA_LIBRARY)
    message(FATAL_ERROR "TESTS needs cmocka (on Debian, libcmocka-dev).")
  endif()
  cmake_path(GET source STEM LAST_ONLY stem)
  set(program ${library}_${stem})
  add_executable(${program} "${source}")
  target_include_directories(${program} SYSTEM PRIVATE "${REFGEN_CMOCKA_INCLUDE_DIR}")
  target_link_libraries(${program} PRIVATE ${library} "${REFGEN_CMOCKA_LIBRARY}")
  # The tests of undo need the history add-on, whose header is there even if its target is not.
  target_link_libraries(${program} PRIVATE "$<TARGET_NAME_IF_EXISTS:refgen::history>")
  target_compile_definitions(${program} PRIVATE
    "$<$<NOT:$<TARGET_EXISTS:refgen::history>>:REF_TEST_NO_HISTORY>")
  add_test(NAME ${program} COMMAND ${program})
endfunction()

# A process must hold one runtime, so the first find_package makes it for the whole build.
function(_refgen_add_runtime addons)
  if(TARGET refgen_runtime)
    return()
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/refgen/refgen_runtime")
  file(MAKE_DIRECTORY "${folder}") # an imported target that links the runtime needs it at once
  set(sources ref.h ref.c ref_values.h ref_values.c)
  list(TRANSFORM sources PREPEND "${folder}/")
  # Every add-on is written, since a later find_package may ask for it.
  set(options "")
  set(outputs ${sources})
  foreach(addon IN LISTS addons)
    list(APPEND options --with ${addon})
    list(APPEND outputs "${folder}/ref_${addon}.h" "${folder}/ref_${addon}.c")
  endforeach()
  _refgen_run(refgen_runtime ARGUMENTS runtime -o "${folder}" ${options} OUTPUTS ${outputs})

  _refgen_part(runtime ${sources})
  add_dependencies(refgen_runtime refgen_runtime_generate)
  set_target_properties(refgen_runtime PROPERTIES _refgen_folder "${folder}")
  target_include_directories(refgen_runtime ${scope} "$<BUILD_INTERFACE:${folder}>")
  target_compile_features(refgen_runtime ${scope} c_std_11)
  find_package(Threads) # a system that has none compiles with -DREF_NO_THREADS
  if(Threads_FOUND)
    target_link_libraries(refgen_runtime ${scope} Threads::Threads)
  endif()
  target_link_libraries(refgen_runtime ${scope} "$<$<BOOL:${UNIX}>:m>")
endfunction()

# Every library is static or shared as the runtime is: two shared libraries over a static runtime
# would each carry a copy of it.
function(_refgen_library name)
  set(kind "")
  if(TARGET refgen_runtime)
    get_target_property(kind refgen_runtime TYPE)
    string(REPLACE "_LIBRARY" "" kind ${kind})
  endif()
  add_library(${name} ${kind} ${ARGN})
  get_target_property(type ${name} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET default)
  endif()

  # Any of them may end up in a plug-in, where the system has those.
  get_property(has_plugins GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
  if(has_plugins AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # GCC would otherwise inline no public function of position-independent code.
  target_compile_options(${name} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-semantic-interposition>")
endfunction()

# With Microsoft's ABI a constant table cannot point into another DLL. So there, the one library of
# types is the only DLL, and holds the sources of the runtime and the add-ons as well.
function(_refgen_only_dll name)
  get_target_property(other refgen_runtime _refgen_dll)
  if(other)
    message(FATAL_ERROR "With clang-cl all types must be in one DLL: list the schemas of ${name} "
      "in ${other}, or turn BUILD_SHARED_LIBS off.")
  endif()
  set_target_properties(refgen_runtime PROPERTIES _refgen_dll ${name})
  add_library(${name} SHARED ${ARGN} "$<TARGET_PROPERTY:refgen_runtime,_refgen_sources>")
  target_link_libraries(${name} PRIVATE "$<TARGET_PROPERTY:refgen_runtime,_refgen_parts>")
  set_target_properties(${name} PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_compile_definitions(${name} # that property passes over constant data
    PRIVATE "REF__TABLE=extern __declspec(dllexport)"
    INTERFACE "REF__TABLE=extern __declspec(dllimport)")
endfunction()

# Adds refgen::<name>, for the runtime or an add-on, and sets `scope` for the commands that fill it.
function(_refgen_part name)
  set(target refgen_${name})
  set(kind "")
  if(TARGET refgen_runtime)
    get_target_property(kind refgen_runtime TYPE)
  elseif(BUILD_SHARED_LIBS AND CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
    set(kind INTERFACE_LIBRARY)
  endif()
  if(kind STREQUAL "INTERFACE_LIBRARY")
    add_library(${target} INTERFACE)
    set_property(TARGET refgen_runtime APPEND PROPERTY _refgen_sources ${ARGN})
    set_property(TARGET refgen_runtime APPEND PROPERTY _refgen_parts ${target})
    set(scope INTERFACE PARENT_SCOPE)
  else()
    _refgen_library(${target} ${ARGN})
    set(scope PUBLIC PARENT_SCOPE)
  endif()

  # A library that links it can be exported. Only `cmake --install --component refgen` installs it.
  add_library(refgen::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set(apart COMPONENT refgen EXCLUDE_FROM_ALL)
  install(TARGETS ${target} EXPORT ${target}
    ARCHIVE ${apart} OPTIONAL LIBRARY ${apart} OPTIONAL RUNTIME ${apart} OPTIONAL)
  install(EXPORT ${target} NAMESPACE refgen:: DESTINATION share/refgen ${apart})
  export(EXPORT ${target} NAMESPACE refgen:: FILE refgen/${target}.cmake)
endfunction()

# Adds the target <name>_generate, which runs refgen when a schema, an import or refgen changes.
function(_refgen_run name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ARGUMENTS;INPUTS;OUTPUTS")
  set(base "refgen/${name}")
  add_custom_command(
    OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${base}.stamp"
    BYPRODUCTS ${arg_OUTPUTS}
    COMMAND "${REFGEN_EXECUTABLE}" ${arg_ARGUMENTS} --depfile "${base}.refgen.d"
    COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/refgenStamp.cmake"
    DEPENDS ${arg_INPUTS}
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${base}.d"
    COMMENT "Running refgen for ${name}"
    VERBATIM)
  add_custom_target(${name}_generate DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${base}.stamp")
endfunction()
