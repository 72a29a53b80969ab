# A library of types that is linked into a plug-in, and installed for another project.
cmake_minimum_required(VERSION 3.21)
project(shelf C)

find_package(refgen REQUIRED COMPONENTS reflect)
refgen_add_library(shelf SCHEMAS shelf.yaml)
target_link_libraries(shelf PUBLIC refgen::reflect)

add_library(plugin MODULE plugin.c)
target_link_libraries(plugin PRIVATE shelf)

install(TARGETS shelf EXPORT shelf-targets INCLUDES DESTINATION include)
install(EXPORT shelf-targets NAMESPACE shelf:: DESTINATION lib/cmake/shelf)
install(FILES shelf-config.cmake DESTINATION lib/cmake/shelf)
export(EXPORT shelf-targets)
