include(CMakeFindDependencyMacro)
find_dependency(refgen COMPONENTS reflect)
include("${CMAKE_CURRENT_LIST_DIR}/shelf-targets.cmake")
