# A script, run after refgen for the library NAME: touches its stamp, and makes that the target in
# its depfile.
#
# refgen leaves an unchanged file alone, so its outputs may stay older than the schemas for good.
# Make would then run it on every build, were it not for a stamp that records the last run.
set(base "refgen/${NAME}")
file(READ "${base}.refgen.d" rule)
string(FIND "${rule}" "\n" end_of_targets)
string(SUBSTRING "${rule}" ${end_of_targets} -1 inputs)
# CMake before 3.23 rejects the empty rules, which follow a blank line, and before 3.31 it takes
# `\:` for two characters. No version needs either.
string(REGEX REPLACE "\n\n.*" "\n" inputs "${inputs}")
string(REPLACE "\\:" ":" inputs "${inputs}")
file(WRITE "${base}.d" "${base}.stamp: \\${inputs}")
file(TOUCH "${base}.stamp")

# The Makefile generators of CMake 3 add each new depfile to what they remember, and forget nothing,
# so a deleted import would keep the stamp out of date. Without this cache they start afresh.
file(REMOVE "CMakeFiles/${NAME}_generate.dir/compiler_depend.internal")
