# A script, run after refgen: touches NAME.stamp and makes it the target in the depfile NAME.d.
#
# refgen leaves an unchanged file alone, so its outputs may stay older than the schemas for good.
# Make would then run it on every build, were it not for a stamp that records the last run.
file(READ "${NAME}.refgen.d" rule)
string(FIND "${rule}" "\n" end_of_targets)
string(SUBSTRING "${rule}" ${end_of_targets} -1 inputs)
file(WRITE "${NAME}.d" "${NAME}.stamp: \\${inputs}")
file(TOUCH "${NAME}.stamp")
