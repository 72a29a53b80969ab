# Installs the checkout `source` into a virtual environment, and sets REFGEN_EXECUTABLE. A command
# that the project has chosen is left alone.
function(_refgen_set_up source venv)
  if(CMAKE_HOST_WIN32)
    set(command "${venv}/Scripts/refgen.exe")
  else()
    set(command "${venv}/bin/refgen")
  endif()
  if(REFGEN_EXECUTABLE AND NOT REFGEN_EXECUTABLE STREQUAL command)
    message(STATUS "REFGEN_EXECUTABLE is set, so using ${REFGEN_EXECUTABLE}")
    return()
  endif()

  # The installation points at the checkout, so only a change of what it needs calls for another.
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}/pyproject.toml")
  file(SHA256 "${source}/pyproject.toml" digest)
  string(SHA1 state "${digest} ${source} ${venv} ${Python3_EXECUTABLE} ${Python3_VERSION}")
  if(NOT EXISTS "${venv}/made-for-${state}")
    message(STATUS "Setting up refgen in ${venv}")
    execute_process(
      COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/set_up.py"
        "${source}" "${venv}"
      RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "refgen could not be set up: see above. pip must be able to download "
        "Jinja2, PyYAML and setuptools. Or install refgen, and set REFGEN_EXECUTABLE to it.")
    endif()
    file(TOUCH "${venv}/made-for-${state}")
  endif()
  set(REFGEN_EXECUTABLE "${command}" CACHE FILEPATH "The refgen command" FORCE)
endfunction()
