find_package(refgen REQUIRED COMPONENTS json)
refgen_add_library(world SCHEMAS world.yaml music.yaml IMPORT_DIRS ../assets TESTS)
target_link_libraries(world PUBLIC assets)
