cmake_minimum_required(VERSION 3.21)
project(editor C)

find_program(REFGEN_EXECUTABLE refgen REQUIRED)
execute_process(COMMAND "${REFGEN_EXECUTABLE}" cmake-dir
  OUTPUT_VARIABLE refgen_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(refgen REQUIRED COMPONENTS history reflect)
find_package(SDL2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TTF REQUIRED IMPORTED_TARGET SDL2_ttf)
find_file(EDITOR_FONT NAMES DejaVuSans.ttf Arial.ttf REQUIRED
  PATHS /usr/share/fonts /System/Library/Fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF Supplemental)

add_subdirectory(../game game)

refgen_add_library(model SCHEMAS editor.yaml SOURCES commands.c files.c inspector.c selection.c)
target_link_libraries(model PUBLIC world refgen::history refgen::reflect)

add_executable(follower follower.c)
target_link_libraries(follower PRIVATE canvas session refgen::history)

add_executable(editor input.c main.c toolbar.c view.c)
target_link_libraries(editor PRIVATE canvas model session PkgConfig::TTF)
target_compile_definitions(editor PRIVATE FONT="${EDITOR_FONT}"
  FOLLOWER="$<TARGET_FILE:follower>" ROCKS="$<TARGET_FILE:rocks>")
