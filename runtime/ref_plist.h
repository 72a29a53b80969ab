/**
 * @file
 * The property list add-on: reads Apple's XML and binary forms as standard values.
 *
 * Compile ref_plist.c and link Expat. A call that fails returns NULL, sets ref_last_error(), and
 * says why in `error`, which may be NULL.
 */
#ifndef REF__PLIST_H
#define REF__PLIST_H

#include "ref_values.h"

REF__BEGIN_DECLARATIONS

/** Why a call failed. */
typedef struct RefPlistError {
    /** One line, such as `line 7: "1.5" is not a decimal integer`. Empty after a success. */
    char message[512];
} RefPlistError;

/** Reads `size` bytes in either form into an autoreleased value. A date becomes a RefString. */
REF__LENDS Ref *ref_plist_read(const void *data, size_t size, RefPlistError *error);

/** Like ref_plist_read(), on the contents of a file. The message starts with the path. */
REF__LENDS Ref *ref_plist_read_file(const char *path, RefPlistError *error);

REF__END_DECLARATIONS

#endif
