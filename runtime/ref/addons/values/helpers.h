/* The hand-written functions of the standard values. Include ref_values.h. */
#ifndef REF__VALUES_HELPERS_H
#define REF__VALUES_HELPERS_H

#include "../../../ref_values.h"

REF__BEGIN_DECLARATIONS

/** What printf() would write in the "C" locale, of any length, autoreleased. */
REF__LENDS RefString *ref_string_create_format(const char *format, ...) REF__PRINTF(1);

/** Adds `text`, which may point into the string, to its end. */
bool ref_string_append(RefString *self, const char *text);

/** Adds what ref_string_create_format() would return. The arguments may point into the string. */
bool ref_string_append_format(RefString *self, const char *format, ...) REF__PRINTF(2);

/** Negative, zero or positive, comparing unsigned bytes. NULL comes first. */
int ref_string_compare(const RefString *a, const RefString *b);

/** The RefStrings between the separators, empty ones too, autoreleased. `separator` is not "". */
REF__LENDS RefArray *ref_string_split(const RefString *self, const char *separator);

/*
 * Conversions read the whole string, apart from white space around it. They return false, and leave
 * `value` alone, if it is anything else or does not fit.
 */

/** Decimal digits, with an optional sign. */
bool ref_string_to_integer(const RefString *self, int64_t *value);

/** What strtod() reads in the "C" locale. */
bool ref_string_to_double(const RefString *self, double *value);

/** true, yes, on or 1; false, no, off or 0; in any letter case. */
bool ref_string_to_bool(const RefString *self, bool *value);

/* Like ref__each_registered_module(), but it visits the standard values first. */
bool ref__each_module(bool (*visit)(const Ref__Module *module, void *context), void *context);

REF__END_DECLARATIONS

/* These refuse a pointer of a wrong type, as C++ does by itself. */
#ifndef __cplusplus
#define ref_string_append(self, ...) ref_string_append(REF__PASS(RefString, self), __VA_ARGS__)
#define ref_string_append_format(self, ...)                                                        \
    ref_string_append_format(REF__PASS(RefString, self), __VA_ARGS__)
#define ref_string_compare(a, b)                                                                   \
    ref_string_compare(REF__READ(RefString, a), REF__READ(RefString, b))
#define ref_string_split(self, ...) ref_string_split(REF__READ(RefString, self), __VA_ARGS__)
#define ref_string_to_integer(self, ...)                                                           \
    ref_string_to_integer(REF__READ(RefString, self), __VA_ARGS__)
#define ref_string_to_double(self, ...)                                                            \
    ref_string_to_double(REF__READ(RefString, self), __VA_ARGS__)
#define ref_string_to_bool(self, ...) ref_string_to_bool(REF__READ(RefString, self), __VA_ARGS__)
#endif

#endif
