# The version is written once, in the Python package: above this folder in an installation, and
# beside it in a checkout.
set(package "${CMAKE_CURRENT_LIST_DIR}/../..")
if(NOT EXISTS "${package}/__init__.py")
  string(APPEND package "/generator")
endif()
file(STRINGS "${package}/__init__.py" line REGEX "^__version__")
string(REGEX MATCH "[0-9]+(\\.[0-9]+)*" PACKAGE_VERSION "${line}")

# Public names are permanent, so any later version will do, unless a range rules it out.
if(PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION
    OR (PACKAGE_FIND_VERSION_RANGE AND PACKAGE_VERSION VERSION_GREATER PACKAGE_FIND_VERSION_MAX)
    OR (PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "EXCLUDE"
      AND PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION_MAX))
  set(PACKAGE_VERSION_COMPATIBLE FALSE)
else()
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
