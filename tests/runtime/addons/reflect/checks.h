/* What the tests say of a call. `shown` is how shorthand.h spells a value. */
#ifndef REFLECT_CHECKS_H
#define REFLECT_CHECKS_H

#include "shorthand.h"
#include "testing.h"

#define assert_shown(value, expected) assert_string_equal(shown(value), expected)
#define assert_gets(object, path, expected) assert_shown(ref_get(object, path), expected)

#define assert_sets(object, path, value, expected)                                                 \
    (assert_true(ref_set(object, path, value)), assert_gets(object, path, expected))

#define assert_says(call, message)                                                                 \
    (ref__fail(REF_ERROR_NONE), assert_false(call),                                                \
     assert_int_equal(ref_last_error(), REF_ERROR_ARGUMENT),                                       \
     assert_string_equal(ref_reflect_message(), message))

/* The call is refused with this message, and the object prints as it did. */
#define assert_keeps(object, call, message)                                                        \
    (hash_before = hash_of(printed(object)), assert_says(call, message),                           \
     assert_int_equal(hash_of(printed(object)), hash_before))

/* The message is the path, and then `rest`. */
#define assert_refuses(object, path, value, rest)                                                  \
    assert_keeps(object, ref_set(object, path, value), path rest)

static uint32_t hash_before __attribute__((unused));

static inline uint32_t hash_of(const char *text) {
    uint32_t hash = 0;
    while (*text) {
        hash = (hash * 31) + (uint8_t)*text++;
    }
    return hash;
}

#endif
