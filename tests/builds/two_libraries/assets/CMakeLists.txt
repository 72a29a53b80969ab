find_package(refgen REQUIRED)
refgen_add_library(assets SCHEMAS game-assets.yaml SOURCES hooks.c)
