/* The runtime, and those of its constants that the printer repeats, for compare_layouts.py. */
#include "ref.c" /* NOLINT(bugprone-suspicious-include) */

#define NAMED(constant)                                                                            \
    { #constant, constant }

const struct {
    char name[32];
    uint64_t value;
} constants[] = {
    NAMED(REF__BOOL),          NAMED(REF__SIGNED),       NAMED(REF__UNSIGNED),
    NAMED(REF__REAL),          NAMED(REF__ENUM),         NAMED(REF__STRUCT),
    NAMED(REF__STRING),        NAMED(REF__BYTES),        NAMED(REF__OBJECT),
    NAMED(REF__WEAK),          NAMED(REF__EXTERN),       NAMED(REF__SINGLE),
    NAMED(REF__ARRAY),         NAMED(REF__LIST),         NAMED(REF__SET),
    NAMED(REF__MAP),           NAMED(REF__SATURATED),    NAMED(REF__CHECKED),
    NAMED(REF__SHARED),        NAMED(REF__TEXT_IS_LONG), NAMED(EXTRA_DESTROYED),
    NAMED(LONGEST_BRIEF_TEXT), NAMED(REF__FLAGS),        NAMED(REF__NOTHING),
    NAMED(REF__CASE),          NAMED(REF__SIGNAL),       NAMED(REF__UNION),
};
