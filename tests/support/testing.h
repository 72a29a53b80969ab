/* What the programs have in common. testing.c holds their main(). */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "probe.h"
#include "ref_values.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* Too long to be stored inline, so a stale pointer to a copy of it is one that ASan sees. */
#define LONG_TEXT "a text that is much too long to be stored inside its object"

/* Defines a test, which also fails if it leaves anything allocated after ref_shutdown(). */
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        add_test(#name, name, NULL);                                                               \
    }                                                                                              \
    static void name(void)

/* Defines a test for each of an array of structs that start with a name. See `test_case`. */
#define TEST_EACH(name, cases)                                                                     \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void) {                                    \
        for (size_t i = 0; i < LENGTH(cases); i++) {                                               \
            add_test(#name, name, &(cases)[i]);                                                    \
        }                                                                                          \
    }                                                                                              \
    static void name(void)

/* The struct that a TEST_EACH is running for. */
extern const void *test_case;

void add_test(const char *name, void (*body)(void), const void *named_case);

/* Fails to compile unless the expression has exactly this type. */
#define assert_type(expression, ...)                                                               \
    _Static_assert(__builtin_types_compatible_p(__typeof__(expression), __VA_ARGS__), #expression)

/* The call gives NULL or false, and itself sets the error. */
#define assert_fails(call, error)                                                                  \
    do {                                                                                           \
        ref__fail(REF_ERROR_NONE);                                                                 \
        assert_false(call);                                                                        \
        assert_int_equal(ref_last_error(), error);                                                 \
    } while (0)

#define assert_refused(call) assert_fails(call, REF_ERROR_ARGUMENT)
#define assert_count(object, count) assert_int_equal(ref_count(object), count)

/* Records an event. assert_notes() checks those since its last call, separated by spaces. */
void note(const char *format, ...) REF__PRINTF(1);
const char *take_notes(void);
#define assert_notes(expected) assert_string_equal(take_notes(), expected)

/* Clears the current pool. */
void end_frame(void);

/* Releases an object that the test owns, and gives it back for as long as others hold it. */
#define let_go(object) REF__SAME_TYPE(release_and_return, object)
Ref *release_and_return(Ref *object);

/* Gives an autoreleased or owned probe something to do as it dies. */
Probe *dying_does(Probe *probe, ProbeAction action);

/* What has been written to a tmpfile(), which this closes. The text lasts until the next call. */
const char *read_back(FILE *file);

/* What ref_print() writes. The text lasts until the next call. */
#define printed(object) print_to_text(REF(object))
const char *print_to_text(const Ref *object);

/* ref_equal() holds both ways round, and the hashes agree; or it holds neither way. */
#define assert_alike(a, b) assert_int_equal(likeness(REF(a), REF(b)), ALIKE)
#define assert_unlike(a, b) assert_int_equal(likeness(REF(a), REF(b)), UNLIKE)
typedef enum Likeness { UNLIKE, ALIKE, INCONSISTENT } Likeness;
Likeness likeness(const Ref *a, const Ref *b);

/* Needs the variables of Programs.german_locale(), and lasts to the end of the test. */
void use_german_locale(void);

/* Sends the runtime's allocations, to the end of the test, through an allocator that counts. */
typedef struct Ledger {
    size_t calls;
    size_t live_bytes;
    size_t total_bytes;
} Ledger;
const Ledger *count_allocations(void);

/* Has that allocator fail its nth allocation from now, or none. Returns whether the last one did.
 */
bool fail_allocation(size_t nth);

#endif
